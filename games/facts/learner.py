from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from games.facts.knowledge import Knowledge


@dataclass(frozen=True)
class Learner:
    """All that a game may know of a child when it chooses their questions."""

    today: date = date.min
    times_up_to: int = 10  # the school's tables end at this many times
    knows: Mapping[tuple[str, int], Knowledge] = field(default_factory=dict)  # by game and topic
    table_order: Sequence[int] = (2, 10, 5, 3, 4, 6, 9, 8, 7, 11, 12)  # as the school teaches them

    def by_topic(self, game: str) -> dict[int, Knowledge]:
        return {topic: known for (name, topic), known in self.knows.items() if name == game}
