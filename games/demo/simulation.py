"""Plays whole games with simulated pupils, through the same code that takes real moves."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random

from accounts.models import Pupil
from games.demo.pupils import SimulatedPupil
from games.play.models import Event, Place, Table
from games.play.sitters import Sitter
from games.play.sitting import Sitting
from games.play.ticker import play_bot
from games.rules.game import Move
from games.rules.records import By

BETWEEN_MOVES = timedelta(seconds=1)


def simulate(
    table: Table,
    pupils: Sequence[Pupil],
    minds: Mapping[str, SimulatedPupil],
    start: datetime,
    rng: Random,
) -> Sitting:
    """The finished game, not yet stored."""
    seats = rng.sample(range(table.seats), len(pupils))
    sitters = [
        Sitter(pupil.id, pupil.given, pupil.family, pupil.avatar, [], 0, seat, 0, start)
        for seat, pupil in zip(seats, pupils, strict=True)
    ]
    mind_at = {seat: minds[pupil.id] for seat, pupil in zip(seats, pupils, strict=True)}
    sitting = Sitting(table, sitters, now=start, rng=rng)
    sitting.deal()
    while (seat := sitting.game.turn) is not None:
        sitting.now += BETWEEN_MOVES
        if seat not in mind_at:
            play_bot(sitting)
            continue
        _act(sitting, seat, *mind_at[seat].move(sitting.game.view(seat), rng))
        if question := sitting.question_for(seat):
            multiple = table.options["multiple"]
            _act(sitting, seat, *mind_at[seat].answer(question["given"], multiple, rng))
    return sitting


def _act(sitting: Sitting, seat: int, move: Move, think_ms: int) -> None:
    sitting.now += timedelta(milliseconds=think_ms)
    sitting.play(seat, move, By.SOLO, member=0, think_ms=think_ms)


def store(sittings: Sequence[Sitting]) -> None:
    Table.objects.bulk_create(sitting.table for sitting in sittings)
    Place.objects.bulk_create(
        Place(table=sitting.table, seat=sitter.seat, pupil_id=sitter.id, seen_at=sitter.seen_at)
        for sitting in sittings
        for sitter in sitting.sitters
    )
    Event.objects.bulk_create(event for sitting in sittings for event in sitting.new_events)
