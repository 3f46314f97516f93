"""A scene is all that is true of a table at one seq. A snapshot is what one device may see of it.

Scenes hold every hand. They travel between server processes and never to a browser.
"""

import json
import logging
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from accounts.names import short_names
from games.play import pace
from games.play.models import Status
from games.play.sitting import Sitting
from games.rules import GAMES
from games.rules.fields import Json

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scene:
    table_id: str
    public: Json  # the part that everyone at the table may see
    state: Json | None
    questions: Json
    seat_of: dict[str, int]  # by pupil id

    @classmethod
    def of(cls, sitting: Sitting) -> Self:
        table = sitting.table
        names = short_names([place.pupil for place in sitting.places if place.pupil])
        seats: list[Json] = [{"members": [], "away": False} for _ in range(table.seats)]
        for place in sitting.places:
            assert place.pupil is not None
            seat = seats[place.seat]
            seat["members"].append(
                {
                    "member": place.member,
                    "name": names[place.pupil.id],
                    "avatar": place.pupil.avatar,
                }
            )
            seat["away"] = pace.is_away(sitting, sitting.places_at(place.seat))
        public = {
            "seq": table.seq,
            "game": table.game,
            "status": str(table.status),
            "turn_number": table.turn_number,
            "bot_level": table.bot_level,
            "seats": seats,
        }
        seat_of = {str(place.pupil_id): place.seat for place in sitting.places}
        return cls(table.id, public, table.state, table.questions, seat_of)

    @property
    def seq(self) -> int:
        return int(self.public["seq"])

    def snapshot(self, pupil_ids: Collection[str]) -> Json | None:
        """What the device on which these pupils are signed in may see; None if it has no seat."""
        seats = [self.seat_of[pupil] for pupil in pupil_ids if pupil in self.seat_of]
        if not seats:
            return None
        seat = min(seats)
        seen = {"type": "snapshot", **self.public, "seat": seat}
        if self.state is None:
            return seen
        game = GAMES[self.public["game"]].load(self.state)
        question = self.questions.get(str(seat))
        return {
            **seen,
            "turn": game.turn if self.public["status"] == Status.PLAYING else None,
            "scores": list(game.scores),
            "winners": list(game.winners),
            "view": game.view(seat),
            "question": question and {**question["given"], "turn_number": question["turn_number"]},
        }

    def dumps(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def loads(cls, text: str) -> Self:
        return cls(**json.loads(text))


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


async def publish(scene: Scene) -> None:
    """Tells the table's sockets. If this is lost they catch up from the database's seq."""
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group_of(scene.table_id), {"type": "scene", "text": scene.dumps()})
    except Exception as error:
        logger.warning("Table %s could not be published: %r", scene.table_id, error)


announce = async_to_sync(publish)
