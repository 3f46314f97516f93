"""A child's page, and the replay of each of their games."""

from collections.abc import Iterator
from datetime import date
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
from games.assignments.sheets import Sheet
from games.facts.fact import TIMES_TABLES
from games.paper.wording import title_of as sheet_title
from games.play.export import record_of
from games.play.homework import homework_of
from games.play.models import Place
from games.progress.advice import Advice, advise
from games.progress.charts import Line, weekly_chart
from games.progress.figures import figures_of, weeks_of
from games.progress.growth import growth_of_class
from games.progress.levels import recall_in_words
from games.progress.reviews import replay_for_teacher
from games.progress.scope import Scope
from games.progress.wording import title_of
from games.rules.errors import RuleError
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES, card_games, replay
from games.spec.teachers import Cell
from games.spec.what_next import for_teacher
from games.teacher.child_summary import summary_of
from games.teacher.facts import map_context
from games.teacher.grids import is_played
from games.teacher.readiness import costly_facts, is_short_of_time
from games.teacher.scopes import scope_choices
from games.teacher.work import subjects_of

GAMES_ON_A_PAGE = 10


class Panel(NamedTuple):
    found: TopicFigures[Any]
    title: str
    cell: Cell
    charts: list[str]
    findings: list[str]
    recall: str


@staff_only
@require_safe
def page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil, scope = own_pupil(request, pupil_id), Scope.read(request.GET)
    school_class, (figures,) = pupil.current_class, figures_of([pupil], scope)
    played, (advice,) = figures.topics, advise({pupil: figures.learner})
    subjects, record = _in_order(played, advice), figures.learner.record
    places = _places(pupil).filter(scope.tables(pupil.school, prefix="table__"))
    game, topic = request.GET.get("game", ""), request.GET.get("topic", "")
    one_topic = game in GAMES and topic in map(str, GAMES[game].topic.allowed)
    if one_topic:
        shown: Subject | None = Subject(game, int(topic))
        option = f"table__options__{GAMES[game].topic_name}"
        places = places.filter(table__game=game, **{option: int(topic)})
    else:
        games_first = sorted(subjects, key=lambda each: not played[each].figures.games)
        likely = [advice.next_subject] * record.table(advice.step.table).is_begun + games_first
        shown = next((each for each in likely if each in subjects), None)
    panels = [_panel(played[shown], weeks_of(pupil, shown, scope))] if shown in played else []

    context = {
        "school_class": school_class,
        "pupil": pupil,
        "advice": advice,
        "summary": summary_of(school_class, advice),
        "check": record.check,
        "costly": costly_facts(record),
        "is_short_of_time": is_short_of_time(record),
        "growth": growth_of_class(school_class, [advice]),
        "next_step": for_teacher(advice.step),
        "is_set": advice.next_subject in subjects_of(homework_of(pupil, with_paper=True)),
        "subjects": [(each, _heading(each), title_of(each)) for each in subjects],
        "shown": shown,
        "panels": panels,
        "one_topic": one_topic,
        "games": Paginator(places, GAMES_ON_A_PAGE).get_page(request.GET.get("page")),
        "sheets": [(sheet, sheet_title(sheet)) for sheet in _sheets(pupil)],
        "installed": list(card_games()),
    }
    context |= map_context(school_class, [advice]) | scope_choices(request)
    return render(request, "teacher/pupil.html", context)


def _in_order(played: dict[Subject, TopicFigures[Any]], advice: Advice) -> list[Subject]:
    """The times tables first, in the school's order."""
    tables = [Subject(TIMES_TABLES, table) for table in advice.learner.table_order]
    others = (subject for subject, found in played.items() if is_played(found))
    return [each for each in dict.fromkeys([*tables, *others]) if each in played]


def _heading(subject: Subject) -> str:
    return GAMES[subject.game].for_teachers.heading(subject.topic)


def _places(pupil: Pupil) -> QuerySet[Place]:
    started = pupil.places.filter(table__started_at__isnull=False, table__game__in=GAMES)
    light = started.select_related("table").defer("table__state", "table__shuffled")
    return light.order_by("-table__started_at")


def _sheets(pupil: Pupil) -> QuerySet[Sheet]:
    return pupil.sheets.filter(game__in=GAMES).defer("words").reverse()


def _panel(found: TopicFigures[Any], weeks: dict[date, Any]) -> Panel:
    cells = [each.cell(found) for each in GAMES[found.subject.game].for_teachers.measures.values()]
    findings = [cell.finding for cell in cells if cell.finding]
    charts = list(_charts(found.subject.game, weeks))
    recall = recall_in_words(found.known)
    return Panel(found, title_of(found.subject), cells[0], charts, findings, recall)


def _charts(game: str, weeks: dict[date, Any]) -> Iterator[str]:
    for chart in GAMES[game].for_teachers.charts:
        lines = [
            Line(str(series.name), list(map(series.value, weeks.values())))
            for series in (chart.main, chart.beside)
        ]
        if sum(value is not None for value in lines[0].values) >= 2:
            highest = max(value or 0 for line in lines for value in line.values)
            span = 0, (highest // chart.step + 1) * chart.step
            yield weekly_chart(list(weeks), lines, span, chart.label)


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
