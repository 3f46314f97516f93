"""The class page's grids: one a game, with a row a child and a column a subject."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from accounts.models import Pupil
from games.progress.figures import PupilFigures
from games.progress.wording import title_of
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES
from games.spec.teachers import Cell, Measure


class Column(NamedTuple):
    title: str
    topic: str
    work: str  # what its + buttons send
    in_need: int


class Entry(NamedTuple):
    column: Column
    cell: Cell | None = None  # None if the child has not played it
    needs_work: bool = False


class Grid(NamedTuple):
    game: str
    title: str
    remark: str
    measures: Mapping[str, Measure[Any]]
    shown: str
    columns: list[Column]
    rows: list[tuple[Pupil, list[Entry]]]


def work_code(subject: Subject) -> str:
    return f"{subject.game}/{subject.key}"


def grids_of(
    children: Sequence[PupilFigures], been_set: Mapping[str, Collection[int]], wanted: str
) -> Iterator[Grid]:
    """Each shows the wanted measure if its game has it, and otherwise its usual one."""
    by_child = [(child.pupil, child.topics) for child in children]
    for game, spec in GAMES.items():
        told = spec.for_teachers
        played = [found for child in children for found in child.games[game]]
        unplayed = {*been_set[game]} - {found.topic for found in played}
        subjects = {found.subject for found in played} | {Subject(game, t) for t in unplayed}
        if not subjects:
            continue
        in_need = [found.subject for found in played if found.needs_work]
        columns = {
            each: Column(title_of(each), str(each.topic), work_code(each), in_need.count(each))
            for each in sorted(subjects)
        }
        shown = wanted if wanted in told.measures else next(iter(told.measures))
        rows = [
            (
                pupil,
                [_entry(column, told.measures[shown], own.get(s)) for s, column in columns.items()],
            )
            for pupil, own in by_child
        ]
        title, remark = str(told.grid_title), told.class_remark(played)
        yield Grid(game, title, remark, told.measures, shown, [*columns.values()], rows)


def _entry(column: Column, measure: Measure[Any], found: TopicFigures[Any] | None) -> Entry:
    return Entry(column, measure.cell(found), found.needs_work) if found else Entry(column)
