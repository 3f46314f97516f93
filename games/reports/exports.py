"""A class's metrics, moves, sheets and plan as rows. Headers stay in English, for scripts."""

import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time

from accounts.models import SchoolClass
from games.assignments.sheets import Sheet
from games.facts.fact import TIMES
from games.facts.knowledge import Recall
from games.groups.models import division_of
from games.plans.weeks import UNGROUPED
from games.play.export import records, tables_of
from games.progress.counting import owners
from games.progress.figures import figures_of
from games.progress.public import in_full, outlook
from games.progress.scope import Scope
from games.reports.spreadsheets import Cell
from games.rules.errors import RuleError
from games.rules.records import Step
from games.spec.metrics import Kind
from games.spec.registry import GAMES, replay
from schoolgames.common.dataclass_json import figure_at

# Scripts rely on this order. A game fills those that it has figures for; its own come after them.
FIGURES = (
    *("games", "level", "skill.mean", "skill.low", "skill.high"),
    *("choices", "errors", "error_rate", "chance_rate", "checks", "checks_right", "checks_skipped"),
    *("hesitation.non_safe_ms", "hesitation.non_safe_moves"),
    *("hesitation.safe_ms", "hesitation.safe_moves"),
    *("hesitation.ratio", "hesitation.low", "hesitation.high"),
    *("lays", "wrong_sums", "wrong_sum_rate", "sets_held", "missed", "missed_rate"),
    *("team.games", "team.error_rate", "aided.games", "aided.error_rate"),
)
RECALL = ("by_heart", *(f"facts.{n}.{name}" for n in TIMES for name in ("recall", "seconds")))
OF_THE_CHILD = ("facts_by_heart", "check.expected", "check.low", "check.high", "next.table")
MOVE_COLUMNS = (
    *("given", "family", "game", "topic", "table", "started", "setting", "event", "by", "type"),
    *("total", "hand", "cards", "verdict", "think_ms", "interrupted", "aided"),
    *("practice", "stars"),
)
SHEET_COLUMNS = (
    *("given", "family", "sheet", "week", "done_on", "game", "topic"),
    *("number", "question", "answer", "right", "printed"),
)

logger = logging.getLogger(__name__)


def metric_rows(school_class: SchoolClass, scope: Scope) -> Iterator[Sequence[Cell]]:
    more = (path for spec in GAMES.values() for path in spec.metrics.more_columns)
    paths = dict.fromkeys((*FIGURES, *more, *RECALL, *OF_THE_CHILD))
    yield ("given", "family", "game", "topic", *(path.replace(".", "_") for path in paths))
    for child in figures_of(school_class.pupils, scope):
        names, record = (child.pupil.given, child.pupil.numbered_family), child.learner.record
        of_the_child = outlook(child.learner)
        if record.tables:  # absence is never a zero
            of_the_child["facts_by_heart"] = record.count(Recall.BY_HEART)
        for subject, found in child.topics.items():
            figures = {**in_full(found), **of_the_child}
            yield (*names, *subject, *(figure_at(figures, path) for path in paths))
        if not child.topics:
            yield (*names, None, None, *(figure_at(of_the_child, path) for path in paths))


def move_rows(
    school_class: SchoolClass, scope: Scope, progress: Callable[[float], None]
) -> Iterator[Sequence[Cell]]:
    """A row for each of a pupil's own or team events. Bots' are left out."""
    names = {pupil.id: (pupil.given, pupil.numbered_family) for pupil in school_class.pupils}
    tables = tables_of(school_class).filter(scope.tables(school_class.school), game__in=GAMES)

    yield MOVE_COLUMNS
    count = tables.count()
    for done, record in enumerate(records(tables)):
        progress(done / count)
        try:
            played = replay(record)
        except RuleError as error:
            logger.error("Table %s cannot be replayed, and is left out: %s", record["id"], error)
            continue
        game = (
            *(played.end.name, played.topic),
            f"t_{played.id}",
            played.started,
            record["setting"],
        )
        for number, step in enumerate(played.steps, start=1):
            for pupil_id, kind in owners(step):
                if pupil_id in names:
                    yield (*names[pupil_id], *game, number, *_move_cells(kind, step))


def _move_cells(kind: Kind, step: Step) -> Sequence[Cell]:
    own = GAMES[step.before.name].for_teachers.move_cells(step)
    return (
        *("team" if kind is Kind.TEAM else "solo", step.move.type),
        *(own.total, _listed(own.hand), _listed(own.cards)),
        *(step.verdict.value, step.think_ms, int(step.interrupted), int(step.aided)),
        *(int(step.move.practice), _stars_after(step)),
    )


def _stars_after(step: Step) -> int | None:
    if not step.before.stars:
        return None
    return step.before.after(step.seat, step.move, step.verdict).stars[step.seat]


def _listed(cards: Sequence[int] | None) -> str | None:
    """In brackets, or a spreadsheet would read 7 10 as a date."""
    return None if cards is None else f"[{' '.join(map(str, cards))}]"


def sheet_rows(school_class: SchoolClass, scope: Scope) -> Iterator[Sequence[Cell]]:
    """A row for each question of a marked sheet."""
    days = (scope.first_day(school_class.school.today()), scope.last_day)
    marked = Sheet.objects.filter(pupil__in=school_class.pupils, done_on__range=days)
    yield SHEET_COLUMNS
    for sheet in marked.select_related("pupil").order_by("pupil", "week", "created_at", "id"):
        child = (sheet.pupil.given, sheet.pupil.numbered_family)
        dates = (datetime.combine(day, time()) for day in (sheet.week, sheet.done_on) if day)
        about: Sequence[Cell] = (*child, sheet.id, *dates, sheet.game, sheet.topic)
        for number, each in sheet.questions.items():
            marks = (int(number not in sheet.wrong), int(each.is_printed))
            yield (*about, number, each.text, each.answer, *marks)


def plan_rows(school_class: SchoolClass) -> Iterator[Sequence[Cell]]:
    """A row for each child and week."""
    division, plan = division_of(school_class), school_class.plans.current().first()
    weeks = plan.by_monday if plan else {}
    yield ("given", "family", "group", "week", "work")
    for group, pupils in (*division.groups.items(), (None, division.ungrouped)):
        for pupil in pupils:
            child = (pupil.given, pupil.numbered_family, group.name if group else None)
            for monday, week in weeks.items():
                work = "holiday" if week.holiday else week.cell(group.id if group else UNGROUPED)
                yield (*child, datetime.combine(monday, time()), work)
            if not weeks:
                yield (*child, None, None)
