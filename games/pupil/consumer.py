"""A device's socket to its table."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.access import devices
from accounts.access.audience import Audience
from games.play import moves, presence
from games.play.models import Table
from games.play.relay import Relay
from games.play.table_state import TableState, publish
from games.rules.fields import Json
from schoolgames.common.outages import OUTAGES, last_outage
from schoolgames.common.process_stats import process_stats
from schoolgames.common.threads import on_play_thread

PINGS = ('{"type":"ping"}', '{"type": "ping"}')  # answered without touching the database
NO_SEAT = 4403  # close code: signed out, or no longer at this table
TOO_MUCH = 4429  # close code: too many messages that changed nothing, or too many sockets
IDLE_MESSAGES_AT_ONCE, IDLE_MESSAGES_A_SECOND = 50, 5
MOST_SOCKETS_A_DEVICE = 5


class TableConsumer(AsyncWebsocketConsumer):
    audience = Audience.PUPILS

    table_id = ""
    device: str
    pupil_ids: frozenset[str] = frozenset()
    sent_seq = -1
    heard_at = 0.0
    allowance: float = IDLE_MESSAGES_AT_ONCE
    is_open = False
    queued: TableState | int | None = None  # the newest state not yet sent, or a close code
    sending: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels would give each socket a channel of its own, and make tasks and hop threads
        # for every message. The relay listens for all of them.
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.is_open = False
            if self.table_id:
                await relay().remove(self)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        scope: Any = self.scope
        self.table_id = scope["url_route"]["kwargs"]["table_id"]
        self.device, self.heard_at = devices.key_from(scope["cookies"]), monotonic()
        await relay().add(self)  # before reading, so that no move falls in between
        try:
            table_state = await self._look()
        except OUTAGES:
            last_outage.note()
            table_state = None
        if table_state is None:
            await self.close()
            return
        await self.accept()
        self.is_open = True
        self.offer(table_state)
        own = [s for s in relay().listeners[self.table_id] if s.is_open and s.device == self.device]
        for oldest in own[:-MOST_SOCKETS_A_DEVICE]:
            oldest.hang_up(TOO_MUCH)

    async def catch_up(self) -> None:
        if table_state := await self._look():
            self.offer(table_state)
        else:
            self.hang_up(NO_SEAT)

    async def _look(self) -> TableState | None:
        """The table from the database, or None if this device has no seat there."""
        try:
            look = await on_play_thread(presence.look, self.table_id, self.device)
        except Table.DoesNotExist:
            return None
        self.pupil_ids = look.pupil_ids
        if look.is_news:
            await publish(look.table_state)
        return look.table_state if look.pupil_ids else None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = monotonic()
        earned = (now - self.heard_at) * IDLE_MESSAGES_A_SECOND
        self.heard_at, self.allowance = now, min(self.allowance + earned, IDLE_MESSAGES_AT_ONCE) - 1
        if self.allowance < 0:
            self.is_open = False
            await self.close(TOO_MUCH)
            raise StopConsumer
        if text_data in PINGS:
            await self._send_json({"type": "pong"})
            return
        outcome = await on_play_thread(moves.submit, self.table_id, self.device, text_data or "")
        if snapshot := outcome.reply.get("snapshot"):
            self.sent_seq = max(self.sent_seq, snapshot["seq"])
        await self._send_json(outcome.reply)
        if outcome.changed:
            self.allowance += 1  # the game itself limits these
            await publish(outcome.changed)
            process_stats.note_move(monotonic() - now)

    def offer(self, table_state: TableState) -> None:
        newest = max(self.sent_seq, self.queued.seq if isinstance(self.queued, TableState) else -1)
        if table_state.seq > newest and not isinstance(self.queued, int):
            self.queued = table_state
        self._send_soon()

    def hang_up(self, code: int) -> None:
        self.queued = code
        self._send_soon()

    def _send_soon(self) -> None:
        if self.is_open and self.queued and not self.sending:
            self.sending = asyncio.create_task(self._send_queued())

    async def _send_queued(self) -> None:
        """A tablet that stops reading keeps only the newest state queued."""
        while self.is_open and (queued := self.queued):
            self.queued = None
            if isinstance(queued, TableState) and (snapshot := queued.snapshot(self.pupil_ids)):
                self.sent_seq = max(self.sent_seq, queued.seq)
                await self._send_json(snapshot)
            else:
                self.is_open = False
                with suppress(OSError, RuntimeError):
                    await self.close(queued if isinstance(queued, int) else NO_SEAT)
        self.sending = None

    async def _send_json(self, content: Json) -> None:
        if self.is_open:
            with suppress(OSError, RuntimeError):  # it has gone, and its disconnect is on the way
                await self.send(orjson.dumps(content).decode())


_relays: WeakKeyDictionary[asyncio.AbstractEventLoop, Relay[TableConsumer]] = WeakKeyDictionary()


def relay() -> Relay[TableConsumer]:
    loop = asyncio.get_running_loop()
    if loop not in _relays:
        _relays[loop] = Relay()
    return _relays[loop]
