"""Checks this process's sockets against the database, in a few queries for all of them.

Channels delivers at most once, and in a game of turns one lost message leaves everyone waiting.
The same round closes the sockets of revoked sign-ins, and notes who is still there.
"""

import asyncio
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.play import presence, seen
from games.play.models import UNFINISHED, Place
from games.pupil.consumer import TableConsumer
from schoolgames.common.process_stats import process_stats
from schoolgames.common.threads import on_play_thread

ROUND_SECONDS = 2
BATCH = 250  # small, since moves wait behind each


async def watch() -> float:
    relay = TableConsumer.relay()
    sockets = [s for table in relay.listeners.values() for s in table if s.is_open]
    process_stats.sockets = len(sockets)
    for start in range(0, len(sockets), BATCH):
        suspects = await on_play_thread(_check, sockets[start : start + BATCH])
        # A broadcast may have come meanwhile. The rest go together: one by one behind a long queue
        # of moves, the round would take so long that children who are here counted as away.
        behind = [socket for socket, seq in suspects if seq is None or seq > socket.sent_seq]
        await asyncio.gather(*(socket.catch_up() for socket in behind))
    await relay.retry_subscriptions()
    return ROUND_SECONDS


class _Seated(NamedTuple):
    """A pupil at a table, on one of the devices on which they are signed in."""

    pupil_id: str
    place_id: int
    seen_at: datetime
    seq: int
    status: str


def _seated(table_ids: set[str], now: datetime) -> defaultdict[tuple[str, str], list[_Seated]]:
    """By table and device."""
    places = Place.objects.filter(table__in=table_ids, pupil__sign_ins__expires_at__gt=now)
    seated = defaultdict(list)
    for table_id, device, *row in places.order_by().values_list(
        "table", "pupil__sign_ins__device", "pupil", "id", "seen_at", "table__seq", "table__status"
    ):
        seated[table_id, device].append(_Seated._make(row))
    return seated


def _check(sockets: list[TableConsumer]) -> list[tuple[TableConsumer, int | None]]:
    """Notes who is present. Returns the sockets that need a fresh look, or one if behind a seq."""
    now = timezone.now()
    seated = _seated({socket.subject for socket in sockets}, now)
    behind: list[tuple[TableConsumer, int | None]] = []
    present: list[int] = []
    for socket in sockets:
        own = seated[socket.subject, socket.device]
        if not own or {row.pupil_id for row in own} != socket.pupil_ids:
            behind.append((socket, None))
        elif not socket.wire.is_silent:
            in_play = [row for row in own if row.status in UNFINISHED]
            if not all(seen.is_here(row.seen_at, now) for row in in_play):
                behind.append((socket, None))
                continue
            if own[0].seq > socket.sent_seq:
                behind.append((socket, own[0].seq))
            present += [row.place_id for row in in_play if seen.is_due_a_note(row.seen_at, now)]
    presence.note_present(present)
    return behind
