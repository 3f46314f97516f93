"""What a game puts on paper: its share of a parent's report, and its cards and rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from games.facts.what_next import NextStep
from games.spec.metrics import FiguresT, Kind, TopicFigures

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Choices:
    """Chances to go wrong. A report's rows and its chart are drawn from these."""

    games: int
    count: int
    mistakes: int
    chance_rate: float | None  # of mistakes, if tapping blindly; None if that means nothing


@dataclass(frozen=True)
class HomeGame:
    """An invitation to play with an ordinary pack of cards."""

    title: str
    steps: Sequence[str]
    is_needed: bool = False  # it practises something that is not secure yet


@dataclass(frozen=True, kw_only=True)
class ForFamilies(Generic[FiguresT]):
    choices: Callable[[FiguresT], Mapping[Kind, Choices]]  # at least their own
    verdict: Callable[[TopicFigures[FiguresT]], str]  # a few words on the child's own play
    sentences: Callable[[Sequence[TopicFigures[FiguresT]]], Iterable[str]]  # for the opening
    at_home: Callable[[NextStep], HomeGame | None]  # given the child's next step


@dataclass(frozen=True, kw_only=True)
class Printable:
    """Cards to cut out, and the rules on one page."""

    values: Sequence[int]
    suited: bool  # each value from 1 to 9 in four suits, or else once, in a colour for each copy
    mark: "StrOrPromise"  # in a card's corner, with %(number)s for the copy
    copies_label: "StrOrPromise"
    usual_copies: int

    aim: "StrOrPromise"
    need: "StrOrPromise"
    steps: Sequence["StrOrPromise"]
    example_cards: Sequence[int]
    example_sum: str
    example: "StrOrPromise"
    tips: Sequence["StrOrPromise"]
