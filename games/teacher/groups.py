"""Teaching groups: proposed from what the children know, then named and adjusted."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.classes.actions import Refused
from accounts.models import SchoolClass
from games.groups import actions, proposing
from games.plans import autopilot
from games.play.setting_work import set_placement
from games.teacher.group_form import GroupsForm
from schoolgames.common.forms import posted

COUNTS_OFFERED = ("2", "3", "4", "5")


@staff_only
def page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = GroupsForm(posted(request), school_class)
    if form.is_valid() and form.save():
        return _after_saving(request, form)
    standings, groups = proposing.standings(school_class), form.division.groups
    if "propose" in request.GET:
        form.proposed = proposing.regroup(groups, standings)
    context = {
        "school_class": school_class,
        "form": form,
        "played": len(standings),
        "pupils": len(form.division.ungrouped) + sum(map(len, groups.values())),
        "counts": COUNTS_OFFERED,
        "usual_count": str(proposing.USUAL_GROUPS),
        "is_proposal": "propose" in request.GET,
        "newcomers": [
            (child, proposing.closest(child.pupil, groups, standings)) for child in form.ungrouped()
        ],
    }
    return render(request, "teacher/groups.html", context)


def _after_saving(request: StaffRequest, form: GroupsForm) -> HttpResponse:
    """Every button saves the form first, so that adding a group loses nothing that was typed."""
    school_class, destination = form.school_class, "teacher:groups"
    if "add" in request.POST:
        _add_group(request, school_class)
    elif "delete" in request.POST:
        if group := form.groups.get(request.POST["delete"]):
            actions.delete_group(group)
    else:
        messages.success(request, _("The groups are saved."))
        destination = "teacher:plan"
    autopilot.set_this_week(school_class)
    return redirect(destination, school_class.id)


def _add_group(request: StaffRequest, school_class: SchoolClass) -> None:
    try:
        actions.create_group(school_class, actions.unused_name(school_class))
    except Refused as refusal:
        messages.error(request, str(refusal))


@staff_only
@require_POST
def make(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, count = own_class(request, class_id), request.POST.get("count", "")
    if count not in COUNTS_OFFERED:
        return HttpResponseBadRequest()
    actions.divide(school_class, int(count))
    return redirect("teacher:groups", class_id)


@staff_only
@require_POST
def placement(request: StaffRequest, class_id: str) -> HttpResponse:
    set_placement(own_class(request, class_id))
    messages.success(request, _("The placement round is on the children’s pages."))
    return redirect("teacher:groups", class_id)
