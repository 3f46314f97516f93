"""Checks this process's sockets against the database, in a few queries for all of them.

Channels delivers at most once, and in a game of turns one lost message leaves everyone waiting.
The same round closes the sockets of revoked sign-ins, and notes who is still there.
"""

import asyncio
from collections import defaultdict

from django.utils import timezone

from games.play import pace, presence, storage
from games.play.storage import PupilOnDevice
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


def _check(sockets: list[TableConsumer]) -> list[tuple[TableConsumer, int | None]]:
    """Notes who is present. Returns the sockets that need a fresh look, or one if behind a seq."""
    now = timezone.now()
    moments = {"now": now, "lately": now - presence.NOTE_EVERY, "away": now - pace.AWAY_AFTER}
    seated: defaultdict[tuple[str, str], list[PupilOnDevice]] = defaultdict(list)
    for row in storage.read_pupils_on_devices({socket.subject for socket in sockets}, **moments):
        seated[row.table_id, row.device].append(row)

    behind: list[tuple[TableConsumer, int | None]] = []
    present: list[int] = []
    for socket in sockets:
        own = seated[socket.subject, socket.device]
        if not own or {row.pupil_id for row in own} != socket.pupil_ids:
            behind.append((socket, None))
        elif not socket.is_silent:
            if own[0].is_live and any(row.away for row in own):
                behind.append((socket, None))
                continue
            if own[0].seq > socket.sent_seq:
                behind.append((socket, own[0].seq))
            present += [row.place_id for row in own if row.is_live and row.unseen_lately]
    presence.note_present(present)
    return behind
