"""A fact round that a child starts for themselves."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import Pupil
from games.play import tables
from games.play.loaded_table import LoadedTable
from games.play.models import Setting
from games.play.table_state import TableState, announce
from games.rules.given_facts import GivenFact
from games.spec.drills import MIXED, Purpose
from games.spec.registry import fact_round, round_options


@transaction.atomic
def start_round(
    pupil: Pupil, purpose: Purpose, table: int = MIXED, facts: Sequence[GivenFact] = ()
) -> TableState:
    """The same round under way is resumed, and any other gives way. Raises Unreadable."""
    game, options = fact_round().name, round_options(purpose, table, facts)
    Pupil.objects.select_for_update().get(id=pupil.id)
    for under_way in tables.practice_tables(pupil).filter(game=game):
        if under_way.options == options:
            return TableState.of(LoadedTable.read(under_way.id))
        announce(tables.stop(under_way.id))
    new = tables.new_table(game, options, 1, school_id=pupil.school_id, setting=Setting.HOME)
    return tables.deal_for(new, [[pupil]])
