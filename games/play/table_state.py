"""All that is true of a table at one seq, and the snapshot of it that one device may see.

A `TableState` holds every hand. It travels between server processes and never to a browser.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import msgspec

from accounts.names import short_names
from games.play import pace
from games.play.loaded_table import LoadedTable
from games.play.models import Status
from games.play.relay import Feed
from games.rules.fields import Json
from games.rules.game import AnyGame
from games.spec.registry import GAMES

TABLES = Feed("table")
FEWEST_UNCROWNED, SHARE_UNCROWNED = 2, 1 / 3


@dataclass(frozen=True)
class TableState:
    table_id: str
    public: Json  # the part that everyone at the table may see
    state: Json | None  # None before the deal and during a pause
    questions: Json
    places: dict[str, Json]  # by pupil id
    is_turn_helped: bool

    @classmethod
    def of(cls, loaded: LoadedTable) -> Self:
        table = loaded.table
        names = short_names(loaded.players)
        seats = [
            {
                "members": [
                    {"member": each.member, "name": names[each.id], "avatar": each.avatar}
                    for each in players
                ],
                "away": bool(players) and pace.is_away(loaded, players),
                **_answering(loaded.question_for(seat)),
            }
            for seat, players in enumerate(map(loaded.at_seat, range(table.seats)))
        ]
        public = {
            "seq": table.seq,
            "game": table.game,
            "rules_version": table.rules_version,
            "status": str(table.status),
            "paused": table.paused,
            "turn_number": table.turn_number,
            "bot_level": None if table.is_projected else table.bot_level,
            "seats": seats,
        }
        places = {
            each.id: {
                "seat": each.seat,
                "member": each.member,
                "aids": each.aids,
                "learning": each.pinned and each.pinned["learning"],
            }
            for each in loaded.players
        }
        game = loaded.game if table.started_at and not table.paused else None
        state, helped = table.state if game else None, "helped" in table.turn_notes
        table_state = cls(table.id, public, state, table.questions, places, helped)
        vars(table_state)["_visible_game"] = game  # it need not be loaded a second time
        return table_state

    @classmethod
    def read(cls, table_id: str) -> Self:
        return cls.of(LoadedTable.read(table_id))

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
        game = self._visible_game
        first, *also = (
            self._for_seat(game, seat, [place for place in own if place["seat"] == seat])
            for seat in sorted({place["seat"] for place in own})
        )
        return {**self._for_all(game), **first, "also": also}

    def projected(self) -> Json:
        """What the whole class may see: no hand, and no scores or crowns that tell who is last."""
        game = self._visible_game
        seen: Json = {"seat": None, "scores": None, "view": game and game.view(None), "also": []}
        if game and not self._may_crown(game.winners):
            seen["winners"] = []
        return {**self._for_all(game), **seen, "stars": None}

    def _may_crown(self, winners: Collection[int]) -> bool:
        """Not if that singles out the rest. Bots are no company for a child who has no crown."""
        has_teams = self.public["bot_level"] is None
        seats = self.public["seats"]
        in_the_room = [seat for seat, shown in enumerate(seats) if has_teams or shown["members"]]
        others = sum(seat not in winners for seat in in_the_room)
        return not others or others >= max(FEWEST_UNCROWNED, len(in_the_room) * SHARE_UNCROWNED)

    @cached_property
    def _visible_game(self) -> AnyGame | None:
        if self.state is None:
            return None
        return GAMES[self.public["game"]].versions[self.public["rules_version"]].load(self.state)

    def _for_all(self, game: AnyGame | None) -> Json:
        seen = {"type": "snapshot", **self.public}
        if game is not None:
            turn = game.turn if self.public["status"] == Status.PLAYING else None
            seen |= {"turn": turn, "scores": list(game.scores), "winners": list(game.winners)}
            if stars := game.stars:
                seen["stars"] = list(stars)
        return seen

    def _for_seat(self, game: AnyGame | None, seat: int, own: list[Json]) -> Json:
        if game is None:
            return {"seat": seat}
        aids = sorted({aid for place in own for aid in place["aids"]})
        seen: Json = {"seat": seat, "view": game.view(seat), "aids": aids, "question": None}
        if self.is_turn_helped and seat == game.turn:
            seen["helped"] = True
        asked = self.questions.get(str(seat))
        if learning := own[0].get("learning"):
            seen["learning"] = learning
        for place in own:
            if asked and asked["given"]["member"] == place["member"]:
                turn_number = asked["turn_number"]
                seen["question"] = {
                    **asked["given"],
                    "turn_number": turn_number,
                    "aids": place["aids"],
                    "learning": place["learning"],
                }
                if asked.get("helped"):
                    seen["question"]["helped"] = True
        return seen

    def dumps(self) -> bytes:
        return msgspec.json.encode(
            [
                self.table_id,
                self.public,
                self.state,
                self.questions,
                self.places,
                self.is_turn_helped,
            ]
        )

    @classmethod
    def loads(cls, text: bytes) -> Self:
        return cls(*msgspec.json.decode(text))


def _answering(question: Json | None) -> Json:
    """Whose question it is, for teammates on other devices. What it asks stays private."""
    return {"answering": question["given"]["member"]} if question else {}


async def publish(table_state: TableState) -> None:
    """Tells the table's sockets. If this is lost they catch up from the database's seq."""
    await TABLES.publish(table_state.table_id, table_state.dumps())


def announce(table_state: TableState) -> None:
    """Publishes from synchronous code, once the open transaction has committed."""
    TABLES.announce(table_state.table_id, table_state.dumps())
