"""Pupils on real sockets who do as the browser does: ping, reconnect, and send until answered."""

import asyncio
import uuid
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import aiohttp
import msgspec

from benchmarks.harness.crowd import Party
from games.catalogue.multiples.cards import busting
from games.catalogue.multiples.events import Recall
from games.rules.fields import Json

PING_SECONDS = 4
ANSWER_WITHIN_SECONDS = 3
RETRY_SECONDS = 0.5
SLIPS = 0.15


class Acknowledged(NamedTuple):
    table: str
    move_id: str
    seq: int
    card: int | None


def choose(snapshot: Json, rng: Random) -> tuple[int, Json]:
    view, question = snapshot["view"], snapshot["question"]
    if question:
        answer = Recall.read(question).right_answer(view["multiple"])
        return question["turn_number"], {"type": "recall", "answer": answer}
    bad = busting(view["total"], view["hand"], view["multiple"])
    good = [card for card in view["hand"] if card not in bad]
    cards = good if good and rng.random() > SLIPS else view["hand"]
    return snapshot["turn_number"], {"type": "play", "card": rng.choice(cards)}


class Pupil:
    def __init__(self, party: "Pupils", url: str, code: str) -> None:
        self.party, self.url, self.code = party, url, code
        self.cookies: dict[str, str] = {}
        self.signed_in, self.table = False, ""
        self.snapshot: Json = {"seq": -1}
        self.heard_at = self.spoke_at = 0.0
        self.acks: dict[str, Json] = {}
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self.listening: asyncio.Task[None] | None = None

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "X-CSRFToken": self.cookies.get("schoolgames_csrf", ""),
            "Origin": self.url,
        }

    async def request(self, method: str, path: str, **data: str) -> str:
        """Tries until the server is there. Returns where it redirects to."""
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self.party.http.request(
                    method,
                    self.url + path,
                    data=data or None,
                    headers=self.headers,
                    allow_redirects=False,
                ) as response:
                    await response.read()
                    if response.status < 500:
                        assert response.status < 400, (response.status, path)
                        self.cookies |= {name: c.value for name, c in response.cookies.items()}
                        return response.headers.get("Location", "")
            await asyncio.sleep(RETRY_SECONDS)

    async def sign_in(self) -> None:
        await self.request("GET", "/card/")
        await self.request("GET", await self.request("POST", "/card/", code=self.code))
        self.signed_in = True

    async def sit_down(self, assignment: str) -> None:
        await self.leave()
        if not self.signed_in:
            await self.sign_in()
        page = await self.request("POST", f"/play/assignments/{assignment}/classmates/")
        if self.party.loads_pages:
            await self.request("GET", page)
        self.table, self.snapshot = page.split("/")[-2], {"seq": -1}
        self.listening = asyncio.create_task(self._listen(f"{self.url}{page}socket/"))

    async def _listen(self, url: str) -> None:
        while True:
            with suppress(aiohttp.ClientError, TimeoutError, ConnectionError):
                async with self.party.http.ws_connect(url, headers=self.headers) as socket:
                    self.socket, pinging = socket, asyncio.create_task(self._ping())
                    try:
                        async for message in socket:
                            if message.type is aiohttp.WSMsgType.TEXT:
                                self._hear(msgspec.json.decode(message.data))
                    finally:
                        self.socket = None
                        pinging.cancel()
            await asyncio.sleep(RETRY_SECONDS * (0.5 + self.party.rng.random()))

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            now = monotonic()
            if now - self.heard_at > PING_SECONDS - 0.5 or now - self.spoke_at > PING_SECONDS + 1:
                await self._send('{"type":"ping"}')

    async def _send(self, text: str) -> None:
        self.spoke_at = monotonic()
        with suppress(aiohttp.ClientError, ConnectionError):
            if self.socket:
                await self.socket.send_str(text)

    def _hear(self, message: Json) -> None:
        self.heard_at = monotonic()
        if message["type"] == "refused":
            self.party.refusals.append(message["reason"])
        elif message["type"] == "ack":
            self.acks[message["id"]] = message
        seen = message if message["type"] == "snapshot" else message.get("snapshot")
        if seen and seen["seq"] > self.snapshot["seq"]:
            self.snapshot = seen
        self.party.news.set()

    async def move(self) -> int:
        turn_number, move = choose(self.snapshot, self.party.rng)
        move_id = uuid.uuid4().hex
        message = {"type": "move", "id": move_id, "turn_number": turn_number, "move": move}
        text = msgspec.json.encode(
            {**message, "think_ms": self.party.rng.randint(900, 4000)}
        ).decode()
        while move_id not in self.acks:
            await self._send(text)
            with suppress(TimeoutError):
                async with asyncio.timeout(self.party.answer_within):
                    await self.party.until(lambda: move_id in self.acks)
        seq: int = self.acks.pop(move_id)["seq"]
        self.party.acknowledged.append(Acknowledged(self.table, move_id, seq, move.get("card")))
        return seq

    async def leave(self) -> None:
        if self.listening:
            self.listening.cancel()
            with suppress(asyncio.CancelledError):
                await self.listening


class Pupils(Party):
    moves_a_game = 48  # with the classic game’s questions, about
    loads_pages = True
    answer_within: float = ANSWER_WITHIN_SECONDS

    def __init__(
        self, http: aiohttp.ClientSession, seed: int, urls: Sequence[str], table: Sequence[Any]
    ) -> None:
        super().__init__(http, seed)
        self.assignment, codes = table
        self.pupils = [Pupil(self, urls[n % len(urls)], code) for n, code in enumerate(codes)]
        self.acknowledged: list[Acknowledged] = []
        self.refusals: list[str] = []

    async def sit_down(self) -> None:
        for pupil in self.pupils:
            await pupil.sit_down(self.assignment)
        await self.until(lambda: all(p.snapshot.get("status") == "playing" for p in self.pupils))

    async def move(self) -> None:
        newest = max(self.pupils, key=lambda pupil: pupil.snapshot["seq"]).snapshot
        await self._all_have(newest["seq"])
        asked = [pupil for pupil in self.pupils if pupil.snapshot["question"]]
        on_turn = [pupil for pupil in self.pupils if pupil.snapshot["seat"] == newest["turn"]]
        await self._all_have(await (asked or on_turn)[0].move())

    async def _all_have(self, seq: int) -> None:
        await self.until(lambda: all(pupil.snapshot["seq"] >= seq for pupil in self.pupils))

    async def leave(self) -> None:
        for pupil in self.pupils:
            await pupil.leave()

    @property
    def finished(self) -> bool:
        return bool(self.pupils[0].snapshot["status"] == "finished")
