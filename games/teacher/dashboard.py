"""The class page: what to do this week, every child by every table, and the fact map."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.models import Pupil, SchoolClass
from games.paper.making import chores
from games.play.export import tables_of
from games.play.learners import records_on
from games.progress import backlog
from games.progress.advice import advise
from games.progress.figures import figures_of
from games.progress.growth import growth_of_class
from games.progress.levels import LABELS, WHAT_FOLLOWS, change
from games.progress.models import Freshness
from games.progress.monday import monday_card
from games.progress.positions import most_missed
from games.progress.school import WEEK
from games.progress.scope import Scope
from games.spec.registry import card_games
from games.teacher.facts import map_context
from games.teacher.grids import grid_of
from games.teacher.scopes import scope_choices
from games.teacher.work import still_to_do

BACKLOG_WORTH_SHOWING = 20
LINES_SHOWN = 6  # of the card; the others are folded away


@staff_only
@require_safe
def home(request: StaffRequest) -> HttpResponse:
    classes = list(SchoolClass.objects.taught_by(request.user))
    return render(request, "teacher/classes.html", {"classes": classes})


@staff_only
@require_safe
def class_page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, scope = own_class(request, class_id), Scope.read(request.GET)
    topics = Freshness.objects.filter(pupil__in=school_class.pupils)
    computed = topics.aggregate(sum=Sum("computed_revision", default=0))["sum"]
    waiting = backlog.tables().filter(school=school_class.school).count()
    waiting *= waiting >= BACKLOG_WORTH_SHOWING
    # Until a child's record is first made, the card takes them for one who never played.
    unmade = backlog.pupils().filter(pupil__in=school_class.pupils, last_played_on=None, failures=0)
    waiting = max(
        waiting, unmade.aggregate(games=Count("pupil__evidence__table", distinct=True))["games"]
    )
    revision = f"{computed}-{waiting}"
    if request.GET.get("since") == revision:  # the page polls; with nothing new, leave it alone
        return HttpResponse(status=204)

    games = school_class.school.tables.count() if waiting else 0
    context = {
        "school_class": school_class,
        "revision": revision,
        "backlog": waiting and {"done": games - waiting, "all": games},
        "installed": list(card_games()),
        "levels": [(level, label, WHAT_FOLLOWS[level]) for level, label in LABELS.items()],
    }
    pupils = list(school_class.pupils)
    context |= _contents(request, school_class, pupils, scope)
    return render(request, "teacher/class.html", context | scope_choices(request))


def _contents(
    request: StaffRequest, school_class: SchoolClass, pupils: Sequence[Pupil], scope: Scope
) -> dict[str, Any]:
    school, to_do = school_class.school, still_to_do(school_class)
    fresh = Freshness.objects.filter(pupil__in=pupils).exclude(last_played_on=None)
    last_played = dict(fresh.values_list("pupil", "last_played_on"))
    if not last_played and not any(to_do.values()):
        return {}
    week_ago, figures = school.today() - WEEK, figures_of(pupils, scope)
    before = records_on(week_ago, [pupil.id for pupil in pupils])
    changes = {
        (child.pupil.id, subject): change(before[child.pupil.id].on(*subject).level, found.known)
        for child in figures
        for subject, found in child.topics.items()
    }
    children = advise({child.pupil: child.learner for child in figures})
    card = monday_card(
        children, to_do, {id_ for id_, day in last_played.items() if day and day > week_ago}
    )
    contents = {
        "card": card[:LINES_SHOWN],
        "folded": card[LINES_SHOWN:],
        "paper": chores(school_class),
        "has_contents": True,
        "grid": grid_of(children, figures, to_do, changes, request.GET),
        "growth": growth_of_class(school_class, children),
    }
    return contents | map_context(school_class, children)


@staff_only
@require_POST
def recalculate(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    backlog.start_afresh(tables_of(school_class))
    backlog.reread_sheets(school_class.pupils)
    return redirect("teacher:class", class_id)


@staff_only
@require_safe
def positions(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    day, missed = most_missed(school_class)
    context = {"school_class": school_class, "day": day, "missed": missed}
    return render(
        request, "teacher/positions.html", context | {"today": school_class.school.today()}
    )
