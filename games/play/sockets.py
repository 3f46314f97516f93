"""What every socket does: it listens through a relay, answers pings, and limits its client."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, ClassVar, Self
from weakref import WeakKeyDictionary

import msgspec

from accounts.access.audience import Audience
from games.play.relay import Feed, Relay
from games.rules.fields import Json
from schoolgames.common.outages import OUTAGES, last_outage

PINGS = ('{"type":"ping"}', '{"type": "ping"}')  # answered without touching the database
NO_SEAT = 4403  # close code: signed out, or nothing more to follow here
TOO_MUCH = 4429  # close code: too many messages that changed nothing, or too many sockets
IDLE_MESSAGES_AT_ONCE, IDLE_MESSAGES_A_SECOND = 50, 5
MOST_SOCKETS_A_DEVICE = 5
SILENT_AFTER_SECONDS = 11  # browsers speak within nine; a sleeping tablet's socket stays open

Send = Callable[[Json], Awaitable[None]]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]

_relays: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[type, Relay[Any]]] = WeakKeyDictionary()


class Socket:
    """A plain ASGI application, for Channels' router.

    Channels' consumers give each socket a channel of its own, and make tasks and hop threads for
    every message. Here one relay listens for all of them.
    """

    audience: ClassVar[Audience]
    feed: ClassVar[Feed]

    subject = ""
    device = ""  # the same for all the sockets of one browser
    heard_at = 0.0
    allowance: float = IDLE_MESSAGES_AT_ONCE
    is_open = False
    queued: Json | int | None = None  # the newest message not yet sent, or a close code
    sending: asyncio.Task[None] | None = None

    def __init__(self, send: Send) -> None:
        self._send = send

    async def admit(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        """Whether this visitor may have the socket. If so, it has called `listen_to`."""
        raise NotImplementedError

    @classmethod
    def deliver(cls, sockets: list[Self], news: bytes) -> None:
        """Called with what was published, and all that listen to its subject."""
        raise NotImplementedError

    async def answer(self, text: str) -> None:
        """Called with any message but a ping."""

    @classmethod
    def relay(cls) -> Relay[Self]:
        relays = _relays.setdefault(asyncio.get_running_loop(), {})
        if cls not in relays:
            relays[cls] = Relay(cls.feed, cls.deliver)
        return relays[cls]

    @property
    def is_silent(self) -> bool:
        return monotonic() - self.heard_at >= SILENT_AFTER_SECONDS

    @classmethod
    def as_asgi(cls) -> Any:
        async def application(scope: Json, receive: Receive, send: Send) -> None:
            await cls(send)._serve(scope, receive)

        vars(application)["audience"] = cls.audience
        return application

    async def _serve(self, scope: Json, receive: Receive) -> None:
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self._connect(scope)
                elif self._is_flooded():
                    await self._close(TOO_MUCH)
                    return
                elif event.get("text") in PINGS:
                    await self.send_json({"type": "pong"})
                else:
                    await self.answer(event.get("text") or "")
        finally:
            await self.stop_listening()

    async def listen_to(self, subject: str) -> None:
        self.subject = subject
        await self.relay().add(subject, self)

    async def stop_listening(self) -> None:
        self.is_open = False
        if self.subject:
            await self.relay().remove(self.subject, self)

    async def _connect(self, scope: Json) -> None:
        self.heard_at = monotonic()
        try:
            admitted = await self.admit(scope["url_route"]["kwargs"], scope["cookies"])
        except OUTAGES:
            last_outage.note()
            admitted = False
        if not admitted:
            await self._send({"type": "websocket.close"})
            return
        await self._send({"type": "websocket.accept"})
        self.is_open = True
        self._send_soon()
        beside = self.relay().listeners[self.subject]
        own = [socket for socket in beside if socket.is_open and socket.device == self.device]
        for oldest in own[:-MOST_SOCKETS_A_DEVICE]:
            oldest.hang_up(TOO_MUCH)

    def _is_flooded(self) -> bool:
        """Counts one more message."""
        now = monotonic()
        earned = (now - self.heard_at) * IDLE_MESSAGES_A_SECOND
        self.heard_at, self.allowance = now, min(self.allowance + earned, IDLE_MESSAGES_AT_ONCE) - 1
        return self.allowance < 0

    async def _close(self, code: int) -> None:
        self.is_open = False
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": code})

    def push(self, message: Json) -> None:
        """Does not wait. A tablet that stops reading keeps only the newest message queued."""
        if not isinstance(self.queued, int):
            self.queued = message
        self._send_soon()

    def hang_up(self, code: int = NO_SEAT) -> None:
        self.queued = code
        self._send_soon()

    def _send_soon(self) -> None:
        if self.is_open and self.queued and not self.sending:
            self.sending = asyncio.create_task(self._send_queued())

    async def _send_queued(self) -> None:
        while self.is_open and (queued := self.queued):
            self.queued = None
            if isinstance(queued, int):
                await self._close(queued)
            else:
                await self.send_json(queued)
        self.sending = None

    async def send_json(self, content: Json) -> None:
        if self.is_open:
            text = msgspec.json.encode(content).decode()
            with suppress(OSError, RuntimeError):  # it has gone, and its disconnect is on the way
                await self._send({"type": "websocket.send", "text": text})
