"""When the ticker must next look at a table: for a bot's move, or for a child who has gone."""

from datetime import datetime, timedelta

from django.conf import settings

from games.play.loaded_table import LoadedTable
from games.play.models import Status
from games.play.seen import AWAY_AFTER, is_here
from games.play.storage import Player
from games.rules.fields import Json

STAND_IN_AFTER = timedelta(seconds=60)  # long enough to fetch another tablet
STUCK_AFTER = timedelta(seconds=40)  # the child's own screen nudges them at twenty
BOT_THINKS_SECONDS = (1.3, 2.6)
QUICKEST_BOT_SECONDS = 0.5  # in a game that hurries its bots
BOTS_WAIT = timedelta(seconds=45)  # for a child's answer
AFTER_LAST_TURN = timedelta(seconds=3)  # between looks at who has still to answer


def last_seen(loaded: LoadedTable, players: list[Player]) -> datetime:
    # Counting from the waking gives everyone time to come back after a break or a restart.
    return max([loaded.table.woken_at, *(player.seen_at for player in players)])


def is_away(loaded: LoadedTable, players: list[Player]) -> bool:
    if players and all(player.has_left for player in players):
        return True
    return not is_here(last_seen(loaded, players), loaded.now)


def present(loaded: LoadedTable, players: list[Player]) -> list[Player]:
    return [player for player in players if not is_away(loaded, [player])]


def is_gone(loaded: LoadedTable, players: list[Player]) -> bool:
    return not players or loaded.now >= last_seen(loaded, players) + STAND_IN_AFTER


def bot_may_play(loaded: LoadedTable) -> bool:
    players = loaded.awaited_at(loaded.game.turn)
    # A drill keeps for its child, even if a friend who has finished is still looking at it.
    return not players if loaded.table.spec.drill else is_gone(loaded, players)


def asked_at(loaded: LoadedTable, question: Json) -> datetime:
    return max(datetime.fromisoformat(question["asked_at"]), loaded.table.woken_at)


def bots_wait_until(loaded: LoadedTable) -> datetime:
    """They wait only while every seat has a question to work on, so nobody sits idle for it."""
    asked = [loaded.question_for(player.seat) for player in present(loaded, loaded.players)]
    return min(
        (
            asked_at(loaded, question) + BOTS_WAIT if question else loaded.table.woken_at
            for question in asked
        ),
        default=loaded.table.woken_at,
    )


def next_deadline(loaded: LoadedTable) -> datetime | None:
    if not loaded.table.needs_ticking:
        return None
    if loaded.table.status == Status.WAITING:
        return min((last_seen(loaded, [p]) + AWAY_AFTER for p in loaded.players), default=None)
    if loaded.game.turn is None:
        return loaded.now + AFTER_LAST_TURN
    if bot_may_play(loaded):
        thinking = loaded.rng.uniform(*BOT_THINKS_SECONDS) * loaded.game.bot_pace
        seconds = max(thinking, QUICKEST_BOT_SECONDS) + loaded.game.seconds_to_look
        since = max(loaded.table.turn_started_at, loaded.table.woken_at)
        return max(since + timedelta(seconds=seconds * settings.BOT_PACE), bots_wait_until(loaded))
    players = loaded.awaited_at(loaded.game.turn)
    if loaded.table.spec.drill and is_away(loaded, players):
        return loaded.now + AWAY_AFTER
    return last_seen(loaded, players) + (STAND_IN_AFTER if is_away(loaded, players) else AWAY_AFTER)
