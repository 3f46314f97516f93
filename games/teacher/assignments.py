"""Setting work, and seeing who has done it."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from games import access
from games.assignments.actions import set_open
from games.play.homework import games_done
from games.teacher.assignment_form import AssignmentForm
from schoolgames.common.forms import posted


@staff_only
@require_safe
def overview(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    enrolled = list(school_class.pupils)
    assignments = list(school_class.assignments.prefetch_related("chosen"))
    done = games_done(assignments)
    rows = []
    for assignment in assignments:
        chosen = assignment.chosen.all()
        progress = [
            (pupil, done[assignment.id, pupil.id])
            for pupil in enrolled
            if assignment.whole_class or pupil in chosen
        ]
        finished = sum(games >= assignment.games for _pupil, games in progress)
        rows.append({"assignment": assignment, "progress": progress, "finished": finished})
    context = {
        "school_class": school_class,
        "reachable_from_home": settings.HTTPS,
        "today": school_class.school.today(),
        "open": [row for row, each in zip(rows, assignments, strict=True) if not each.closed_at],
        "closed": [row for row, each in zip(rows, assignments, strict=True) if each.closed_at],
    }
    return render(request, "teacher/assignments.html", context)


@staff_only
def new(request: StaffRequest, class_id: str) -> HttpResponse:
    initial: dict[str, object] = {}
    if pupils := request.GET.getlist("pupils"):  # from a page that has already chosen them
        initial = {"game": request.GET.get("game"), "who": "chosen", "pupils": pupils}
    form = AssignmentForm(posted(request), own_class(request, class_id), initial=initial)
    return _fill_in(request, form)


@staff_only
def edit(request: StaffRequest, assignment_id: str) -> HttpResponse:
    edited = get_object_or_404(access.assignments_of_teacher(request.user), id=assignment_id)
    return _fill_in(request, AssignmentForm(posted(request), edited.school_class, edited))


def _fill_in(request: StaffRequest, form: AssignmentForm) -> HttpResponse:
    if form.is_valid() and (saved := form.save()):
        titles = ", ".join(map(str, saved))
        messages.success(request, _("Saved: %(titles)s.") % {"titles": titles})
        return redirect("teacher:assignments", form.school_class.id)
    context = {"school_class": form.school_class, "form": form}
    return render(request, "teacher/assignment_form.html", context)


@staff_only
@require_POST
def open_or_close(request: StaffRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_of_teacher(request.user), id=assignment_id)
    set_open(assignment, is_open="reopen" in request.POST)
    return redirect("teacher:assignments", assignment.school_class_id)
