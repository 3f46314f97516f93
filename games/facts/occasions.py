"""What one game shows of a child's facts, in the same terms for every game."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from games.facts.fact import Fact
from games.facts.observations import Helped, Missed, Observation, Typed

OWN_FACTS = 0  # stands for the table, in a game whose facts are not those of the times tables
QUICKEST_MS = 300  # nobody reads a question in less


class How(StrEnum):
    RIGHT = "right"  # typed, and unaided
    WRONG = "wrong"  # likewise, or "I don't know"
    HELPED = "helped"  # the child asked for help, whatever they answered then
    MISSED = "missed"  # wrong, where a right answer would not have counted


class Answer(NamedTuple):
    """As it is stored in a game's evidence."""

    fact: Fact
    how: How
    ms: float | None = None  # None if it was interrupted, or the screen gave it away

    @property
    def observation(self) -> Observation:
        if self.how is How.HELPED:
            return Helped((self.fact.times,))
        if self.how is How.MISSED:
            return Missed(self.fact.times)
        return Typed(self.fact.times, self.how is How.RIGHT)


class Occasion(NamedTuple):
    day: date
    seen: Sequence[tuple[int, Observation]]  # each with the table within which it numbers its facts
    seconds: Sequence[tuple[Fact, float, bool]] = ()  # of typed answers, and whether each was right
    is_placement: bool = False
    is_timed_check: bool = False  # which asks about tables that the child has not begun
    introduced: Sequence[int] = ()  # tables that are begun by this, even if no answer counted


def occasion_of(day: date, answers: Iterable[Answer], times_up_to: int) -> Occasion:
    """Nothing past the end of the school's tables counts."""
    kept = [each for each in answers if each.fact.times <= times_up_to]
    seconds = [
        (fact, ms / 1000, how is How.RIGHT) for fact, how, ms in kept if ms and ms >= QUICKEST_MS
    ]
    return Occasion(day, [(each.fact.table, each.observation) for each in kept], seconds)
