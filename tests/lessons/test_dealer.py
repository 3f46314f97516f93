"""The dealer shares a thread with every move, so it deals a desk at a time."""

from datetime import timedelta

import pytest

from games.lessons import dealer
from games.play import tables
from games.play.models import Status


@pytest.fixture
def idle_desks(room, clock):
    """Of a lesson whose two desks are both ready for their next game."""
    players = room.start(room.enrol(8))
    for table_id in {player.table_id for player in players}:
        tables.stop(table_id)
    for _ in range(6):
        clock.ahead += timedelta(seconds=7)
        for player in players:
            player.check_in()


def in_play(room):
    return room.lesson.tables.filter(status=Status.PLAYING).count()


def test_each_desk_is_dealt_once_and_in_a_step_of_its_own(room, idle_desks):
    (desk_id,) = dealer.advance(room.lesson.id)
    assert in_play(room) == 1
    for _ in range(2):
        dealer.deal_if_ready(room.lesson.id, desk_id)
        assert in_play(room) == 2


def test_a_last_game_that_is_called_between_two_desks_stops_the_dealing(room, idle_desks):
    (desk_id,) = dealer.advance(room.lesson.id)
    room.do("last_game")
    dealer.deal_if_ready(room.lesson.id, desk_id)
    assert in_play(room) == 1
