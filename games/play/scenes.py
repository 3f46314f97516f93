"""A scene is all that is true of a table at one seq. A snapshot is what one device may see of it.

Scenes hold every hand. They travel between server processes and never to a browser.
"""

import json
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from accounts.names import short_names
from games.play import pace
from games.play.models import Status
from games.play.sitting import Sitting
from games.rules import GAMES
from games.rules.fields import Json
from games.rules.game import Game

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scene:
    table_id: str
    public: Json  # the part that everyone at the table may see
    state: Json | None
    questions: Json
    places: dict[str, Json]  # by pupil id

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
            "paused": table.paused,
            "turn_number": table.turn_number,
            "bot_level": None if table.is_projected else table.bot_level,
            "seats": seats,
        }
        places = {
            str(place.pupil_id): {"seat": place.seat, "member": place.member, "aids": place.aids}
            for place in sitting.places
        }
        return cls(table.id, public, table.state, table.questions, places)

    @property
    def seq(self) -> int:
        return int(self.public["seq"])

    def snapshot(self, pupil_ids: Collection[str]) -> Json | None:
        """What the device on which these pupils are signed in may see; None if it has no seat.

        Where children pass one tablet round, its further seats are under `also`.
        """
        own = [self.places[pupil] for pupil in pupil_ids if pupil in self.places]
        if not own:
            return None
        game = self._visible_game()
        first, *also = (
            self._for_seat(game, seat, [place for place in own if place["seat"] == seat])
            for seat in sorted({place["seat"] for place in own})
        )
        return {**self._for_all(game), **first, "also": also}

    def projected(self) -> Json:
        """What the whole class may see: no hand, and no scores to tell who is last."""
        game = self._visible_game()
        seen: Json = {"seat": None, "scores": None, "view": game and game.view(None), "also": []}
        return {**self._for_all(game), **seen}

    def _visible_game(self) -> Game[Any] | None:
        if self.state is None or self.public["paused"]:
            return None
        return GAMES[self.public["game"]].load(self.state)

    def _for_all(self, game: Game[Any] | None) -> Json:
        seen = {"type": "snapshot", **self.public}
        if game is not None:
            turn = game.turn if self.public["status"] == Status.PLAYING else None
            seen |= {"turn": turn, "scores": list(game.scores), "winners": list(game.winners)}
        return seen

    def _for_seat(self, game: Game[Any] | None, seat: int, own: list[Json]) -> Json:
        if game is None:
            return {"seat": seat}
        aids = sorted({aid for place in own for aid in place["aids"]})
        seen = {"seat": seat, "view": game.view(seat), "aids": aids, "question": None}
        asked = self.questions.get(str(seat))
        for place in own:
            if asked and asked["given"]["member"] == place["member"]:
                turn_number = asked["turn_number"]
                seen["question"] = {
                    **asked["given"],
                    "turn_number": turn_number,
                    "aids": place["aids"],
                }
        return seen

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


def announce(*scenes: Scene) -> None:
    """Publishes from synchronous code, once the open transaction has committed."""
    for scene in scenes:
        transaction.on_commit(partial(async_to_sync(publish), scene))
