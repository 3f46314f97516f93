"""A school's staff, and who teaches which class."""

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import invitations
from accounts.audience import StaffRequest, staff_only
from accounts.models import SchoolClass, Staff
from accounts.views.classes import own_class
from schoolgames.server.network import address_to_print

ENTRIES_SHOWN = 100


def _managed_by(staff: Staff) -> QuerySet[Staff]:
    """An administrator manages their school's other staff. Nobody can lock themselves out."""
    return (
        staff.school.staff.exclude(id=staff.id) if staff.is_administrator else Staff.objects.none()
    )


def _link_page(request: StaffRequest, path: str, staff: Staff | None = None) -> HttpResponse:
    address = address_to_print(request).url + path
    return render(request, "accounts/staff_link.html", {"address": address, "staff": staff})


@staff_only
def overview(request: StaffRequest) -> HttpResponse:
    school = request.user.school
    if request.method == "POST" and request.user.is_administrator:
        return _link_page(request, invitations.invite_colleague(school))
    context = {
        "colleagues": _managed_by(request.user).order_by("name"),
        "log": school.disclosures.select_related("staff")[:ENTRIES_SHOWN],
    }
    return render(request, "accounts/staff.html", context)


@staff_only
@require_POST
def manage(request: StaffRequest, staff_id: str) -> HttpResponse:
    staff = get_object_or_404(_managed_by(request.user), id=staff_id)
    if "password" in request.POST:
        return _link_page(request, invitations.offer_new_password(staff), staff)
    for field in ("is_active", "is_administrator"):
        if field in request.POST:
            setattr(staff, field, request.POST[field] == "yes")
            staff.save(update_fields=[field])
    return redirect("accounts:staff")


@staff_only
@require_POST
@transaction.atomic
def co_teachers(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = SchoolClass.objects.select_for_update().get(id=own_class(request, class_id).id)
    for colleague in school_class.school.staff.all():
        if colleague.id == request.POST.get("add"):
            school_class.teachers.add(colleague)
        elif colleague.id != request.POST.get("remove"):
            continue
        elif school_class.teachers.filter(is_active=True).exclude(id=colleague.id).exists():
            school_class.teachers.remove(colleague)
        else:
            messages.warning(request, _("A class needs at least one teacher."))
    still_hers = school_class.teachers.contains(request.user)
    return redirect("accounts:pupils", class_id) if still_hers else redirect("front_door")
