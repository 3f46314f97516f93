"""The one times table that a child should work on now, why, and with which facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from games.facts.fact import Fact
from games.facts.knowledge import FactRecord, FactState, Knowledge, Level, Mastery, Recall, Trouble
from games.facts.learner import Learner

MOST_FACTS_NAMED = 3
LATELY = timedelta(days=14)
STUCK_AFTER_DAYS = 30  # on which a weak table has come up


class Why(StrEnum):
    NOT_MET = "not_met"
    TOO_EARLY = "too_early"  # met, but too little for a level
    DEVELOPING = "developing"
    NEEDS_HELP = "needs_help"
    FEW_AT_A_TIME = "few_at_a_time"  # whatever its level
    # The others are for a child who has no weak table.
    TO_CONFIRM = "to_confirm"  # it seems secure, but they have hardly worked on it
    BY_HEART = "by_heart"
    KEEP_BY_HEART = "keep_by_heart"

    @property
    def is_weakness(self) -> bool:
        return self in (Why.TOO_EARLY, Why.DEVELOPING, Why.NEEDS_HELP, Why.FEW_AT_A_TIME)


@dataclass(frozen=True)
class Gap:
    """Facts that are missing in a game without times tables."""

    game: str
    facts: tuple[int, ...]


@dataclass(frozen=True)
class NextStep:
    table: int
    why: Why
    facts: tuple[Fact, ...] = ()  # to practise, from any table. Those that are lacking come first.
    gaps: tuple[Gap, ...] = ()  # to work on beside it; they never hold a table back
    begins_with_introduction: bool = False
    taps_blindly: bool = False  # so the facts are not the main trouble


def what_next(learner: Learner) -> NextStep:
    record = learner.record
    if learner.few:  # the newest, so that one stubborn fact does not hold the child on its table
        table, why = learner.few[-1].table, Why.FEW_AT_A_TIME
    else:
        table, why = _next_table(record, learner.table_order)
    gaps = (
        Gap(game, facts)
        for game, known in record.games.items()
        if known.level is not Level.UNCLEAR and (facts := weakest_facts(known, only_missing=True))
    )
    return NextStep(
        table,
        why,
        learner.few or facts_to_practise(record, [table, *learner.table_order]),
        tuple(gaps),
        begins_with_introduction=needs_introduction(record, table),
        taps_blindly=_taps_blindly(record, table),
    )


def _taps_blindly(record: FactRecord, next_table: int) -> bool:
    """Lately, or on the next table. One that was left long ago does not follow the child about."""
    days = {table: known.worked_on or date.min for table, known in record.tables.items()}
    return any(
        table == next_table or max(days.values()) - days[table] <= LATELY
        for table, known in record.tables.items()
        if known.trouble is Trouble.TAPS_BLINDLY
    )


def needs_introduction(record: FactRecord, table: int) -> bool:
    """Not if the child has shown elsewhere, as in a placement, that they know it."""
    known = record.table(table)
    return not known.is_begun and known.level is not Level.SECURE and not known.is_all_known


def _next_table(record: FactRecord, order: Sequence[int]) -> tuple[int, Why]:
    """The first that is not secure.

    One that was passed over waits for a table that has shown itself weak, unless it seems weak
    itself, or the work on that table is getting nowhere.
    """
    tables = {table: record.table(table) for table in order}
    with_a_level = [
        n for n, known in enumerate(tables.values()) if known.level is not Level.UNCLEAR
    ]
    passed_over = order[: max(with_a_level, default=0)]
    has_weak = any(
        known.level in (Level.DEVELOPING, Level.NEEDS_HELP) and known.level_days < STUCK_AFTER_DAYS
        for known in tables.values()
    )
    let_be = record.seem_secure + record.seem_developing if has_weak else ()
    for table, known in tables.items():
        if known.level is Level.UNCLEAR:
            if table not in passed_over or table not in let_be:
                return table, Why.TOO_EARLY if known.is_begun else Why.NOT_MET
        elif known.level is not Level.SECURE:
            return table, Why.NEEDS_HELP if known.level is Level.NEEDS_HELP else Why.DEVELOPING
    table, why = _with_no_weak_table(tables)
    if tables[table].is_on_paper and not (tables[table].sure or tables[table].by_heart):
        return _in_turn(tables)
    return table, why


def _with_no_weak_table(tables: Mapping[int, Knowledge]) -> tuple[int, Why]:
    least_firm_first = sorted(tables, key=lambda table: _skill(tables[table]))
    for why, candidates in (
        (
            Why.BY_HEART,
            [n for n, known in tables.items() if known.by_heart is False and known.sure],
        ),
        (Why.TO_CONFIRM, [n for n in least_firm_first if _is_unconfirmed(tables[n])]),
        (Why.BY_HEART, [n for n, known in tables.items() if not known.by_heart]),
    ):
        if candidates:
            return candidates[0], why
    # Last of all the 2s, which hold no challenge for a child who has finished.
    return min(least_firm_first, key=lambda table: table == 2), Why.KEEP_BY_HEART


def _in_turn(tables: Mapping[int, Knowledge]) -> tuple[int, Why]:
    """Paper can neither confirm a table nor time it, and would keep a child on one for ever."""
    waiting = [table for table, known in tables.items() if not known.by_heart]
    table = min(waiting, key=lambda n: (tables[n].worked_on or date.min, _skill(tables[n])))
    return table, Why.TO_CONFIRM if _is_unconfirmed(tables[table]) else Why.BY_HEART


def _skill(known: Knowledge) -> float:
    return known.skill.mean if known.skill else 1


def _is_unconfirmed(known: Knowledge) -> bool:
    return not known.sure and not known.is_all_known


def facts_to_practise(record: FactRecord, tables: Sequence[int]) -> tuple[Fact, ...]:
    """Missing, then shaky, then worked out; each kind from the first of these tables first."""
    first = set(tables[:1])
    tables = sorted(tables, key=lambda table: not record.table(table).is_begun)  # as they met it
    ranks = {table: rank for rank, table in enumerate(dict.fromkeys([*tables, *record.tables]))}
    wanting = [
        (_need(known), (first.isdisjoint(fact), ranks[fact.table]), known.chance, fact)
        for fact, known in record.facts(tables)
        if known.is_weak or known.recall is Recall.WORKED_OUT
    ]
    chosen = sorted(wanting)[:MOST_FACTS_NAMED]
    return tuple(fact for *_, fact in sorted(chosen, key=lambda each: (*each[:2], each[3])))


def weakest_facts(knowledge: Knowledge, *, only_missing: bool = False) -> tuple[int, ...]:
    """Within one table, in rising order."""
    weak = [
        (_need(fact), fact.chance, number)
        for number, fact in knowledge.facts.items()
        if (fact.state is FactState.MISSING if only_missing else fact.is_weak)
    ]
    return tuple(sorted(number for *_, number in sorted(weak)[:MOST_FACTS_NAMED]))


def _need(known: Mastery) -> int:
    return (FactState.MISSING, FactState.SHAKY, FactState.KNOWN).index(known.state)
