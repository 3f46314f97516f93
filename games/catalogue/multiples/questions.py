"""What to ask a child about their jump, and what their screen needs to teach them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from msgspec import Struct

from games.catalogue.multiples.cards import jumped
from games.catalogue.multiples.events import Form
from games.facts.bridges import bridge_to
from games.facts.choosing import chances_now
from games.facts.fact import USUAL_TABLE_SIZE, Fact
from games.facts.knowledge import FactState, Knowledge, Level, Mastery, Recall
from games.facts.learner import Learner
from games.rules.fields import Json

# The product lies between the two totals on the table, so a shorter jump would give it away.
SHORTEST_JUMP_FOR_PRODUCT = 6
MISSES_BEFORE_HOPS = 2
NEED_IF_DUE = NEED_IF_WORKED_OUT = 0.2  # beside the chance that the child lacks the fact


class Jump(Struct, frozen=True, array_like=True):
    total: int  # before the card
    card: int


def knows_the_table(known: Knowledge) -> bool:
    return known.level is Level.SECURE and not known.count(FactState.MISSING)


def teaching_notes(learner: Learner, multiple: int, *, has_big_totals: bool) -> Json:
    facts = learner.facts_of(multiple)
    return {
        "bridges": {str(times): bridge_to(multiple, times, facts).start for times in facts},
        "states": {str(times): fact.state.value for times, fact in facts.items()},
        "up_to": len(facts),
        "beyond": has_big_totals and knows_the_table(learner.record.table(multiple)),
    }


def may_ask(times: int, notes: Json | None) -> bool:
    """By a child's `teaching_notes`."""
    return bool(notes["beyond"] or times <= notes["up_to"]) if notes else times <= USUAL_TABLE_SIZE


@dataclass(frozen=True)
class Chooser:
    """For one child, at one moment of a game."""

    multiple: int
    learner: Learner
    history: Sequence[tuple[int, bool]]  # this game's facts, and whether the child knew each
    wraps_after: int | None
    has_big_totals: bool
    wants_division: bool

    def question(self, jump: Jump, rng: Random) -> Json | None:
        """None if all that the card jumped is past what this child may be asked."""
        products = jumped(jump.total, jump.card, self.multiple)
        passed = [each // self.multiple for each in products if each <= (self.wraps_after or each)]
        if in_table := [times for times in passed if times in self._facts]:
            times = max(in_table, key=lambda times: (self._is_in_reach(times), self._need(times)))
            form = self._form(times, jump, rng)
        elif self.has_big_totals and self._knows_the_table:
            times, form = passed[0], Form.DIVISION if self.wants_division else Form.TIMES
        else:
            return None
        asked: Json = {"product": times * self.multiple, "form": form.value}
        asked |= {"total": jump.total, "card": jump.card}
        return asked | {"practice": True} if form is Form.HOPS else asked

    @cached_property
    def _facts(self) -> dict[int, Mastery]:
        return self.learner.facts_of(self.multiple)

    @cached_property
    def _knows_the_table(self) -> bool:
        return knows_the_table(self.learner.record.table(self.multiple))

    def _is_in_reach(self, times: int) -> bool:
        """For a child who is kept to a few facts at a time, most are not."""
        return self.learner.allows(Fact(times, self.multiple))

    def _need(self, times: int) -> float:
        fact = self._facts[times]
        need = 1 - chances_now(self._facts, self.history)[times]
        if any(met == times for met, _ in self.history):
            return need
        is_due, is_slow = fact.is_due(self.learner.today), fact.recall is Recall.WORKED_OUT
        return need + NEED_IF_DUE * is_due + NEED_IF_WORKED_OUT * is_slow

    def _form(self, times: int, jump: Jump, rng: Random) -> Form:
        fact = self._facts[times]
        if self._needs_hops(times) or not self._is_in_reach(times):
            return Form.HOPS
        if self.wants_division:
            return Form.DIVISION
        forms = [Form.TIMES]
        if fact.state is FactState.KNOWN and jump.card >= SHORTEST_JUMP_FOR_PRODUCT:
            forms.append(Form.PRODUCT)
        if fact.recall is Recall.BY_HEART and self._knows_the_table:
            forms.append(Form.DIVISION)
        return rng.choice(forms)

    def _needs_hops(self, times: int) -> bool:
        """A missing fact that is due is first asked without them, or it could never count."""
        fact, misses = self._facts[times], self.history.count((times, False))
        if fact.state is FactState.MISSING and (misses or not fact.is_due(self.learner.today)):
            return True
        latest = [knew for _, knew in self.history[-MISSES_BEFORE_HOPS:]]
        is_losing_heart = latest == [False] * MISSES_BEFORE_HOPS
        return misses >= MISSES_BEFORE_HOPS or (
            is_losing_heart and fact.state is not FactState.KNOWN
        )
