"""On SQLite, moves that have had to wait for the one play thread share a commit.

A flush to disk takes as long as a move, so this lets a busy server catch up. No move is
acknowledged before that commit, and if anything goes wrong each is tried again on its own.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.db import OperationalError, transaction

from games.play import moves
from games.play.moves import Outcome
from schoolgames.common.threads import on_play_thread

MOST_IN_A_COMMIT = 16  # so that other writers do not wait long


@dataclass
class _Move:
    submit: Callable[[], Outcome]
    is_waiting: bool = True
    outcome: Outcome | None = None  # once it has been committed with others


_waiting: deque[_Move] = deque()  # in the same order as their turns on the play thread


async def submit(table_id: str, device: str, text: str) -> Outcome:
    """As `moves.submit`, from the event loop."""
    if settings.DATABASE_URL:  # PostgreSQL shares flushes by itself
        return await on_play_thread(moves.submit, table_id, device, text)
    _waiting.append(move := _Move(partial(moves.submit, table_id, device, text)))
    return await asyncio.shield(on_play_thread(_take_turn, move))  # or the two orders would part


def _take_turn(move: _Move) -> Outcome:
    if move.is_waiting:
        together = [_waiting.popleft() for _ in range(min(len(_waiting), MOST_IN_A_COMMIT))]
        for each in together:
            each.is_waiting = False
        if len(together) > 1:
            with suppress(Exception):  # the move that caused it raises it again, in its own turn
                _commit(together)
    return move.outcome or move.submit()


def _commit(together: list[_Move]) -> None:
    outcomes = []
    with transaction.atomic():
        for move in together:
            outcomes.append(outcome := move.submit())
            if outcome.http_status == HTTPStatus.SERVICE_UNAVAILABLE:
                raise OperationalError  # the moves before it are lost with the connection
    for move, outcome in zip(together, outcomes, strict=True):
        move.outcome = outcome
