"""The grid of a plan, as plain data."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils.translation import gettext as _

from games.spec.registry import GAMES, card_games, times_table_game
from games.spec.what_next import table_title

WEEK = timedelta(weeks=1)
MOST_WEEKS = 53
# A cell holds one of these two, or a game and its topic as "GAME/7".
NEXT_TABLE, NOTHING = "next", "nothing"
UNGROUPED = "ungrouped"  # in place of a group's id


@dataclass(frozen=True)
class Week:
    holiday: bool = False
    work: dict[str, str] = field(default_factory=dict)  # by group id

    def cell(self, group_id: str) -> str:
        """A column that the week does not name gets the next table, unless all are off."""
        is_empty = set(self.work.values()) == {NOTHING}
        return self.work.get(group_id, NOTHING if is_empty else NEXT_TABLE)

    def work_for(self, group_id: str) -> str:
        return NOTHING if self.holiday else self.cell(group_id)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def table_cell(table: int) -> str:
    return f"{times_table_game().name}/{table}"


def topic_cells() -> dict[str, tuple[str, int]]:
    """Every cell that names its work, with that game and topic."""
    return {
        f"{name}/{topic}": (name, topic)
        for name, spec in card_games().items()
        for topic in spec.topic.allowed
    }


def cell_title(cell: str) -> str:
    if cell in (NEXT_TABLE, NOTHING):
        return _("Their next table") if cell == NEXT_TABLE else _("No homework")
    game, topic = cell.split("/")
    is_table = GAMES[game] is times_table_game()
    return table_title(int(topic)) if is_table else GAMES[game].title_for(int(topic))
