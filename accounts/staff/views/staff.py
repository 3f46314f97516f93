"""A school's staff, and who teaches which class."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import restore_journal
from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.models import SchoolClass, Staff
from accounts.restore_journal import Change
from accounts.staff import invitations, mail, second_factor
from accounts.staff.forms import EmailForm
from schoolgames.common.network import address_to_print

ENTRIES_SHOWN = 100


def _managed_by(staff: Staff) -> QuerySet[Staff]:
    """An administrator manages their school's other staff. Nobody can lock themselves out."""
    return (
        staff.school.staff.exclude(id=staff.id) if staff.is_administrator else Staff.objects.none()
    )


def link_page(request: StaffRequest, path: str, title: str, lasts: str) -> HttpResponse:
    context = {"address": address_to_print(request).url + path, "title": title, "lasts": lasts}
    return render(request, "accounts/staff_link.html", context)


@staff_only
def overview(request: StaffRequest) -> HttpResponse:
    school = request.user.school
    by_mail = EmailForm(request.POST if "email" in request.POST else None)
    if request.method == "POST" and request.user.is_administrator:
        if not by_mail.is_bound:
            lasts = _("It works once, within a week, and cannot be shown again.")
            path = invitations.invite_colleague(school)
            return link_page(request, path, _("Invite a colleague"), lasts)
        if settings.SENDS_MAIL and by_mail.is_valid():
            if mail.send_invitation(request.user, by_mail.cleaned_data["email"]):
                messages.success(request, _("The invitation has been sent."))
                return redirect("accounts:staff")
            by_mail.add_error(None, _("The mail could not be sent. Give them a link instead."))
    context = {
        "by_mail": by_mail,
        "colleagues": _managed_by(request.user).order_by("name"),
        "log": school.disclosures.select_related("staff")[:ENTRIES_SHOWN],
    }
    return render(request, "accounts/staff.html", context)


@staff_only
@require_POST
def manage(request: StaffRequest, staff_id: str) -> HttpResponse:
    staff = get_object_or_404(_managed_by(request.user), id=staff_id)
    if "password" in request.POST:
        lasts = _("It works once, within a day, and cannot be shown again.")
        return link_page(request, invitations.offer_new_password(staff), staff.name, lasts)
    if "second_factor" in request.POST:
        second_factor.remove(staff)
    for right in ("is_active", "is_administrator"):
        if right in request.POST:
            setattr(staff, right, request.POST[right] == "yes")
            restore_journal.note(Change.RIGHT, staff.id, right, request.POST[right] == "yes")
            staff.save(update_fields=[right])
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
            restore_journal.note(Change.TEACHER, school_class.id, colleague.id)
            school_class.teachers.remove(colleague)
        else:
            messages.warning(request, _("A class needs at least one teacher."))
    still_hers = school_class.teachers.contains(request.user)
    return redirect("accounts:pupils", class_id) if still_hers else redirect("front_door")
