"""Checks this process's sockets against the database, in a few queries for all of them.

Channels delivers at most once, and in a game of turns one lost message leaves everyone waiting.
The same round closes the sockets of revoked sign-ins, and notes who is still there.
"""

import asyncio
import logging
from collections import defaultdict
from time import monotonic

from django.utils import timezone

from accounts.models import SignIn
from games.play import pace, presence
from games.play.models import UNFINISHED, Place
from games.play.threads import in_thread
from games.pupil.consumer import TableConsumer

ROUND_SECONDS = 2
SILENT_AFTER_SECONDS = 10  # browsers ping every four; a sleeping tablet's socket stays open
BATCH = 500

logger = logging.getLogger(__name__)


async def run_watcher() -> None:
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        try:
            await watch()
        except Exception:
            logger.exception("The sockets could not be checked.")


async def watch() -> None:
    sockets = [socket for socket in TableConsumer.connected if socket.sent_seq >= 0]
    for start in range(0, len(sockets), BATCH):
        behind = await in_thread(_check, sockets[start : start + BATCH])
        # A socket that closed meanwhile raises, which is no concern of the others.
        await asyncio.gather(*(socket.catch_up() for socket in behind), return_exceptions=True)


def _check(sockets: list[TableConsumer]) -> list[TableConsumer]:
    """Notes who is present, and returns the sockets that need a fresh look."""
    signed_in: defaultdict[str, set[str]] = defaultdict(set)
    sign_ins = SignIn.objects.valid().filter(device__in={socket.device for socket in sockets})
    for device, pupil in sign_ins.values_list("device", "pupil"):
        signed_in[device].add(pupil)
    rows = Place.objects.filter(table__in={socket.table_id for socket in sockets}).order_by()
    places = {
        (row.table, row.pupil): row
        for row in rows.values_list(
            "id", "table", "pupil", "seen_at", "table__seq", "table__status", named=True
        )
    }

    now, behind = timezone.now(), []
    present: list[int] = []
    for socket in sockets:
        own = [places[key] for p in socket.pupil_ids if (key := (socket.table_id, p)) in places]
        if not own or signed_in[socket.device] != socket.pupil_ids:
            behind.append(socket)
        elif monotonic() - socket.heard_at < SILENT_AFTER_SECONDS:
            unseen_for = now - min(place.seen_at for place in own)
            live = own[0].table__status in UNFINISHED
            if own[0].table__seq > socket.sent_seq or (live and unseen_for >= pace.AWAY_AFTER):
                behind.append(socket)
            elif live and unseen_for >= presence.NOTE_EVERY:
                present.extend(place.id for place in own)
    presence.note_present(present)
    return behind
