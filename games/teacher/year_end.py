"""The new school year on one screen, and undoing it or an import."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access.audience import StaffRequest, staff_only
from accounts.classes import moving_up, undoing
from accounts.classes.actions import Refused
from accounts.models import Pupil
from games import school_year
from games.teacher.year_end_forms import ClassFateForm, moves_in
from schoolgames.common.forms import posted


@staff_only
def move_up(request: StaffRequest) -> HttpResponse:
    staff, data = request.user, posted(request)
    own, placed = set(staff.classes.all()), moving_up.already_placed(staff)
    fates = [
        ClassFateForm(data, each, placed, is_own=each in own)
        for each in moving_up.movable_by(staff)
        if (each.pupils.exists() if data is None else f"{each.id}-fate" in data)
    ]
    classes = staff.school.classes.unarchived()
    context: dict[str, object] = {"fates": fates, "own": own, "classes": classes}
    if data is None or all(form.is_valid() for form in fates):
        moves = moves_in(fates)
        if "confirm" in request.POST:
            try:
                return _moved(request, moves)
            except Refused as error:
                messages.error(request, str(error))
        context["plan"] = moving_up.plan(staff, moves)
    is_preview = "HX-Request" in request.headers
    template = "teacher/move_up_preview.html" if is_preview else "teacher/move_up.html"
    return render(request, template, context)


def _moved(request: StaffRequest, moves: moving_up.Moves) -> HttpResponse:
    change = moving_up.move_up(request.user, moves)
    count = change.pupil_changes.exclude(ended=None).count() if change else 0
    done = ngettext("%(count)s pupil was moved.", "%(count)s pupils were moved.", count)
    messages.success(request, done % {"count": count})
    return redirect("teacher:home")


@staff_only
def changes(request: StaffRequest) -> HttpResponse:
    staff = request.user
    if request.method == "POST":
        return _undo(request)
    undoable = undoing.undoable_by(staff).select_related("staff")
    if chosen := next((each for each in undoable if each.id == request.GET.get("undo")), None):
        context = {
            "plan": undoing.plan(staff, chosen),
            "in_her_care": set(Pupil.objects.in_the_care_of(staff)),
        }
        return render(request, "teacher/undo_change.html", context)
    changed = Q(pupil_changes__ended__isnull=False) | Q(pupil_changes__started__isnull=False)
    counted = undoable.annotate(
        pupil_count=Count("pupil_changes", filter=changed | Q(pupil_changes__old_given__gt=""))
    )
    return render(request, "teacher/changes.html", {"changes": counted.order_by("-made_at")})


def _undo(request: StaffRequest) -> HttpResponse:
    try:
        done = school_year.undo(request.user, request.POST.get("undo", ""))
    except Refused as error:
        messages.error(request, str(error))
        return redirect("teacher:changes")
    if done is None:
        messages.info(request, _("There was nothing left to undo."))
    elif done.in_use or done.changed_since:
        messages.success(request, _("It has been undone, except for the pupils who had to stay."))
    else:
        messages.success(request, _("It has been undone."))
    return redirect("teacher:home")
