"""Which questions a child gets. They are drawn once, as the round starts, and stored with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import cycle, islice
from random import Random

from games.catalogue.rounds import checks
from games.catalogue.rounds.introductions import MOST_GROUPS, introduction, is_beginner
from games.catalogue.rounds.options import RoundOptions
from games.catalogue.rounds.questions import PLAIN_FORMS, Form, Help, Picture, Question
from games.facts.bridges import bridge_to
from games.facts.fact import Fact, facts_of, once_each
from games.facts.knowledge import FactState, Mastery, Recall
from games.facts.learner import Learner
from games.facts.what_next import what_next
from games.spec.drills import Operation, Purpose

QUESTIONS = 12  # about a minute's worth
EXPECTED_MISSES = 3  # among them, so that about three in four go right
ASKED_TWICE = 3  # the hardest facts come again in another form
MOST_RETURNING = 3  # known facts that are due, ahead of those that are still to be found out
NO_THOUGHT = (1, 10)  # times. One of each shows how quickly the child types.
HELP = {FactState.KNOWN: Help.START, FactState.SHAKY: Help.WORDS}
PROBES_A_TABLE, TELLING_TIMES = 4, range(3, 10)  # in a placement


def plan(options: RoundOptions, learner: Learner, rng: Random) -> list[Question]:
    planner, given = Planner(options, learner, rng), once_each(options.given)
    with_their_few = once_each([*learner.keep_to(given), *learner.few])
    match Purpose(options.purpose):
        case Purpose.PLACEMENT:
            return planner.placement()
        case Purpose.INTRODUCTION:
            return introduction(
                options.times_table, learner, PLAIN_FORMS[Operation(options.operation)]
            )
        case Purpose.CLOSING:
            return planner.plainly(planner.shuffled(with_their_few[: len(given)]))
        case Purpose.FIX:
            return planner.fixing(learner.keep_to(given))
        case Purpose.PRACTICE:
            return planner.practice(with_their_few)
        case Purpose.ENGLAND_CHECK:
            return checks.england_questions(rng)
        case Purpose.OWN_CHECK:
            return checks.own_questions(options, learner.times_up_to, rng)


@dataclass(frozen=True)
class Planner:
    options: RoundOptions
    learner: Learner
    rng: Random

    def placement(self) -> list[Question]:
        """Only the school's own tables, since a miss comes back day after day."""
        taught = self.learner.table_order
        tables = [each for each in taught if each <= self.learner.times_up_to] or taught
        probes: list[Fact] = []
        for table in reversed(tables):  # the hardest choose first among the facts that they share
            telling = self.shuffled(Fact(times, table) for times in TELLING_TIMES)
            every = [*probes, *telling, *facts_of(table, self.learner.times_up_to)]
            probes = once_each(every)[: len(probes) + PROBES_A_TABLE]
        return self.plainly(reversed(probes))

    def fixing(self, missed: Sequence[Fact]) -> list[Question]:
        """Each as it is usually asked, and then as the card table asks it."""
        if len(missed) > ASKED_TWICE or self._divides:
            return self.plainly(missed)
        products = [self._ask(fact, Form.PRODUCT) for fact in missed]
        return products + [self._ask(f, self._second_form(Form.PRODUCT)) for f in missed]

    def practice(self, given: Sequence[Fact]) -> list[Question]:
        every = once_each([*given, *self.shuffled(self._in_reach(given))])
        needed = self.shuffled(given or self._needed(every))
        to_learn = given or [fact for fact in needed if not self.learner.has_learnt(fact)]
        again = sorted(to_learn, key=lambda fact: self._mastery(fact).chance)[:ASKED_TWICE]
        again.sort(key=needed.index)  # as far as can be from their first time

        others = sorted((fact for fact in every if fact not in needed), key=self._restfulness)
        quick = [*{fact.times: fact for fact in others[::-1] if fact.times in NO_THOUGHT}.values()]
        restful = once_each([*quick, *(f for f in others if not self._mastery(f).is_weak)])
        wanted = max(QUESTIONS - len(needed) - len(again), len(quick))
        easy = list(islice(cycle(restful or every), wanted))
        if self._knows_little:  # a shorter round, and not one that is filled up with misses
            easy = [fact for fact in restful if self.learner.has_learnt(fact)][:wanted]
        order = _spread(easy, needed)

        first = self.plainly(order) if self._divides else [*map(self._first_question, order)]
        forms = {question.fact: question.form for question in first}
        return first + [self._ask(fact, self._second_form(forms[fact])) for fact in again]

    def plainly(self, facts: Iterable[Fact]) -> list[Question]:
        return [self._ask(fact, form) for fact, form in zip(facts, cycle(self._plain_forms))]

    def shuffled(self, facts: Iterable[Fact]) -> list[Fact]:
        listed = list(facts)
        return self.rng.sample(listed, len(listed))

    def _ask(self, fact: Fact, form: Form) -> Question:
        start = bridge_to(fact.table, fact.times, self.learner.facts_of(fact.table)).start
        help_ = HELP.get(self._mastery(fact).state, Help.LINE)
        is_pictured = form is Form.PRODUCT and fact.times <= MOST_GROUPS and self._is_beginner
        picture = Picture.GROUPS if is_pictured else Picture.NONE
        return Question(*fact, form.value, start, help_.value, picture=picture.value)

    def _in_reach(self, given: Sequence[Fact]) -> list[Fact]:
        """The facts of the tables that were chosen, or else of those that the child has met."""
        record, taught, due = self.learner.record, self.learner.table_order, []
        if self.learner.few:
            begun_first = sorted(taught, key=lambda table: not record.table(table).is_begun)
            return [fact for fact, _ in record.facts(begun_first) if self.learner.has_learnt(fact)]
        tables = {fact.table for fact in given} or set(self.options.chosen_tables)
        if not tables:
            begun = {table for table, known in record.tables.items() if known.is_begun}
            secure = set(record.seem_secure).intersection(taught)
            tables = begun | secure or {what_next(self.learner).table}
            # England's check goes past a table that ends at 10 x, and is no reason to teach that.
            due = [f for f, _ in record.facts(taught) if f.table in taught and self._is_due(f)]
        whole = [f for table in sorted(tables) for f in facts_of(table, self.learner.times_up_to)]
        within = {fact.either_way for fact in whole}
        return whole + [fact for fact in due if fact.either_way not in within]

    def _needed(self, every: Sequence[Fact]) -> list[Fact]:
        """Those that the child lacks come first, while most of the round stays winnable."""
        ranked = sorted(every, key=self._urgency)
        weak = [fact for fact in ranked if self._mastery(fact).is_weak]
        unproven = [
            fact for fact in ranked if fact not in weak and not self.learner.has_learnt(fact)
        ]
        winnable, misses = [], 0.0
        for fact in [*weak, *unproven]:
            misses += 1 - self._mastery(fact).chance
            if misses <= EXPECTED_MISSES:
                winnable.append(fact)
        returning = [
            fact for fact in ranked if self.learner.has_learnt(fact) and self._is_due(fact)
        ]
        needed = [*winnable[: len(weak)], *returning[:MOST_RETURNING], *winnable[len(weak) :]]
        return needed[: QUESTIONS - ASKED_TWICE - len(NO_THOUGHT)]

    def _urgency(self, fact: Fact) -> tuple[bool, bool, date]:
        known = self._mastery(fact)
        is_missing = known.state is FactState.MISSING
        return not self._is_due(fact), not is_missing, known.due_on or date.max

    def _restfulness(self, fact: Fact) -> tuple[bool, bool, bool, float]:
        """Known facts first, and of those the ones that gain most from being asked."""
        known = self._mastery(fact)
        if known.state is not FactState.KNOWN:
            return True, True, True, -known.chance
        return False, not self._is_due(fact), known.recall is Recall.BY_HEART, known.days_recalled

    def _first_question(self, fact: Fact) -> Question:
        """A fact that is slow or meant to be quick stays plain, so that its times compare."""
        known = self._mastery(fact)
        is_firm = known.state in HELP and known.recall is not Recall.WORKED_OUT
        may_turn = is_firm and fact.times not in NO_THOUGHT and not self._knows_little
        is_turned = may_turn and self.rng.random() < 0.4
        return self._ask(fact, Form.TIMES if is_turned else Form.PRODUCT)

    def _second_form(self, first: str) -> Form:
        if self._divides:
            return self._plain_forms[-1 if first == Form.PRODUCT else 0]
        return Form.TIMES if first == Form.PRODUCT and not self._knows_little else Form.PRODUCT

    @cached_property
    def _knows_little(self) -> bool:
        """Kept to a few facts, or trying and with nothing known so far."""
        count = self.learner.record.count
        is_lost = count(FactState.MISSING) > 0 and count(FactState.KNOWN) == 0
        return bool(self.learner.few) or (is_lost and not what_next(self.learner).taps_blindly)

    @cached_property
    def _is_beginner(self) -> bool:
        return is_beginner(self.learner)

    @cached_property
    def _plain_forms(self) -> Sequence[Form]:
        return PLAIN_FORMS[Operation(self.options.operation)]

    @property
    def _divides(self) -> bool:
        return Form.DIVISION in self._plain_forms

    def _mastery(self, fact: Fact) -> Mastery:
        return self.learner.record.of(fact)

    def _is_due(self, fact: Fact) -> bool:
        return self._mastery(fact).is_due(self.learner.today)


def _spread(easy: Sequence[Fact], hard: Sequence[Fact]) -> list[Fact]:
    """Evenly mixed, beginning with an easy one."""
    placed = [(index / len(easy), fact) for index, fact in enumerate(easy)]
    placed += [((index + 0.2) / len(hard), fact) for index, fact in enumerate(hard)]
    return [fact for _, fact in sorted(placed, key=lambda each: each[0])]
