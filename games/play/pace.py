"""When the ticker must next look at a table: for a bot's move, or for a child who has gone."""

from datetime import datetime, timedelta

from django.conf import settings

from games.play.models import Status
from games.play.sitters import Sitter
from games.play.sitting import Sitting

AWAY_AFTER = timedelta(seconds=20)
STAND_IN_AFTER = timedelta(seconds=60)  # long enough to fetch another tablet
BOT_THINKS_SECONDS = (1.3, 2.6)


def last_seen(sitting: Sitting, sitters: list[Sitter]) -> datetime:
    # Counting from the waking gives everyone time to come back after a break or a restart.
    return max([sitting.table.woken_at, *(sitter.seen_at for sitter in sitters)])


def is_away(sitting: Sitting, sitters: list[Sitter]) -> bool:
    return sitting.now >= last_seen(sitting, sitters) + AWAY_AFTER


def bot_may_play(sitting: Sitting) -> bool:
    sitters = sitting.at_seat(sitting.game.turn)
    return not sitters or sitting.now >= last_seen(sitting, sitters) + STAND_IN_AFTER


def next_look(sitting: Sitting) -> datetime | None:
    if not sitting.table.needs_ticking:
        return None
    if sitting.table.status == Status.WAITING:
        return min((last_seen(sitting, [p]) + AWAY_AFTER for p in sitting.sitters), default=None)
    if bot_may_play(sitting):
        seconds = sitting.rng.uniform(*BOT_THINKS_SECONDS) + sitting.game.seconds_to_look
        since = max(sitting.table.turn_started_at, sitting.table.woken_at)
        return since + timedelta(seconds=seconds * settings.BOT_PACE)
    sitters = sitting.at_seat(sitting.game.turn)
    return last_seen(sitting, sitters) + (
        STAND_IN_AFTER if is_away(sitting, sitters) else AWAY_AFTER
    )
