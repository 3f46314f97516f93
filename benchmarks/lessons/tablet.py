"""A child in a lesson, who signs in, waits, and plays whatever is dealt."""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

import aiohttp
import msgspec

from benchmarks.harness.pupils import PING_SECONDS, choose
from benchmarks.lessons.browser import PING, Browser, Page
from games.catalogue.multiples.cards import CARDS, busting
from games.rules.fields import Json

WHERE = "/play/lesson/where/"
OVER = ("finished", "stopped")  # a latecomer's game against bots stops when a seat is free
THINKING_SECONDS = (1.5, 4.5)
CELEBRATION_SECONDS = 4
AWARD_TRIES = [{"patient": ""}] * 3 + [{}]
BETWEEN_TRIES_SECONDS = 1.3


@dataclass
class Table:
    """How far each of its tablets has got."""

    seqs: dict["Tablet", int] = field(default_factory=dict)
    news: asyncio.Event = field(default_factory=asyncio.Event)

    async def all_have(self, seq: int) -> None:
        while min(self.seqs.values()) < seq:
            self.news.clear()
            await self.news.wait()


class Tablet:
    def __init__(self, browser: Browser, card: str, tables: defaultdict[str, Table]) -> None:
        self.browser, self.card, self.tables = browser, card, tables
        self.rng = Random(card)
        self.latencies: list[float] = []
        self.first_saw_cards_at = 0.0
        self.games_begun = self.games_finished = 0
        self.heard_at = self.spoke_at = 0.0
        self.path = ""  # of the table that it shows
        self.snapshot: Json = {}
        self.changed = asyncio.Event()
        self.replies: asyncio.Queue[Json] = asyncio.Queue()
        self.dealt: asyncio.Queue[Json] = asyncio.Queue()

    async def take_part(self) -> None:
        """Until it is cancelled."""
        await self.browser.open("/card/")
        lobby = await self.browser.open("/card/", {"code": self.card})
        assert lobby.path == "/play/lesson/", lobby.path
        await (self._on_one_page() if lobby.attribute("data-pupils") else self._page_by_page())

    async def _on_one_page(self) -> None:
        async with self._connected(WHERE) as socket:
            await socket.send_json({"type": "showing", "table": ""})
            while True:
                directions = await self.dealt.get()
                self.path, self.snapshot = directions["table"], {}
                self._see(directions["dealt"]["snapshot"])
                await socket.send_json({"type": "showing", "table": self.path.split("/")[-2]})
                await socket.send_json({"type": "opened", "id": uuid.uuid4().hex})
                await self.replies.get()
                await self._play(socket)
                await self._ask_for_awards(Page(self.path, directions["dealt"]["html"]))

    async def _page_by_page(self) -> None:
        """As release 1.1.0 does."""
        while True:
            self.path, self.snapshot = await self._next_table(), {}
            page = await self.browser.open(self.path)
            async with self._connected(self.path) as socket:
                await self._play(socket)
                await asyncio.gather(self._ask_for_awards(page), asyncio.sleep(CELEBRATION_SECONDS))

    async def _next_table(self) -> str:
        async with aclosing(self.browser.listen(WHERE)) as line:
            async for directions in line:
                if directions["table"] not in (None, self.path):
                    return str(directions["table"])
        raise ConnectionError("The server hung up during the lesson.")

    async def _ask_for_awards(self, page: Page) -> None:
        """The answer is empty while the game is being analysed."""
        for form in AWARD_TRIES if self.snapshot["status"] == "finished" else ():
            if (await self.browser.open(page.attribute("data-news"), form)).text:
                return
            await asyncio.sleep(BETWEEN_TRIES_SECONDS)

    @asynccontextmanager
    async def _connected(self, path: str) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
        async with await self.browser.connect(path) as socket, asyncio.TaskGroup() as tasks:
            chores = list(map(tasks.create_task, [self._listen(socket), self._ping(socket)]))
            yield socket
            for task in chores:
                task.cancel()

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            said, self.heard_at = msgspec.json.decode(message.data), perf_counter()
            if said.get("dealt") and said["table"] != self.path:
                self.dealt.put_nowait(said)
            if said["type"] in ("ack", "refused"):
                self.replies.put_nowait(said)
            seen = said if said["type"] == "snapshot" else said.get("snapshot")
            if seen and said.get("table", "") in self.path:
                self._see(seen)
        raise ConnectionError("The server hung up during a game.")

    def _see(self, snapshot: Json) -> None:
        if snapshot["seq"] > self.snapshot.get("seq", -1):
            table = self.tables[self.path]
            self.snapshot, table.seqs[self] = snapshot, snapshot["seq"]
            self.first_saw_cards_at = self.first_saw_cards_at or self.heard_at
            self.changed.set()
            table.news.set()

    async def _ping(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            now = perf_counter()
            if now - self.heard_at > PING_SECONDS - 0.5 or now - self.spoke_at > PING_SECONDS + 1:
                self.spoke_at = now
                await socket.send_str(PING)

    async def _play(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.games_begun += 1
        while self.snapshot.get("status") not in OVER:
            if self._may_move():
                await asyncio.sleep(self.rng.uniform(*THINKING_SECONDS))
            if self._may_move():  # a question lapses when its game ends
                await self._move(socket)
            elif self.snapshot.get("status") not in OVER:
                self.changed.clear()
                await self.changed.wait()
        self.games_finished += 1

    def _may_move(self) -> bool:
        seen = self.snapshot
        return seen.get("status") == "playing" and (
            seen["question"] or seen["turn"] == seen["seat"]
        )

    def _choose(self) -> tuple[int, Json]:
        question = self.snapshot["question"]
        if question and question["type"] == "check":  # release 1.1.0 asks these
            picked = busting(question["total"], CARDS, self.snapshot["view"]["multiple"])
            return question["turn_number"], {"type": "check", "picked": picked}
        return choose(self.snapshot, self.rng)

    async def _move(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        turn_number, move = self._choose()
        message = {"type": "move", "id": uuid.uuid4().hex, "turn_number": turn_number, "move": move}
        began = self.spoke_at = perf_counter()
        await socket.send_str(msgspec.json.encode({**message, "think_ms": 1500}).decode())
        reply = await self.replies.get()
        if reply["type"] == "ack":
            await self.tables[self.path].all_have(reply["seq"])
            self.latencies.append(perf_counter() - began)
        else:  # the last card of the game overtook an answer
            assert reply["reason"] == "game_over", reply
