"""The one times table that a child should work on now, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.facts.knowledge import FactState, Knowledge, Level
from games.facts.learner import Learner

MOST_FACTS_NAMED = 3
DAYS_RECALLED, SHARE_RECALLED = 2, 0.8
NOT_MET = Knowledge({})


class Why(StrEnum):
    NOT_MET = "not_met"
    TOO_EARLY = "too_early"  # met, but too little for a level
    DEVELOPING = "developing"
    NEEDS_HELP = "needs_help"
    ALL_SECURE = "all_secure"  # so this one is for gold, or else the least firm


@dataclass(frozen=True)
class Gap:
    """Facts that are missing in a game without times tables."""

    game: str
    topic: int
    facts: tuple[int, ...]


@dataclass(frozen=True)
class NextStep:
    game: str
    table: int
    why: Why
    facts: tuple[int, ...] = ()  # each k of the weakest k x table, in rising order
    gaps: tuple[Gap, ...] = ()  # to work on beside it; they never hold a table back
    is_for_gold: bool = False


def what_next(learner: Learner, game: str) -> NextStep:
    """The first table in the school's order that is not secure. `game` is the one that has them."""
    known = {table: learner.knows.get((game, table), NOT_MET) for table in learner.table_order}
    gaps = tuple(_gaps(learner, game))
    for table, knowledge in known.items():
        if knowledge.level is not Level.SECURE:
            return NextStep(game, table, _why(knowledge), weakest_facts(knowledge, learner), gaps)
    for table, knowledge in known.items():
        if not is_recalled(knowledge):
            facts = weakest_facts(knowledge, learner)
            return NextStep(game, table, Why.ALL_SECURE, facts, gaps, is_for_gold=True)
    table = min(known, key=lambda each: skill.mean if (skill := known[each].skill) else 1)
    return NextStep(game, table, Why.ALL_SECURE, weakest_facts(known[table], learner), gaps)


def is_recalled(knowledge: Knowledge) -> bool:
    """What gold asks of the facts. Play past the table is not known here."""
    facts = knowledge.facts.values()
    recalled = sum(fact.days_recalled >= DAYS_RECALLED for fact in facts)
    lacks_one = any(fact.state is FactState.MISSING for fact in facts)
    return recalled >= SHARE_RECALLED * len(facts) and not lacks_one


def _gaps(learner: Learner, times_table_game: str) -> Iterator[Gap]:
    for game in sorted({name for name, _ in learner.knows} - {times_table_game}):
        topic = most_played(learner.by_topic(game))
        known = learner.knows[game, topic]
        weakest = weakest_facts(known, learner)
        missing = tuple(fact for fact in weakest if known.facts[fact].state is FactState.MISSING)
        if missing and known.level is not Level.UNCLEAR:
            yield Gap(game, topic, missing)


def has_met(knowledge: Knowledge) -> bool:
    return knowledge.level is not Level.UNCLEAR or any(f.met for f in knowledge.facts.values())


def most_played(by_topic: Mapping[int, Knowledge]) -> int:
    """The topic that speaks for a game whose topics all have the same facts."""
    return max(sorted(by_topic), key=lambda t: sum(f.met for f in by_topic[t].facts.values()))


def weakest_facts(knowledge: Knowledge, learner: Learner) -> tuple[int, ...]:
    """Only those that the child has got wrong: one that is merely unproven is no weakness."""
    weak = [
        (fact.state is not FactState.MISSING, fact.chance, times)
        for times, fact in knowledge.facts.items()
        if times <= learner.times_up_to
        and fact.state in (FactState.MISSING, FactState.SHAKY)
        and fact.right < fact.met
    ]
    return tuple(sorted(times for *_, times in sorted(weak)[:MOST_FACTS_NAMED]))


def _why(knowledge: Knowledge) -> Why:
    if knowledge.level is Level.UNCLEAR:
        return Why.TOO_EARLY if has_met(knowledge) else Why.NOT_MET
    return Why.NEEDS_HELP if knowledge.level is Level.NEEDS_HELP else Why.DEVELOPING
