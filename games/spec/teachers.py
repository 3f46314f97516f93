"""What a game tells teachers, as plain data that the shared pages show.

Its folder also holds two templates: `NAME/figures.html`, which extends `teacher/topic.html` on a
child's page, and `NAME/terms.html`, which explains the game's figures as <dt> and <dd>.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from games.facts.knowledge import Knowledge, Level, Recall
from games.rules.records import Step
from games.spec.families import Way
from games.spec.metrics import EvidenceT, FiguresT, TopicFigures
from games.spec.wording import Words

BLANK = "\N{LOW LINE}" * 4  # to be filled in, on a sheet


@dataclass(frozen=True)
class Cell:
    """A figure in words, with the count behind it, and in brief for the class grid."""

    main: str
    detail: str
    grade: Level | Recall | None = None  # gives it that colour and sign
    short: str = ""  # a few letters; without them or a grade, the grid shows `main`
    aside: str = ""  # in small print after `short`
    order: float | None = None  # a sorted column starts with the lowest
    finding: str = ""  # what follows from it, if anything; children with the same are listed
    is_provisional: bool = False


@dataclass(frozen=True)
class Measure(Generic[FiguresT]):
    """One way to fill the class grid."""

    label: Words
    cell: Callable[[TopicFigures[FiguresT]], Cell]
    key: Words = ""  # how to read its cells
    is_of_record: bool = False  # and so the same in every period


class Sum(NamedTuple):
    text: str  # with one BLANK
    answer: int


@dataclass(frozen=True)
class FactSheet:
    """For a game that has facts. One with facts of its own needs all three to be set on paper."""

    name: Callable[[int, int], str]  # from a topic and a fact's number
    sums: Callable[[int], Sequence[Sum]] | None = None
    way: Callable[[int, Knowledge], Way] | None = None  # for a child who knows that


@dataclass(frozen=True)
class Series(Generic[FiguresT]):
    """A line in a chart."""

    name: Words
    value: Callable[[FiguresT], float | None]


@dataclass(frozen=True)
class Chart(Generic[FiguresT]):
    """Week by week. It is drawn once the main line has two points."""

    main: Series[FiguresT]
    beside: Series[FiguresT]
    step: float  # the scale ends on a multiple of this
    label: Callable[[float], str]


@dataclass(frozen=True)
class Card:
    value: int
    marked: bool  # the one that was played, or in a position the answer
    makes: int | None = None  # written under it
    busts: bool = False


@dataclass(frozen=True, kw_only=True)
class Moment:
    """One move, for the child who looks back and for the teacher's replay."""

    heading: str
    comment: str
    icon: str  # "tick", "cross", "again" or ""
    cards: Sequence[Card]
    instead: tuple[str, str] | None = None  # some words, and the better move that they announce
    for_teacher: str = ""


@dataclass(frozen=True)
class Position:
    """Something that a child missed, as a question for the whole class."""

    missed: Hashable  # of positions that agree in this, only the most missed is shown
    question: str
    cards: Sequence[Card]
    answers: Sequence[str]


@dataclass(frozen=True)
class MoveCells:
    """The game's share of a row in the spreadsheet of moves."""

    total: int | None
    hand: Sequence[int] | None
    cards: Sequence[int] | None


@dataclass(frozen=True, kw_only=True)
class ForTeachers(Generic[EvidenceT, FiguresT]):
    heading: Callable[[int], str]  # a few letters over a topic's column in the class grid
    # By their name in the address, the usual one first. The grid offers the times tables'.
    measures: Mapping[str, Measure[FiguresT]]
    facts: FactSheet | None = None
    charts: Sequence[Chart[FiguresT]] = ()
    positions: Callable[[int, EvidenceT], Iterable[Position]] = lambda topic, evidence: ()
    moment: Callable[[Step], Moment]
    move_cells: Callable[[Step], MoveCells]
    # The table that `analyse` prints for people: the headings, first the topic's, and one row.
    table_header: Sequence[Words]
    table_row: Callable[[TopicFigures[FiguresT]], Sequence[object]]
