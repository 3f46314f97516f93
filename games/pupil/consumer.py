"""A device's socket to its table."""

import json
from time import monotonic
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from accounts import devices
from accounts.audience import Audience
from games.play import moves, presence
from games.play.models import Table
from games.play.scenes import Scene, group_of, publish
from games.play.threads import in_thread
from games.rules.fields import Json

PINGS = ('{"type":"ping"}', '{"type": "ping"}')  # answered without touching the database
NO_SEAT = 4403  # close code: signed out, or no longer at this table


class TableConsumer(AsyncWebsocketConsumer):
    audience = Audience.PUPILS
    connected: ClassVar[set["TableConsumer"]] = set()  # this process's, for the watcher

    table_id: str
    device: str
    language: str
    pupil_ids: frozenset[str] = frozenset()
    sent_seq = -1
    heard_at = 0.0
    closing = False

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:  # Channels skips `disconnect` when a handler raises
            if self in self.connected:
                self.connected.remove(self)
                await self.channel_layer.group_discard(group_of(self.table_id), self.channel_name)

    async def dispatch(self, message: Any) -> None:
        # Channels would hop threads on every delivery to tidy connections; `in_thread` does that.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        scope: Any = self.scope
        self.table_id = scope["url_route"]["kwargs"]["table_id"]
        self.device = devices.key_from(scope["cookies"])
        self.heard_at = monotonic()
        self.language = await in_thread(devices.language_on, self.device)
        self.connected.add(self)
        # Subscribing before reading leaves no gap in which a move could be missed.
        await self.channel_layer.group_add(group_of(self.table_id), self.channel_name)
        scene = await self._look()
        if scene is None:
            await self.close()
            return
        await self.accept()
        await self.show(scene)

    async def catch_up(self) -> None:
        if scene := await self._look():
            await self.show(scene)
        else:
            await self.close(NO_SEAT)

    async def _look(self) -> Scene | None:
        """The table from the database, or None if this device has no seat there."""
        self.pupil_ids = await in_thread(devices.pupil_ids_on, self.device)
        try:
            scene, is_news = await in_thread(presence.look, self.table_id, self.pupil_ids)
        except Table.DoesNotExist:
            return None
        if is_news:
            await publish(scene)
        return None if self.pupil_ids.isdisjoint(scene.places) else scene

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = monotonic()
        if text_data in PINGS:
            await self._send_json({"type": "pong"})
            return
        with translation.override(self.language):
            outcome = await in_thread(moves.submit, self.table_id, self.device, text_data or "")
        if snapshot := outcome.reply.get("snapshot"):
            self.sent_seq = max(self.sent_seq, snapshot["seq"])
        try:
            await self._send_json(outcome.reply)
        finally:
            if outcome.changed:
                await publish(outcome.changed)

    async def scene(self, message: Json) -> None:
        await self.show(Scene.loads(message["text"]))

    async def show(self, scene: Scene) -> None:
        if scene.seq <= self.sent_seq:
            return
        self.sent_seq = scene.seq
        if snapshot := scene.snapshot(self.pupil_ids):
            await self._send_json(snapshot)
        else:
            await self.close(NO_SEAT)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if not self.closing:
            self.closing = True
            await super().close(code, reason)

    async def _send_json(self, content: Json) -> None:
        if not self.closing:
            await self.send(json.dumps(content))
