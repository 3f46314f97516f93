"""A teacher's classes: their lists, their login cards and the archive."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import passes
from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.classes import actions
from accounts.fields import NameField
from accounts.models import LONGEST_CLASS_NAME, Pupil, SchoolClass
from accounts.pupils import cards
from schoolgames.common.forms import posted, showing_refusal, telling_of_refusal
from schoolgames.common.network import address_to_print


class ClassNameForm(forms.Form):
    name = NameField(label=_("Class name"), max_length=LONGEST_CLASS_NAME)


@staff_only
@require_safe
def pupils(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    former = Pupil.objects.in_the_care_of(request.user).leavers().filter(last_class=school_class)
    staff = school_class.school.staff.filter(is_active=True).order_by("name")
    context = {
        "school_class": school_class,
        "former": former,
        "possible_co_teachers": staff.exclude(classes=school_class),
        "coordinators": staff.filter(is_coordinator=True).values_list("name", flat=True),
        "pass_lengths": passes.DAYS,
    }
    return render(request, "accounts/pupils.html", context)


@staff_only
def rename_class(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = ClassNameForm(posted(request), initial={"name": school_class.name})
    if form.is_valid():
        with showing_refusal(form, "name"):
            actions.rename_class(school_class, form.cleaned_data["name"])
            return redirect("accounts:pupils", class_id)
    return render(request, "accounts/rename.html", {"school_class": school_class, "form": form})


@staff_only
@require_safe
def login_cards(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    address = address_to_print(request)
    wanted = request.GET.getlist("pupil")
    printed = [
        {
            "pupil": pupil,
            "code": cards.printed_code(pupil),
            "link": cards.link(pupil, address.url),
            "pictures": {name: cards.PICTURES[name] for name in cards.secret_pictures(pupil)},
        }
        for pupil in school_class.pupils
        if not wanted or pupil.id in wanted
    ]
    context = {
        "school_class": school_class,
        "cards": printed,
        "address": address.url,
        "shareable": address.shareable,
        "reaches_homes": address.reaches_homes,
    }
    return render(request, "accounts/cards.html", context)


@staff_only
@require_POST
def archive_class(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = get_object_or_404(request.user.classes, id=class_id)
    with telling_of_refusal(request):
        actions.archive_class(school_class)
        messages.success(request, _("%(name)s is in the archive.") % {"name": school_class.name})
        return redirect("accounts:archive")
    return redirect("accounts:pupils", class_id)


@staff_only
@require_safe
def archive(request: StaffRequest) -> HttpResponse:
    leavers = Pupil.objects.in_the_care_of(request.user).leavers()
    context = {
        "classes": SchoolClass.objects.archived_by(request.user),
        "leavers": leavers.select_related("last_class"),
    }
    return render(request, "accounts/archive.html", context)


@staff_only
@require_POST
def bring_back_class(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = get_object_or_404(request.user.classes, id=class_id)
    form = ClassNameForm({"name": request.POST.get("name", school_class.name)})
    if form.is_valid():
        with showing_refusal(form, "name"):
            actions.bring_back_class(school_class, form.cleaned_data["name"])
            return redirect("accounts:pupils", class_id)
    context = {"school_class": school_class, "form": form}
    return render(request, "accounts/bring_back_class.html", context)
