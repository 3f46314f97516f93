"""A timed check: its questions, which never depend on the child, and each child's time."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct, ValidationError, convert

from games.catalogue.rounds.options import RoundOptions, TimeFor
from games.catalogue.rounds.questions import PLAIN_FORMS, Question
from games.facts.fact import Fact, facts_of, once_each
from games.facts.learner import Learner
from games.rules.errors import Unreadable, gettext_noop
from games.rules.fields import Raw
from games.spec.drills import Operation, Purpose

# England's Multiplication Tables Check, from its assessment framework.
ENGLAND_QUESTIONS, ENGLAND_SECONDS = 25, 6
FEWEST_FROM_TABLE = {2: 0, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2, 9: 2, 10: 0, 11: 1, 12: 2}
MORE_FROM_A_TABLE = 2
EARLY_TABLES, FROM_EARLY_TABLES = (2, 5, 10), range(3, 8)

GAP_MS = 3000  # between questions that are timed one by one
MORE_TIME = 1.5


class Allowance(StrEnum):
    """But for the usual one, each is the name of the aid that gives it."""

    USUAL = "usual"
    MORE_TIME = "more_time"
    NO_CLOCK = "no_clock"


class Expected(Struct, frozen=True):
    expected: float
    low: int
    high: int


class Sitting(Struct, frozen=True):
    """What was so of one child as their check began."""

    allowance: Allowance = Allowance.USUAL
    forecast: Expected | None = None

    @classmethod
    def of(cls, learner: Learner) -> Self:
        given = (each for each in reversed(Allowance) if each in learner.aids)
        forecast = convert(learner.record.check, Expected | None, from_attributes=True)
        return cls(next(given, Allowance.USUAL), forecast)


def read_sittings(shuffled: Raw, seats: int) -> tuple[Sitting, ...]:
    try:
        sittings = convert(shuffled.get("sittings"), tuple[Sitting, ...])
    except ValidationError:
        sittings = ()
    if len(sittings) != seats:
        raise Unreadable(gettext_noop("“sittings” must hold one sitting for each seat."))
    return sittings


class Clock(NamedTuple):
    """One child's. Their device runs it, so that a slow line costs them nothing."""

    full_ms: int
    left_ms: int
    is_for_each: bool

    @property
    def gap_ms(self) -> int:
        return GAP_MS if self.is_for_each else 0

    def after(self, ms: int) -> "Clock":
        return self if self.is_for_each else self._replace(left_ms=max(self.left_ms - ms, 0))


def clock_for(options: RoundOptions, sitting: Sitting) -> Clock | None:
    if sitting.allowance is Allowance.NO_CLOCK:
        return None
    if options.purpose == Purpose.ENGLAND_CHECK:
        seconds, is_for_each = ENGLAND_SECONDS, True
    else:
        is_for_each = options.time_for == TimeFor.EACH
        seconds = options.seconds if is_for_each else 60 * options.minutes
    ms = round(1000 * seconds * (MORE_TIME if sitting.allowance is Allowance.MORE_TIME else 1))
    return Clock(ms, ms, is_for_each)


def england_questions(rng: Random) -> list[Question]:
    """The first numbers keep to the limits for each table, and so do the second."""
    firsts, seconds = _factors(rng), _factors(rng)
    while len(set(map(frozenset, zip(firsts, seconds, strict=True)))) < ENGLAND_QUESTIONS:
        rng.shuffle(seconds)  # about one order in 200 has no fact twice
    return [Question(first, second) for first, second in zip(firsts, seconds, strict=True)]


def _factors(rng: Random) -> list[int]:
    fixed = [table for table, fewest in FEWEST_FROM_TABLE.items() for _ in range(fewest)]
    spare = [*FEWEST_FROM_TABLE] * MORE_FROM_A_TABLE
    while True:
        factors = fixed + rng.sample(spare, ENGLAND_QUESTIONS - len(fixed))
        if sum(each in EARLY_TABLES for each in factors) in FROM_EARLY_TABLES:
            return rng.sample(factors, len(factors))


def own_questions(options: RoundOptions, times_up_to: int, rng: Random) -> list[Question]:
    tables = options.chosen_tables or range(2, times_up_to + 1)
    facts = options.given or [fact for table in tables for fact in facts_of(table, times_up_to)]
    drawn = islice(_again_and_again(facts, rng), options.question_count)
    forms = cycle(PLAIN_FORMS[Operation(options.operation)])
    return [Question(*fact, next(forms).value) for fact in drawn]


def _again_and_again(facts: list[Fact], rng: Random) -> Iterator[Fact]:
    """None comes again before all have come, or twice running."""
    last = None
    while True:
        drawn = once_each(rng.sample(facts, len(facts)))
        if drawn[0].either_way == last:
            drawn.reverse()
        last = drawn[-1].either_way
        yield from drawn
