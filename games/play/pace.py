"""When the ticker must next look at a table: for a bot's move, or for a child who has gone."""

from datetime import datetime, timedelta

from django.conf import settings

from games.play.loaded_table import LoadedTable
from games.play.models import Status
from games.play.players import Player

AWAY_AFTER = timedelta(seconds=20)
STAND_IN_AFTER = timedelta(seconds=60)  # long enough to fetch another tablet
BOT_THINKS_SECONDS = (1.3, 2.6)


def last_seen(loaded: LoadedTable, players: list[Player]) -> datetime:
    # Counting from the waking gives everyone time to come back after a break or a restart.
    return max([loaded.table.woken_at, *(player.seen_at for player in players)])


def is_away(loaded: LoadedTable, players: list[Player]) -> bool:
    if players and all(player.has_left for player in players):
        return True
    return loaded.now >= last_seen(loaded, players) + AWAY_AFTER


def bot_may_play(loaded: LoadedTable) -> bool:
    players = loaded.awaited_at(loaded.game.turn)
    return not players or loaded.now >= last_seen(loaded, players) + STAND_IN_AFTER


def next_deadline(loaded: LoadedTable) -> datetime | None:
    if not loaded.table.needs_ticking:
        return None
    if loaded.table.status == Status.WAITING:
        return min((last_seen(loaded, [p]) + AWAY_AFTER for p in loaded.players), default=None)
    if bot_may_play(loaded):
        seconds = loaded.rng.uniform(*BOT_THINKS_SECONDS) + loaded.game.seconds_to_look
        since = max(loaded.table.turn_started_at, loaded.table.woken_at)
        return since + timedelta(seconds=seconds * settings.BOT_PACE)
    players = loaded.awaited_at(loaded.game.turn)
    return last_seen(loaded, players) + (STAND_IN_AFTER if is_away(loaded, players) else AWAY_AFTER)
