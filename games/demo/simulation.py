"""Plays whole games with simulated pupils, through the same code that takes real moves."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random

from accounts.models import Pupil
from games.facts.learner import Learner
from games.play import pinning, questions
from games.play.loaded_table import LoadedTable
from games.play.models import Event, Place, Table
from games.play.storage import Player
from games.play.ticker import play_bot
from games.rules.game import Move
from games.rules.records import By
from games.spec.demo import Aptitude, SimulatedPupil

BETWEEN_MOVES = timedelta(seconds=1)


def simulate(
    table: Table,
    pupils: Sequence[Pupil],
    aptitudes: Mapping[str, Aptitude],
    start: datetime,
    rng: Random,
    weeks_ago: int = 0,
) -> LoadedTable:
    """The finished game, not yet stored. Its questions are chosen as for children who are new."""
    seats = rng.sample(range(table.seats), len(pupils))
    players = [
        Player(pupil.id, pupil.given, pupil.family, 0, pupil.avatar, [], 0, seat, 0, start)
        for seat, pupil in zip(seats, pupils, strict=True)
    ]
    demo = table.spec.demo
    assert demo is not None
    mind_at = {p.seat: demo.pupil(aptitudes[p.id], table.topic, weeks_ago) for p in players}
    newcomer = Learner(times_up_to=table.school.times_up_to)
    for player in players if table.rules.adapts(table.pinned_options) else ():
        player.pinned = pinning.notes_on(table, newcomer)
    loaded = LoadedTable(table, players, now=start, rng=rng)
    loaded.deal([newcomer] * len(players) if table.rules.adapts(table.pinned_options) else ())
    play_out(loaded, mind_at)
    return loaded


def play_out(loaded: LoadedTable, mind_at: Mapping[int, SimulatedPupil]) -> None:
    """The pupils are by seat, and bots have the others."""
    rng = loaded.rng
    while (seat := loaded.game.turn) is not None:
        loaded.now += BETWEEN_MOVES
        if seat not in mind_at:
            play_bot(loaded)
            questions.keep_up(loaded)
            continue
        _act(loaded, seat, *mind_at[seat].act(loaded.game.view(seat), None, rng))
        while question := loaded.question_for(seat):
            _act(loaded, seat, *mind_at[seat].act(loaded.game.view(seat), question["given"], rng))


def _act(loaded: LoadedTable, seat: int, move: Move, think_ms: int) -> None:
    loaded.now += timedelta(milliseconds=think_ms)
    loaded.play(seat, move, By.SOLO, member=0, think_ms=think_ms)
    questions.keep_up(loaded)


def store(played: Sequence[LoadedTable]) -> None:
    Table.objects.bulk_create(loaded.table for loaded in played)
    Place.objects.bulk_create(
        Place(table=loaded.table, seat=player.seat, pupil_id=player.id, seen_at=player.seen_at)
        for loaded in played
        for player in loaded.players
    )
    Event.objects.bulk_create(event for loaded in played for event in loaded.new_events)
