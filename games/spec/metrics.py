"""What a game provides so that it can be measured. Pure: docs/metrics.md defines the figures."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Generic, Protocol, Self, TypeVar

from games.facts.knowledge import USUAL_TABLE_SIZE, Level
from games.facts.observations import Occasion
from games.rules.records import Replay


class Kind(StrEnum):
    """Only a child's own, unaided work enters their metrics. The others are shown beside them."""

    OWN = "own"
    AIDED = "aided"
    TEAM = "team"


@dataclass(frozen=True, order=True)
class Subject:
    """What a set of figures is about. Games of different subjects are never added up."""

    game: str
    topic: int
    variant: str = ""  # as `Options.variant`

    @classmethod
    def of(cls, played: Replay) -> Self:
        return cls(played.end.name, played.topic, played.options.variant)

    @property
    def key(self) -> str:
        """Its name within the game, in the API and in files: "7", or "7/decks=3"."""
        return f"{self.topic}/{self.variant}" if self.variant else str(self.topic)

    @property
    def variant_options(self) -> dict[str, int]:
        found = (re.fullmatch(r"(\w+)=(\d{1,9})", pair) for pair in self.variant.split(","))
        return {pair[1]: int(pair[2]) for pair in found if pair}


class AnyFigures(Protocol):
    @property
    def games(self) -> int:
        """Those in which the child's own work counts."""

    @property
    def level(self) -> Level: ...

    @property
    def strength(self) -> float | None:
        """From 0 to 1, for seating children by level. Never shown."""


EvidenceT = TypeVar("EvidenceT")
TallyT = TypeVar("TallyT")
FiguresT = TypeVar("FiguresT", bound=AnyFigures)


@dataclass(frozen=True)
class Played(Generic[EvidenceT]):
    """What one game showed of one child."""

    started: datetime
    evidence: EvidenceT
    times_up_to: int = USUAL_TABLE_SIZE  # where the school's times tables end


Lent = Mapping[tuple[str, Subject], object]  # by pupil and subject, in that game's evidence type


def lends_nothing(played: Replay) -> Lent:
    return {}


@dataclass(frozen=True, kw_only=True)
class Tallies(Generic[EvidenceT, TallyT, FiguresT]):
    """From evidence to figures, in parts, so that the worker need not read old games again.

    A tally is a frozen dataclass that `counting.added` can add up, and is stored as JSON.
    """

    tally_type: type[TallyT]
    tally: Callable[[int, Sequence[Played[EvidenceT]]], TallyT]
    occasion: Callable[[int, Played[EvidenceT]], Occasion]
    # From the topic, a tally, the occasions (newest first) and where the times tables end.
    figures: Callable[[int, TallyT, Iterable[Occasion], int], FiguresT]

    def summarise(self, topic: int, played: Sequence[Played[EvidenceT]]) -> FiguresT:
        """Oldest game first."""
        occasions = (self.occasion(topic, game) for game in reversed(played))
        times_up_to = played[-1].times_up_to if played else USUAL_TABLE_SIZE
        return self.figures(topic, self.tally(topic, played), occasions, times_up_to)


def only_counts(
    figures_type: type[FiguresT], count: Callable[[int, Sequence[Played[EvidenceT]]], FiguresT]
) -> Tallies[EvidenceT, FiguresT, FiguresT]:
    """For a game without facts, whose figures are their own tally."""
    return Tallies(
        tally_type=figures_type,
        tally=count,
        occasion=lambda topic, game: Occasion(game.started.date(), ()),
        figures=lambda topic, counted, occasions, times_up_to: counted,
    )


@dataclass(frozen=True, kw_only=True)
class Metrics(Generic[EvidenceT, FiguresT]):
    """Evidence and figures are frozen dataclasses, and are stored as JSON."""

    version: int  # raise it with any change to either step, and all is worked out again
    evidence_type: type[EvidenceT]
    figures_type: type[FiguresT]
    observe: Callable[[Replay], Mapping[str, EvidenceT]]  # by pupil
    tallies: Tallies[EvidenceT, Any, FiguresT]
    lends: Callable[[Replay], Lent]  # what a game shows of another game's topics
    has_turnarounds: bool  # whether fact 8 of topic 7 is also fact 7 of topic 8

    # Which figures are public. "skill.mean" names a field of a field; the API takes whole fields.
    in_analyse: Sequence[str]
    in_api: Sequence[str]
    more_columns: Sequence[str]  # beyond those that every spreadsheet has


@dataclass(frozen=True)
class TopicFigures(Generic[FiguresT]):
    """One child's figures on one subject."""

    subject: Subject
    figures: FiguresT

    @property
    def topic(self) -> int:
        return self.subject.topic
