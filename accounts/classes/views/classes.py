"""A teacher's class lists and login cards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import passes
from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class, own_pupil
from accounts.classes.actions import (
    enrol,
    former_pupils,
    move_pupil,
    replace_card,
    save_pupil,
    take_out_of_class,
)
from accounts.classes.forms import ClassNameForm, MoveForm, PupilForm
from accounts.pupils import cards
from schoolgames.common.forms import posted
from schoolgames.common.network import address_to_print


@staff_only
@require_safe
def pupils(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    context = {
        "school_class": school_class,
        "passes": school_class.passes.valid(),
        "pass_days": passes.DAYS,
        "former": former_pupils(school_class).in_the_care_of(request.user),
        "colleagues": school_class.school.staff.filter(is_active=True).exclude(
            classes=school_class
        ),
    }
    return render(request, "accounts/pupils.html", context)


@staff_only
def rename_class(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = ClassNameForm(posted(request), school_class)
    if form.is_valid():
        school_class.name = form.cleaned_data["name"]
        school_class.save(update_fields=["name"])
        return redirect("accounts:pupils", class_id)
    return render(request, "accounts/rename.html", {"school_class": school_class, "form": form})


@staff_only
@require_safe
def login_cards(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    address, shareable = address_to_print(request)
    wanted = request.GET.getlist("pupil")
    printed = [
        {
            "pupil": pupil,
            "code": cards.printed_code(pupil),
            "link": cards.link(pupil, address),
            "pictures": {name: cards.PICTURES[name] for name in cards.secret_pictures(pupil)},
        }
        for pupil in school_class.pupils
        if not wanted or pupil.id in wanted
    ]
    return render(
        request,
        "accounts/cards.html",
        {
            "school_class": school_class,
            "cards": printed,
            "address": address,
            "shareable": shareable,
        },
    )


@staff_only
def edit_pupil(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    school_class = pupil.current_class
    moving = "to" in request.POST
    form = PupilForm(None if moving else posted(request), instance=pupil)
    move = MoveForm(request.POST if moving else None, school_class)
    if move.is_valid():
        move_pupil(pupil, move.cleaned_data["to"])
        done = _("%(name)s is now in %(to)s.") % {"name": pupil.full_name, **move.cleaned_data}
        messages.success(request, done)
        return redirect("accounts:pupils", school_class.id)
    if form.is_valid():
        save_pupil(form.instance)
        return redirect("accounts:pupils", school_class.id)
    context = {"school_class": school_class, "pupil": pupil, "form": form, "move": move}
    return render(request, "accounts/edit_pupil.html", context)


@staff_only
@require_POST
def new_card(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    replace_card(pupil)
    messages.success(request, _("The old card no longer works. Here is the new one."))
    response = redirect("accounts:cards", pupil.current_class.id)
    response["Location"] += f"?pupil={pupil.id}"
    return response


@staff_only
@require_POST
def remove_pupil(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    school_class = pupil.current_class
    take_out_of_class(pupil)
    messages.success(request, _("%(name)s has left the class.") % {"name": pupil.full_name})
    return redirect("accounts:pupils", school_class.id)


@staff_only
@require_POST
def bring_back(request: StaffRequest, class_id: str, pupil_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    for pupil in former_pupils(school_class).in_the_care_of(request.user).filter(id=pupil_id):
        enrol(school_class, pupil)
    return redirect("accounts:pupils", class_id)


@staff_only
@require_POST
def delete_class(request: StaffRequest, class_id: str) -> HttpResponse:
    """Only one that nobody is in, or has left for no other: they would be out of reach."""
    school_class = own_class(request, class_id)
    if school_class.pupils.exists() or former_pupils(school_class).exists():
        messages.warning(request, _("First move or erase its present and former pupils."))
        return redirect("accounts:pupils", class_id)
    school_class.delete()
    return redirect("front_door")
