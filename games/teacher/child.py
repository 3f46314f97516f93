"""A child's page, and the replay of each of their games."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_pupil
from accounts.models import Pupil
from games.play.export import record_of
from games.play.learners import learner
from games.play.models import Place
from games.progress.charts import Line, weekly_chart
from games.progress.figures import figures_of
from games.progress.reviews import replay_for_teacher
from games.progress.scope import Scope
from games.progress.wording import title_of
from games.rules.errors import RuleError
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES, replay
from games.spec.teachers import Cell
from games.spec.what_next import for_teacher, next_step
from games.teacher.grids import work_code
from games.teacher.scopes import scope_choices

GAMES_ON_A_PAGE = 20


class Panel(NamedTuple):
    found: TopicFigures[Any]
    title: str
    cell: Cell
    charts: list[str]


@staff_only
@require_safe
def page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil, scope = own_pupil(request, pupil_id), Scope.read(request.GET)
    (child,) = figures_of([pupil], scope, weekly=True)
    step, shown = next_step(learner(pupil)), list(child.topics.values())
    places = _places(pupil).filter(scope.tables(pupil.school, prefix="table__"))
    game, topic = request.GET.get("game", ""), request.GET.get("topic", "")
    one_topic = game in GAMES and topic in map(str, GAMES[game].topic.allowed)
    if one_topic:
        option = f"table__options__{GAMES[game].topic_name}"
        places = places.filter(table__game=game, **{option: int(topic)})
        shown = [found for found in child.games[game] if found.topic == int(topic)]

    context = {
        "school_class": pupil.current_class,
        "child": child,
        "one_topic": one_topic,
        "next_steps": [(work_code(Subject(step.game, step.table)), for_teacher(step))],
        "panels": list(map(_panel, shown)),
        "games": Paginator(places, GAMES_ON_A_PAGE).get_page(request.GET.get("page")),
        "installed": list(GAMES),
    }
    return render(request, "teacher/pupil.html", context | scope_choices(request))


def _places(pupil: Pupil) -> QuerySet[Place]:
    started = pupil.places.filter(table__started_at__isnull=False, table__game__in=GAMES)
    light = started.select_related("table").defer("table__state", "table__shuffled")
    return light.order_by("-table__started_at")


def _panel(found: TopicFigures[Any]) -> Panel:
    usual, *_others = GAMES[found.subject.game].for_teachers.measures.values()
    return Panel(found, title_of(found.subject), usual.cell(found), list(_charts(found)))


def _charts(found: TopicFigures[Any]) -> Iterator[str]:
    for chart in GAMES[found.subject.game].for_teachers.charts:
        lines = [
            Line(str(series.name), list(map(series.value, found.weeks.values())))
            for series in (chart.main, chart.beside)
        ]
        if sum(value is not None for value in lines[0].values) >= 2:
            highest = max(value or 0 for line in lines for value in line.values)
            span = 0, (highest // chart.step + 1) * chart.step
            yield weekly_chart(list(found.weeks), lines, span, chart.label)


@staff_only
@require_safe
def game(request: StaffRequest, pupil_id: str, table_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    place = get_object_or_404(_places(pupil), table=table_id)
    try:
        moments = replay_for_teacher(replay(record_of(place.table)), pupil.id)
    except RuleError:
        messages.error(request, _("This game cannot be shown: its moves do not fit its rules."))
        return redirect("teacher:pupil", pupil.id)
    context = {"school_class": pupil.current_class, "pupil": pupil, "table": place.table}
    return render(request, "teacher/replay.html", context | {"moments": moments})
