"""What a child knows of one table: a state for each fact, a skill and a level."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate, islice
from math import fsum
from operator import mul
from typing import TypeVar

from msgspec import Struct, structs

from games.facts.observations import Occasion, Outcome
from games.facts.spacing import due_on

# The prior odds of knowing 1 x N to 12 x N, against a fact of middling difficulty.
TIMES_TABLE_EASE = (5, 3, 1.5, 1.2, 2.5, 0.6, 0.45, 0.45, 0.65, 4, 1.2, 0.45)
USUAL_TABLE_SIZE = 10
SECURE_FROM, NEEDS_HELP_UNDER = 0.85, 0.65
SURE_FROM = 0.8
KNOWN_FROM, MISSING_UNDER = 0.85, 0.5
# A level needs about three games with quick checks. A card chosen says less than a question.
FEWEST_QUESTIONS, WORTH_OF_A_DODGE = 8, 0.4
# Evidence goes back until it has this much of both, so that the work for a game does not grow.
RECENT_GAMES, RECENT_OBSERVATIONS, MOST_GAMES_BACK = 20, 200, 150
OFTEN_MISADDING = 0.17
LENT_ODDS = 2  # between 7 x 8 and 8 x 7
DECIMALS = 4


class Level(StrEnum):
    SECURE = "secure"
    DEVELOPING = "developing"
    NEEDS_HELP = "needs_help"
    UNCLEAR = "unclear"


class FactState(StrEnum):
    KNOWN = "known"
    SHAKY = "shaky"
    MISSING = "missing"
    UNSEEN = "unseen"


class Trouble(StrEnum):
    """What best explains a child's mistakes."""

    LACKS_FACTS = "lacks_facts"
    TAPS_BLINDLY = "taps_blindly"
    SLIPS_IN_ADDING = "slips_in_adding"


class Fact(Struct, frozen=True):
    public = ("state", "met", "right")

    state: FactState
    chance: float  # that the child knows it
    met: int = 0
    right: int = 0
    typed: int = 0  # of `met`, by recalling it; the others by recognising it
    typed_right: int = 0
    days_recalled: int = 0  # separate days with a right typed answer
    due_on: date | None = None
    missed_at: int | None = None  # the total from which the child last failed to see it coming


@dataclass(frozen=True)
class Skill:
    """The share of the table that the child gets right when it comes up, with its 80% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Knowledge:
    """The figures of a game that has facts inherit from this."""

    facts: dict[int, Fact] = field(default_factory=dict)
    skill: Skill | None = None
    level: Level = Level.UNCLEAR
    sure: bool = False
    trouble: Trouble | None = None


KnowledgeT = TypeVar("KnowledgeT", bound=Knowledge)


def knowledge_in(figures: object) -> Knowledge | None:
    """Without whatever else a game's figures hold. None if the game has no facts."""
    if not isinstance(figures, Knowledge):
        return None
    return Knowledge(figures.facts, figures.skill, figures.level, figures.sure, figures.trouble)


def recent(
    newest_first: Iterable[Occasion], observations: int = RECENT_OBSERVATIONS
) -> list[Occasion]:
    """Those that still count, oldest first. It reads no further than it must."""
    found: list[Occasion] = []
    seen = 0
    for occasion in islice(newest_first, MOST_GAMES_BACK):
        if occasion.observations:
            found.append(occasion)
            seen += len(occasion.observations)
        if len(found) >= RECENT_GAMES and seen >= observations:
            break
    return found[::-1]


def estimate(ease: Sequence[float], occasions: Sequence[Occasion]) -> Knowledge:
    """`ease` has an entry for each fact of the table. Occasions come oldest first."""
    return _estimate(tuple(ease), tuple(recent(reversed(occasions))))


