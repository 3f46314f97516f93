"""What a child knows is pinned to their place as they sit down, so that no move has to look."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from games.facts.fact import Fact
from games.facts.knowledge import FactRecord, Knowledge
from games.facts.learner import Learner
from games.play.learners import learners
from games.play.models import Pin, Table
from games.play.storage import Player
from games.rules.fields import Json
from schoolgames.common.dataclass_json import Misshapen, from_json, to_json


def pin(table: Table, players: Sequence[Player]) -> list[Learner]:
    """Returns all that is known of each, or nothing if the game is the same for every child."""
    if not table.rules.adapts(table.pinned_options):
        return []
    known = learners(table.school, [player.id for player in players])
    for player in players:
        player.pinned = notes_on(table, known[player.id])
    Pin.objects.bulk_create(Pin(p.place_id, pupil_id=p.id, notes=p.pinned) for p in players)
    return [replace(known[player.id], aids=player.aids) for player in players]


def unpin(table: Table) -> None:
    Pin.objects.filter(place__table=table.id).delete()


def notes_on(table: Table, learner: Learner) -> Json:
    """Only what bears on this table's topic."""
    return {
        "today": learner.today.isoformat(),
        "times_up_to": learner.times_up_to,
        "few": [list(fact) for fact in learner.few],
        "knowledge": to_json(learner.record.tables.get(table.topic)),
        "learning": table.rules.learning(table.pinned_options, learner),
    }


def learner_of(table: Table, player: Player) -> Learner:
    if not (notes := player.pinned):
        return Learner()
    try:
        record = FactRecord({table.topic: from_json(Knowledge, notes["knowledge"])})
    except Misshapen:  # nothing was known, or it was pinned before an upgrade
        record = FactRecord()
    few = tuple(Fact(*fact) for fact in notes.get("few", ()))
    return Learner(date.fromisoformat(notes["today"]), notes["times_up_to"], record, few=few)
