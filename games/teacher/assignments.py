"""Setting work, and seeing who has done it."""

from dataclasses import dataclass
from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.models import Pupil
from games import access
from games.assignments import actions
from games.assignments.models import Assignment
from games.play.homework import Progress, progress_of
from games.spec.registry import GAMES
from games.teacher.assignment_form import AssignmentForm
from schoolgames.common.forms import posted
from schoolgames.common.network import address_to_print

CLOSED_A_PAGE = 8


@dataclass(frozen=True)
class Row:
    assignment: Assignment
    progress: dict[Pupil, Progress]

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.progress.values())

    @property
    def overdue(self) -> int:
        return sum(each.is_overdue for each in self.progress.values())

    @property
    def children(self) -> list[tuple[Pupil, Progress]]:
        """First those who need a word."""
        return sorted(self.progress.items(), key=lambda each: (each[1].share, each[1].done))


@staff_only
@require_safe
def overview(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    installed = school_class.assignments.filter(game__in=GAMES).select_related("group")
    closed = Paginator(installed.exclude(closed_at=None), CLOSED_A_PAGE)
    page = closed.get_page(request.GET["closed"]) if "closed" in request.GET else None
    if page is None:
        shown = sorted(installed.open(), key=lambda each: each.due_on or date.max)
    else:
        shown = list(page)
    context = {
        "school_class": school_class,
        "today": school_class.school.today(),
        "rows": [Row(*each) for each in progress_of(school_class, shown).items()],
        "closed": closed.count,
        "page": page,
    }
    return render(request, "teacher/assignments.html", context)


@staff_only
def new(request: StaffRequest, class_id: str) -> HttpResponse:
    # Another page may have chosen these already.
    initial: dict[str, object] = {
        n: request.GET[n] for n in ("game", "purpose") if n in request.GET
    }
    if pupils := request.GET.getlist("pupils"):
        initial |= {"who": "chosen", "pupils": pupils}
    form = AssignmentForm(posted(request), own_class(request, class_id), initial=initial)
    return _fill_in(request, form)


@staff_only
def edit(request: StaffRequest, assignment_id: str) -> HttpResponse:
    edited = _own(request, assignment_id)
    return _fill_in(request, AssignmentForm(posted(request), edited.school_class, edited))


def _own(request: StaffRequest, assignment_id: str) -> Assignment:
    return get_object_or_404(access.assignments_of_teacher(request.user), id=assignment_id)


def _fill_in(request: StaffRequest, form: AssignmentForm) -> HttpResponse:
    form.offer_media(reaches_homes=address_to_print(request).reaches_homes)
    if form.is_valid() and (saved := form.save()):
        titles = ", ".join(map(str, saved))
        messages.success(request, _("Saved: %(titles)s.") % {"titles": titles})
        return redirect("teacher:assignments", form.school_class.id)
    context = {"school_class": form.school_class, "form": form}
    return render(request, "teacher/assignment_form.html", context)


@staff_only
@require_POST
def open_or_close(request: StaffRequest, assignment_id: str) -> HttpResponse:
    assignment = _own(request, assignment_id)
    actions.set_open(assignment, is_open="reopen" in request.POST)
    return redirect("teacher:assignments", assignment.school_class_id)


@staff_only
@require_POST
def delete(request: StaffRequest, assignment_id: str) -> HttpResponse:
    assignment = _own(request, assignment_id)
    actions.delete(assignment)
    messages.success(request, _("Deleted: %(title)s.") % {"title": assignment})
    return redirect("teacher:assignments", assignment.school_class_id)
