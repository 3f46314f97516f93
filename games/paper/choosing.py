"""The questions on one child's sheet, and the facts to which it shows the way."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple, Self

from games.assignments.actions import fits_on_paper
from games.assignments.sheets import Question
from games.facts.fact import TIMES_TABLES, Fact, facts_of, once_each
from games.facts.knowledge import FactState, Mastery
from games.facts.learner import Learner
from games.facts.occasions import OWN_FACTS
from games.facts.what_next import MOST_FACTS_NAMED, needs_introduction, what_next
from games.progress.fact_maps import needs_practice
from games.rules.fields import Raw
from games.spec.drills import MIXED, Operation
from games.spec.registry import GAMES
from games.spec.teachers import BLANK, Sum

QUESTIONS = 20
MOST_FROM_OTHER_TABLES = 6


class Focus(NamedTuple):
    """What a sheet is to be on."""

    game: str  # the times tables, or a game with facts of its own
    topic: int
    operation: Operation = Operation.MULTIPLICATION
    facts: Sequence[Fact] = ()  # that the teacher chose
    tables: Sequence[int] = ()  # to mix

    @classmethod
    def of_work(cls, game: str, options: Raw) -> Self:
        spec = GAMES[game]
        read = spec.rules.options_type.read(options)
        if not spec.drill:
            return cls(game, read.topic)
        chosen = vars(read)
        facts = [Fact(*fact[:2]) for fact in chosen.get("facts", ())]
        operation = Operation(chosen.get("operation", Operation.MULTIPLICATION))
        return cls(TIMES_TABLES, read.topic, operation, facts, chosen.get("tables", ()))

    @classmethod
    def of_next_step(cls, learner: Learner) -> Self:
        return cls(TIMES_TABLES, what_next(learner).table)


class Chosen(NamedTuple):
    game: str
    topic: int
    questions: list[Question]  # in the order of need
    is_introduction: bool = False


def choose(focus: Focus, learner: Learner, just_shown: Collection[Fact], rng: Random) -> Chosen:
    """Facts that were `just_shown` and went right are now asked without their way."""
    if focus.game == TIMES_TABLES:
        return _on_tables(focus, learner, {fact.either_way for fact in just_shown}, rng)
    if fits_on_paper(focus.game, {}):
        return _on_own_facts(focus, learner, just_shown)
    return choose(Focus.of_next_step(learner), learner, just_shown, rng)


def _on_tables(focus: Focus, learner: Learner, just_shown: set[Fact], rng: Random) -> Chosen:
    record, step = learner.record, what_next(learner)
    begun = [table for table in learner.table_order if not needs_introduction(record, table)]
    tables = [focus.topic] if focus.topic != MIXED else focus.tables or begun or [step.table]
    topic = tables[0] if len(tables) == 1 else MIXED
    own = [fact for table in tables for fact in facts_of(table, learner.times_up_to)]
    if topic and needs_introduction(record, topic) and not (focus.facts or learner.few):
        forms = [_questions(fact, Operation.MULTIPLICATION, True)[:2] for fact in own]
        return Chosen(TIMES_TABLES, topic, _in_turns(forms), is_introduction=True)

    def need(fact: Fact) -> tuple[bool, ...]:
        known = record.of(fact)
        is_named = fact.either_way in {each.either_way for each in step.facts}
        return not is_named, not needs_practice(known), not known.is_due(learner.today), 1 in fact

    elsewhere = [
        fact
        for fact, known in record.facts([*tables, *begun])
        if fact.table in begun and fact not in own
        if needs_practice(known) or known.is_due(learner.today)
    ]
    rng.shuffle(own)
    wanted = sorted([*own, *sorted(elsewhere, key=need)[:MOST_FROM_OTHER_TABLES]], key=need)
    facts = once_each([*focus.facts, *learner.few, *learner.keep_to(wanted)])[:QUESTIONS]
    hard = [fact for fact in facts if needs_practice(record.of(fact))] or sorted(
        (fact for fact in facts if _is_in_doubt(fact, record.of(fact))), key=lambda f: f.ease
    )
    shown = focus.facts or [fact for fact in hard if fact.either_way not in just_shown]
    shown = shown[:MOST_FACTS_NAMED]
    forms = []
    for fact in once_each([*shown, *facts]):
        operation = focus.operation if fact in (*own, *focus.facts) else Operation.MULTIPLICATION
        if operation is Operation.BOTH:  # of one fact, either would give the other's answer away
            operation = (Operation.MULTIPLICATION, Operation.DIVISION)[len(forms) % 2]
        forms.append(_questions(fact, operation, fact in shown))
    return Chosen(TIMES_TABLES, topic, _in_turns(forms))


def _is_in_doubt(fact: Fact, known: Mastery) -> bool:
    """A hard one that the child has never got right."""
    return known.state is not FactState.KNOWN and not known.right and fact.ease < 1


def _questions(fact: Fact, operation: Operation, is_shown: bool) -> list[Question]:
    sums = dict.fromkeys(_forms(fact, operation, is_shown))  # a square is the same turned round
    return [Question(*each, *fact, is_shown) for each in sums]


def _forms(fact: Fact, operation: Operation, is_shown: bool) -> Iterator[Sum]:
    """No form holds the answer to another, unless the sheet shows the fact anyway."""
    times, table = fact
    missing_factor = Sum(f"{BLANK} × {table} = {fact.product}", times)
    if operation is Operation.DIVISION:
        yield Sum(f"{fact.product} ÷ {table} = {BLANK}", times)
        yield missing_factor
        giveaway = Sum(f"{fact.product} ÷ {times} = {BLANK}", table)
    else:
        yield Sum(f"{times} × {table} = {BLANK}", fact.product)
        yield Sum(f"{table} × {times} = {BLANK}", fact.product)
        giveaway = missing_factor
    if is_shown and 1 not in fact:
        yield giveaway


def _in_turns(forms: Sequence[Sequence[Question]]) -> list[Question]:
    """Each fact once, and then in its other forms while there is room."""
    return [each for each in chain(*zip_longest(*forms)) if each][:QUESTIONS]


def _on_own_facts(focus: Focus, learner: Learner, just_shown: Collection[Fact]) -> Chosen:
    spec, known = GAMES[focus.game], learner.knows(focus.game, focus.topic).facts
    assert spec.for_teachers.facts
    assert spec.for_teachers.facts.sums
    facts = [Fact(number, OWN_FACTS) for number in range(1, len(spec.metrics.own_facts) + 1)]
    hard = [f for f in facts if needs_practice(known.get(f.times)) and f not in just_shown]
    shown = (focus.facts or hard)[:MOST_FACTS_NAMED]
    forms = [
        [Question(*each, *fact, fact in shown) for each in spec.for_teachers.facts.sums(fact.times)]
        for fact in dict.fromkeys([*shown, *facts])
    ]
    return Chosen(focus.game, focus.topic, _in_turns(forms))
