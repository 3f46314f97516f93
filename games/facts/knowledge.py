"""What a child knows of one table: a state for each fact, a skill and a level."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from itertools import accumulate
from math import fsum
from typing import TypeVar

from games.facts.observations import Dodge, Observation, Recall
from games.facts.spacing import due_on

# The prior odds of knowing 1 x N to 12 x N, against a fact of middling difficulty.
TIMES_TABLE_EASE = (5, 3, 1.5, 1.2, 2.5, 0.6, 0.45, 0.45, 0.65, 4, 1.2, 0.45)
USUAL_TABLE_SIZE = 10
SECURE_FROM, NEEDS_HELP_UNDER = 0.85, 0.65
SURE_FROM = 0.8
KNOWN_FROM, MISSING_UNDER = 0.85, 0.5
# A level needs about three games with quick checks. A card chosen says less than a question.
FEWEST_QUESTIONS, WORTH_OF_A_DODGE = 8, 0.4
RECENT_GAMES = 30  # older ones would hardly count, and the work for a game must not grow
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


@dataclass(frozen=True)
class Occasion:
    """One game's evidence on one table."""

    day: date
    observations: Sequence[Observation]


@dataclass(frozen=True)
class Fact:
    public = ("state", "met", "right")

    state: FactState
    chance: float  # that the child knows it
    met: int = 0
    right: int = 0
    typed: int = 0  # of `met`, by recalling it; the others by recognising it
    typed_right: int = 0
    days_recalled: int = 0  # separate days with a right typed answer
    due_on: date | None = None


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


def estimate(ease: Sequence[float], occasions: Sequence[Occasion]) -> Knowledge:
    """`ease` has an entry for each fact of the table. Occasions come oldest first."""
    from games.facts.posterior import Posterior  # a web process need not load numpy

    recent = [each for each in occasions if each.observations][-RECENT_GAMES:]
    if not recent:
        return Knowledge(unseen_facts(ease))
    posterior = Posterior(tuple(ease), [each.observations for each in recent])
    is_blind = posterior.blind >= SURE_FROM
    histories: dict[int, list[tuple[date, bool, bool]]] = {n + 1: [] for n in range(len(ease))}
    questions = 0.0
    for occasion in recent:
        for seen in occasion.observations:
            questions += WORTH_OF_A_DODGE if isinstance(seen, Dodge) else 1
            for fact, right in seen.outcomes.items():
                histories[fact].append((occasion.day, right, isinstance(seen, Recall)))
    facts = {
        fact: _fact(history, chance, is_blind=is_blind)
        for (fact, history), chance in zip(histories.items(), posterior.known, strict=True)
    }
    skills = posterior.skills
    if questions < FEWEST_QUESTIONS:
        return Knowledge(facts, _skill(skills))
    level, chance = _level(skills)
    trouble = None
    if is_blind:
        trouble = Trouble.TAPS_BLINDLY
    elif any(fact.state is FactState.MISSING for fact in facts.values()):
        trouble = Trouble.LACKS_FACTS
    elif posterior.misadding >= OFTEN_MISADDING:
        trouble = Trouble.SLIPS_IN_ADDING
    return Knowledge(facts, _skill(skills), level, chance >= SURE_FROM, trouble)


def unseen_facts(ease: Sequence[float]) -> dict[int, Fact]:
    chances = (round(odds / (1 + odds), DECIMALS) for odds in ease)
    return {fact: Fact(FactState.UNSEEN, chance) for fact, chance in enumerate(chances, start=1)}


def _fact(history: list[tuple[date, bool, bool]], chance: float, *, is_blind: bool) -> Fact:
    typed = [(day, right) for day, right, was_typed in history if was_typed]
    counted = Fact(
        FactState.UNSEEN,
        round(chance, DECIMALS),
        met=len(history),
        right=sum(right for _, right, _ in history),
        typed=len(typed),
        typed_right=sum(right for _, right in typed),
        days_recalled=len({day for day, right in typed if right}),
        due_on=due_on((day, right) for day, right, _ in history),
    )
    return _with_state(counted, is_blind=is_blind)


def _with_state(fact: Fact, *, is_blind: bool) -> Fact:
    if not fact.met:
        return fact
    # Blind taps show neither that a fact is known nor that it is not. Typed answers do.
    met, right = (fact.typed, fact.typed_right) if is_blind else (fact.met, fact.right)
    state = FactState.SHAKY
    if right and fact.chance >= KNOWN_FROM:
        state = FactState.KNOWN
    elif right < met and fact.chance < MISSING_UNDER:
        state = FactState.MISSING
    return replace(fact, state=state)


def _skill(skills: list[tuple[float, float]]) -> Skill:
    reached = list(accumulate(chance for _, chance in skills))
    low, high = (skills[bisect_left(reached, share)][0] for share in (0.1, 0.9))
    mean = fsum(skill * chance for skill, chance in skills)
    return Skill(*(round(each, DECIMALS) for each in (mean, min(low, mean), max(high, mean))))


def _level(skills: list[tuple[float, float]]) -> tuple[Level, float]:
    """With its probability. Either end must be likelier than both other levels together."""
    secure = fsum(chance for skill, chance in skills if skill >= SECURE_FROM)
    needs_help = fsum(chance for skill, chance in skills if skill < NEEDS_HELP_UNDER)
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
        return _with_state(replace(fact, chance=chance), is_blind=is_blind)

    return {
        table: replace(known, facts={k: borrowing(table, k, f) for k, f in known.facts.items()})
        for table, known in tables.items()
    }
