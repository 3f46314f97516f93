"""A child in a lesson, who signs in, waits, and plays whatever is dealt."""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

import aiohttp
import msgspec

from benchmarks.harness.pupils import PING_SECONDS, choose
from benchmarks.lessons.browser import PING, Browser, Page
from games.rules.fields import Json

WHERE = "/play/lesson/where/"
OVER = ("finished", "stopped")  # a latecomer's game against bots stops when a seat is free
THINKING_SECONDS = (1.5, 4.5)
CELEBRATION_SECONDS = 4
AWARD_TRIES = [{"patient": ""}] * 3 + [{}]
BETWEEN_TRIES_SECONDS = 1.3
ASK_EVERY_SECONDS, RESTING_SECONDS = 1.5, 5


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
    def __init__(
        self, browser: Browser, card: str, tables: defaultdict[str, Table], *, is_told: bool
    ) -> None:
        """Unless it `is_told` where to be, it keeps asking."""
        self.browser, self.card, self.tables, self.is_told = browser, card, tables, is_told
        self.rng = Random(card)
        self.latencies: list[float] = []
        self.first_saw_cards_at = 0.0
        self.games_begun = self.games_finished = 0
        self.heard_at = self.spoke_at = 0.0

    async def sign_in(self) -> None:
        await self.browser.open("/card/")
        lobby = await self.browser.open("/card/", {"code": self.card})
        assert lobby.path == "/play/lesson/", lobby.path

    async def take_part(self) -> None:
        """Until it is cancelled."""
        path = await self._next_table(after="", rest_seconds=0)
        while True:
            page = await self.browser.open(path)
            async with await self.browser.connect(path) as socket, asyncio.TaskGroup() as tasks:
                self.snapshot: Json = {}
                self.changed = asyncio.Event()
                self.replies: asyncio.Queue[Json] = asyncio.Queue()
                chores = [self._listen(socket, self.tables[path]), self._ping(socket)]
                running = list(map(tasks.create_task, chores))
                await self._play(socket, self.tables[path])
                path = await self._rest(page)
                for task in running:
                    task.cancel()

    async def _rest(self, page: Page) -> str:
        if self.snapshot["status"] == "stopped":
            return await self._next_table(after=page.path, rest_seconds=0)
        await asyncio.gather(self._ask_for_awards(page), asyncio.sleep(CELEBRATION_SECONDS))
        rest = int(page.attribute("data-break-ms")) / 1000 - CELEBRATION_SECONDS
        return await self._next_table(after=page.path, rest_seconds=rest)

    async def _ask_for_awards(self, page: Page) -> None:
        """The answer is empty while the game is being analysed. 1.0.0 has no awards."""
        for form in AWARD_TRIES if (path := page.attribute("data-news")) else ():
            if (await self.browser.open(path, form)).text:
                return
            await asyncio.sleep(BETWEEN_TRIES_SECONDS)

    async def _next_table(self, after: str, rest_seconds: float) -> str:
        line = self.browser.listen(WHERE) if self.is_told else self._keep_asking(rest_seconds)
        async with aclosing(line):
            async for directions in line:
                if directions["table"] not in (None, after):
                    return str(directions["table"])
        raise ConnectionError("The server hung up during the lesson.")

    async def _keep_asking(self, rest_seconds: float) -> AsyncGenerator[Json]:
        rest_until = perf_counter() + rest_seconds
        while True:
            yield msgspec.json.decode((await self.browser.open(WHERE, {})).text)
            resting = min(rest_until - perf_counter(), RESTING_SECONDS)
            await asyncio.sleep(max(resting, ASK_EVERY_SECONDS))

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, table: Table) -> None:
        async for message in socket:
            said, self.heard_at = msgspec.json.decode(message.data), perf_counter()
            if said["type"] in ("ack", "refused"):
                self.replies.put_nowait(said)
            seen = said if said["type"] == "snapshot" else said.get("snapshot")
            if seen and seen["seq"] > self.snapshot.get("seq", -1):
                self.snapshot, table.seqs[self] = seen, seen["seq"]
                self.first_saw_cards_at = self.first_saw_cards_at or self.heard_at
                self.changed.set()
                table.news.set()
        raise ConnectionError("The server hung up during a game.")

    async def _ping(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            now = perf_counter()
            if now - self.heard_at > PING_SECONDS - 0.5 or now - self.spoke_at > PING_SECONDS + 1:
                self.spoke_at = now
                await socket.send_str(PING)

    async def _play(self, socket: aiohttp.ClientWebSocketResponse, table: Table) -> None:
        self.games_begun += 1
        while self.snapshot.get("status") not in OVER:
            if self._may_move():
                await asyncio.sleep(self.rng.uniform(*THINKING_SECONDS))
            if self._may_move():  # a quick check lapses when its game ends
                await self._move(socket, table)
            elif self.snapshot.get("status") not in OVER:
                self.changed.clear()
                await self.changed.wait()
        self.games_finished += 1

    def _may_move(self) -> bool:
        seen = self.snapshot
        return seen.get("status") == "playing" and (
            seen["question"] or seen["turn"] == seen["seat"]
        )

    async def _move(self, socket: aiohttp.ClientWebSocketResponse, table: Table) -> None:
        turn_number, move = choose(self.snapshot, self.rng)
        message = {"type": "move", "id": uuid.uuid4().hex, "turn_number": turn_number, "move": move}
        began = self.spoke_at = perf_counter()
        await socket.send_str(msgspec.json.encode({**message, "think_ms": 1500}).decode())
        reply = await self.replies.get()
        if reply["type"] == "ack":
            await table.all_have(reply["seq"])
            self.latencies.append(perf_counter() - began)
        else:  # the last card of the game overtook an answer
            assert reply["reason"] == "game_over", reply