@lru_cache(maxsize=16)  # the longer periods all end in the same games
def _estimate(ease: tuple[float, ...], occasions: tuple[Occasion, ...]) -> Knowledge:
    if not occasions:
        return Knowledge(unseen_facts(ease))
    from games.facts.posterior import Posterior  # a web process seldom needs numpy

    posterior = Posterior(ease, occasions)
    is_blind = posterior.blind >= SURE_FROM
    histories: dict[int, list[Outcome]] = {n + 1: [] for n in range(len(ease))}
    missed_at: dict[int, int] = {}
    for occasion in occasions:
        missed_at.update(occasion.missed_at)
        for fact, outcome in occasion.outcomes:
            histories[fact].append(outcome)
    facts = {
        fact: _fact(history, chance, missed_at.get(fact), is_blind=is_blind)
        for (fact, history), chance in zip(histories.items(), posterior.known, strict=True)
    }
    skills = posterior.skills
    dodges = sum(occasion.dodges for occasion in occasions)
    questions = sum(len(occasion.observations) for occasion in occasions) - dodges
    if questions + WORTH_OF_A_DODGE * dodges < FEWEST_QUESTIONS:
        return Knowledge(facts, _skill(*skills))
    level, chance = _level(*skills)
    trouble = None
    if is_blind:
        trouble = Trouble.TAPS_BLINDLY
    elif any(fact.state is FactState.MISSING for fact in facts.values()):
        trouble = Trouble.LACKS_FACTS
    elif posterior.misadding >= OFTEN_MISADDING:
        trouble = Trouble.SLIPS_IN_ADDING
    return Knowledge(facts, _skill(*skills), level, chance >= SURE_FROM, trouble)


def unseen_facts(ease: Sequence[float]) -> dict[int, Fact]:
    chances = (round(odds / (1 + odds), DECIMALS) for odds in ease)
    return {fact: Fact(FactState.UNSEEN, chance) for fact, chance in enumerate(chances, start=1)}


def _fact(history: list[Outcome], chance: float, missed_at: int | None, *, is_blind: bool) -> Fact:
    rights = [right for _, right, _ in history]
    typed = [(day, right) for day, right, was_typed in history if was_typed]
    typed_rights, chance = [right for _, right in typed], round(chance, DECIMALS)
    # Blind taps show neither that a fact is known nor that it is not. Typed answers do.
    telling = typed_rights if is_blind else rights
    due = None if all(rights) else due_on((day, right) for day, right, _ in history)
    return Fact(
        _state(chance, len(telling), sum(telling)) if history else FactState.UNSEEN,
        chance,
        met=len(rights),
        right=sum(rights),
        typed=len(typed),
        typed_right=sum(typed_rights),
        days_recalled=len({day for day, right in typed if right}),
        due_on=due,
        missed_at=missed_at if due else None,
    )


def _state(chance: float, met: int, right: int) -> FactState:
    if right and chance >= KNOWN_FROM:
        return FactState.KNOWN
    return FactState.MISSING if right < met and chance < MISSING_UNDER else FactState.SHAKY


def _skill(shares: list[float], chances: list[float]) -> Skill:
    reached = list(accumulate(chances))
    low, high = (shares[bisect_left(reached, part)] for part in (0.1, 0.9))
    mean = fsum(map(mul, shares, chances))
    return Skill(*(round(each, DECIMALS) for each in (mean, min(low, mean), max(high, mean))))


def _level(shares: list[float], chances: list[float]) -> tuple[Level, float]:
    """With its probability. Either end must be likelier than both other levels together."""
    secure = fsum(chances[bisect_left(shares, SECURE_FROM) :])
    needs_help = fsum(chances[: bisect_left(shares, NEEDS_HELP_UNDER)])
    if secure > 0.5:
        return Level.SECURE, secure
    if needs_help > 0.5:
        return Level.NEEDS_HELP, needs_help
    return Level.DEVELOPING, 1 - secure - needs_help


def with_turnarounds(tables: Mapping[int, KnowledgeT]) -> dict[int, KnowledgeT]:
    """7 x 8 and 8 x 7 lend each other some weight. It can change a fact's state, never a level."""

    def borrowing(table: int, times: int, fact: Fact) -> Fact:
        other = tables[times].facts.get(table) if times != table and times in tables else None
        if other is None or other.state not in (FactState.KNOWN, FactState.MISSING):
            return fact
        lent = LENT_ODDS if other.state is FactState.KNOWN else 1 / LENT_ODDS
        chance = round(lent * fact.chance / (lent * fact.chance + 1 - fact.chance), DECIMALS)
        is_blind = tables[table].trouble is Trouble.TAPS_BLINDLY
        told = (fact.typed, fact.typed_right) if is_blind else (fact.met, fact.right)
        state = _state(chance, *told) if fact.met else fact.state
        return structs.replace(fact, chance=chance, state=state)

    return {
        table: replace(known, facts={k: borrowing(table, k, f) for k, f in known.facts.items()})
        for table, known in tables.items()
    }
