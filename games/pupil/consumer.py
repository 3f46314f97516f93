"""A device's socket to its table."""

from collections.abc import Callable
from time import monotonic
from typing import Any, Self

from accounts.access import devices
from accounts.access.audience import Audience
from games.play import move_queue, presence
from games.play.models import Status, Table
from games.play.relay import Relay
from games.play.sockets import NO_SEAT, Socket
from games.play.table_state import TABLES, TableState, publish
from games.rules.fields import Json
from schoolgames.common.outages import OUTAGES, last_outage
from schoolgames.common.process_stats import process_stats
from schoolgames.common.threads import on_play_thread


class TableConsumer(Socket):
    audience = Audience.PUPILS
    feed = TABLES

    pupil_ids: frozenset[str] = frozenset()
    sent_seq = -1
    early: TableState | None = None  # heard before it was known whose socket this is

    @property
    def wire(self) -> Socket:
        """The socket that its browser speaks over."""
        return self

    async def admit(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        self.device = devices.key_from(cookies)
        await self.sit_at(route["table_id"])
        return bool(self.pupil_ids)

    async def sit_at(self, table_id: str) -> None:
        await self.listen_to(table_id)  # before reading, so that no move falls in between
        await self.catch_up()
        if self.early:
            self.offer(self.early)

    async def catch_up(self) -> None:
        """Reads the table from the database, and hangs up if this device has no seat there."""
        try:
            look = await on_play_thread(presence.look, self.subject, self.device)
        except Table.DoesNotExist:
            self.hang_up()
            return
        self.pupil_ids = look.pupil_ids
        if look.pupil_ids:
            self.offer(look.table_state)
        else:
            self.hang_up()
        if look.is_news:
            await publish(look.table_state)

    async def answer(self, text: str) -> None:
        outcome = await move_queue.submit(self.subject, self.device, text)
        if snapshot := outcome.reply.get("snapshot"):
            self.sent_seq = max(self.sent_seq, snapshot["seq"])
        await self.send_json(outcome.reply)
        if outcome.changed:
            self.wire.allowance += 1  # the game itself limits these
            await publish(outcome.changed)
            process_stats.note_move(monotonic() - self.wire.heard_at)

    @classmethod
    def deliver(cls, sockets: list[Self], news: bytes) -> None:
        table_state = TableState.loads(news)
        for socket in sockets:
            socket.offer(table_state)

    def offer(self, table_state: TableState) -> None:
        if not self.pupil_ids:
            self.early = table_state
        elif table_state.seq > self.sent_seq:
            self.sent_seq = table_state.seq
            if snapshot := table_state.snapshot(self.pupil_ids):
                self.push(snapshot)
            else:
                self.hang_up()


class CarriedTable(TableConsumer):
    """A table that a lesson's page follows over the lesson's socket, and not one of its own."""

    is_open = True
    is_playing = False

    def __init__(self, carrier: Socket, when_over: Callable[[], None]) -> None:
        self.carrier, self.device, self.when_over = carrier, carrier.device, when_over

    @classmethod
    def relay(cls) -> Relay[Any]:
        """The one that the watcher goes through."""
        return TableConsumer.relay()

    @property
    def wire(self) -> Socket:
        return self.carrier

    async def sit_at(self, table_id: str) -> None:
        try:
            await super().sit_at(table_id)
        except OUTAGES:  # the watcher tries again
            last_outage.note()

    def hang_up(self, code: int = NO_SEAT) -> None:
        if self.is_open:
            self.carrier.hang_up(code)

    async def send_json(self, content: Json) -> None:
        """With the table's id, since the page may have gone on to the next."""
        if status := (content.get("snapshot") or content).get("status"):
            was_playing, self.is_playing = self.is_playing, status == Status.PLAYING
            if was_playing and not self.is_playing:
                self.when_over()
        await self.carrier.send_json({**content, "table": self.subject})
