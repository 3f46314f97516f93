"""The grid of a plan, as plain data."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils.translation import gettext as _

from games.facts.fact import TIMES_TABLES
from games.facts.learner import USUAL_ORDER
from games.rules.options import Preset
from games.spec.drills import MIXED, Operation
from games.spec.registry import GAMES, card_games
from games.spec.what_next import table_title

WEEK, TO_FRIDAY, TO_SUNDAY = timedelta(weeks=1), timedelta(days=4), timedelta(days=6)
MOST_WEEKS = 53
# A cell holds one of these, "division/7", a game and its topic as "GAME/7", or "GAME/7/PRESET".
NEXT_TABLE, NOTHING, MIXED_RECALL, DIVISION = "next", "nothing", "mixed", "division"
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
    return f"{TIMES_TABLES}/{table}"


def topic_cells() -> dict[str, tuple[str, int]]:
    """Every cell that names a card game's topic, with that game and topic."""
    return {
        f"{name}/{topic}": (name, topic)
        for name, spec in card_games().items()
        for topic in spec.topic.allowed
    } | {cell: (TIMES_TABLES, table) for cell, (table, _preset) in preset_cells().items()}


def preset_cells() -> dict[str, tuple[int, Preset]]:
    """Every cell that asks for another way to play a times table than the usual one."""
    spec = GAMES[TIMES_TABLES]
    return {
        f"{table_cell(table)}/{preset.name}": (table, preset)
        for preset in spec.presets[1:]
        for table in spec.topic.offered_first
    }


def recall_cells() -> dict[str, tuple[Operation, int]]:
    """Every cell that sets rounds with division, with its table, or MIXED for those met."""
    return {
        MIXED_RECALL: (Operation.BOTH, MIXED),
        DIVISION: (Operation.DIVISION, MIXED),
        **{f"{DIVISION}/{table}": (Operation.DIVISION, table) for table in sorted(USUAL_ORDER)},
    }


def cell_titles() -> dict[str, str]:
    """Of all that a cell can hold."""
    titles = {NEXT_TABLE: _("Their next table")}
    for cell, (game, topic) in topic_cells().items():
        titles[cell] = table_title(topic) if game == TIMES_TABLES else GAMES[game].title_for(topic)
    for cell, (_table, preset) in preset_cells().items():
        titles[cell] = GAMES[TIMES_TABLES].with_way(titles[cell], preset.options)
    titles |= {MIXED_RECALL: _("Mixed × and ÷"), DIVISION: _("Mixed division")}
    for cell, (_operation, table) in recall_cells().items():
        titles.setdefault(cell, _("Dividing by %(table)s") % {"table": table})
    return titles | {NOTHING: _("No homework")}
