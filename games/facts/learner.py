from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from games.facts.fact import USUAL_TABLE_SIZE, Fact, facts_of
from games.facts.knowledge import FactRecord, FactState, Knowledge, Mastery

USUAL_ORDER = (2, 10, 5, 3, 4, 6, 9, 8, 7, 11, 12)


@dataclass(frozen=True)
class Learner:
    """All that a game may know of a child when it chooses their questions."""

    today: date = date.min
    times_up_to: int = USUAL_TABLE_SIZE  # the school's tables end at this many times
    record: FactRecord = FactRecord()  # noqa: RUF009 (it is frozen)
    table_order: Sequence[int] = USUAL_ORDER  # as the school teaches them
    aids: Sequence[str] = ()  # filled in as they sit down at a table
    few: tuple[Fact, ...] = ()  # the facts to learn now, if they are kept to a few at a time

    def knows(self, game: str, topic: int) -> Knowledge:
        return self.record.on(game, topic)

    def facts_of(self, table: int) -> dict[int, Mastery]:
        """The school's whole table, also where the child has met none of it."""
        return {fact.times: self.record.of(fact) for fact in facts_of(table, self.times_up_to)}

    def has_learnt(self, fact: Fact) -> bool:
        return self.record.of(fact).state is FactState.KNOWN

    def allows(self, fact: Fact) -> bool:
        """A child who is kept to a few facts is asked only those, and the ones that they know."""
        few = {each.either_way for each in self.few}
        return not few or fact.either_way in few or self.has_learnt(fact)

    def keep_to(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those that are allowed, or else the child's own few."""
        return [*filter(self.allows, facts)] or [*self.few]
