"""When the ticker must next look at a table: for a bot's move, or for a child who has gone."""

from datetime import datetime, timedelta

from django.conf import settings

from games.play.models import Place, Status
from games.play.sitting import Sitting

AWAY_AFTER = timedelta(seconds=20)
STAND_IN_AFTER = timedelta(seconds=60)  # long enough to fetch another tablet
BOT_THINKS_SECONDS = (1.3, 2.6)


def last_seen(sitting: Sitting, places: list[Place]) -> datetime:
    # Counting from the waking gives everyone time to come back after a break or a restart.
    return max([sitting.table.woken_at, *(place.seen_at for place in places)])


def is_away(sitting: Sitting, places: list[Place]) -> bool:
    return sitting.now >= last_seen(sitting, places) + AWAY_AFTER


def bot_may_play(sitting: Sitting) -> bool:
    places = sitting.places_at(sitting.game.turn)
    return not places or sitting.now >= last_seen(sitting, places) + STAND_IN_AFTER


def next_look(sitting: Sitting) -> datetime | None:
    if not sitting.table.needs_ticking:
        return None
    if sitting.table.status == Status.WAITING:
        return min((last_seen(sitting, [p]) + AWAY_AFTER for p in sitting.places), default=None)
    if bot_may_play(sitting):
        seconds = sitting.rng.uniform(*BOT_THINKS_SECONDS) + sitting.game.seconds_to_look
        since = max(sitting.table.turn_started_at, sitting.table.woken_at)
        return since + timedelta(seconds=seconds * settings.BOT_PACE)
    places = sitting.places_at(sitting.game.turn)
    return last_seen(sitting, places) + (STAND_IN_AFTER if is_away(sitting, places) else AWAY_AFTER)
