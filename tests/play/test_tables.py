from random import Random

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from games.assignments.actions import Terms, assign, set_terms
from games.play import ticker
from games.play.export import record_of
from games.play.homework import games_done
from games.play.models import Event, Table
from games.play.seating import rotate
from games.spec.registry import replay
from tests.helpers import Player, careful_move, pass_time, play_out, seat_together, tick


def stay(players, seconds):
    for _ in range(seconds // 5):
        pass_time(5)
        for player in players:
            player.snapshot()
        tick()


def test_classmates_wait_at_one_table_until_it_is_full(assignment, pupils):
    waiting = [Player(pupil).sit("pupil:classmates", assignment) for pupil in pupils[:3]]
    assert Table.objects.get().status == "waiting"
    assert waiting[0].play(1)["reason"] == "not_started"
    Player(pupils[3]).sit("pupil:classmates", assignment)
    assert Table.objects.get().status == "playing"


def test_starting_early_leaves_the_empty_seats_to_bots(assignment, pupils):
    first, _ = seat_together(assignment, [Player(pupil) for pupil in pupils[:2]])
    assert sorted(map(len, record_of(first.table)["seats"])) == [0, 0, 1, 1]


def test_a_child_who_left_or_vanished_while_waiting_is_not_dealt_in(assignment, pupils):
    stays, leaves, _ = (Player(pupil).sit("pupil:classmates", assignment) for pupil in pupils[:3])
    leaves.client.post(reverse("pupil:leave", args=[leaves.table_id]))
    stay([stays], 25)
    stays.send({"type": "start"})
    assert [place.pupil for place in stays.table.places.all()] == [stays.pupil]


def test_a_double_tap_makes_one_table(assignment, ana):
    Player(ana).sit("pupil:bots", assignment).sit("pupil:bots", assignment)
    assert Table.objects.count() == 1


@pytest.mark.parametrize(("multiple", "seats"), [(2, 2), (7, 4), (20, 9)])
def test_bots_play_a_game_out_and_it_counts_as_homework(school_class, ana, multiple, seats):
    work = assign(
        school_class, "multiples", Terms(options={"multiple": multiple}, games=1, seats=seats)
    )
    player = Player(ana).sit("pupil:bots", work)
    while player.table.status == "playing":
        if message := careful_move(player.snapshot()):
            player.send(message)
        else:
            pass_time(6)
            tick()
    assert Event.objects.filter(by="bot").count() == 10 * (seats - 1)
    assert (player.table.setting, player.table.due_at) == ("home", None)
    assert games_done([work]) == {(work.id, ana.id): 1}


@pytest.fixture
def bot_to_move(assignment, ana):
    player = Player(ana).sit("pupil:bots", assignment)
    if player.snapshot()["turn"] == player.snapshot()["seat"]:
        player.play(1)
    return player


def test_a_bot_takes_over_a_second_to_think(bot_to_move):
    table = bot_to_move.table
    assert 1 < (table.due_at - table.turn_started_at).total_seconds() < 3


def test_a_table_sleeps_while_nobody_is_at_it(bot_to_move):
    pass_time(3600)
    tick()
    assert (bot_to_move.table.due_at, Event.objects.filter(by="bot").count()) == (None, 0)
    bot_to_move.snapshot()
    stay([bot_to_move], 10)
    assert Event.objects.filter(by="bot").exists()


def test_a_child_who_is_there_is_never_hurried(players):
    stay(players, 120)
    assert not Event.objects.exists()


def test_a_stand_in_plays_for_a_child_gone_a_minute_until_she_is_back(players):
    gone, *others = players
    stay(others, 30)
    assert others[0].snapshot()["seats"][0]["away"]
    assert not Event.objects.exists()
    stay(others, 35)
    assert list(Event.objects.values_list("seat", "by", "member")) == [(0, "bot", None)]

    assert len(gone.snapshot()["view"]["hand"]) == 9
    play_out(players)
    assert Event.objects.filter(by="bot").count() == 1


def test_after_a_restart_everyone_gets_time_to_come_back(players):
    pass_time(600)
    ticker.give_grace()
    stay(players[1:], 30)
    assert not Event.objects.exists()
    players[0].play(1)
    assert Event.objects.get().interrupted


def test_a_table_that_raises_is_backed_off(bot_to_move, caplog):
    Table.objects.update(bot_level="unknown")
    pass_time(6)
    assert tick() == [None]
    assert (bot_to_move.table.failures, ticker.agenda()[0]) == (1, [])
    assert bot_to_move.table_id in caplog.text


def test_children_change_seats_between_games(players, assignment):
    play_out(players)
    again = seat_together(assignment, players)
    assert all(before is not after for before, after in zip(players, again, strict=True))


@given(st.integers(2, 8), st.integers(0, 10**6), st.data())
def test_nobody_keeps_their_seat_when_last_seats_differed(seats, seed, data):
    last = data.draw(st.lists(st.integers(0, seats - 1), min_size=1, unique=True))
    chosen = rotate(last, seats, Random(seed))
    assert len(set(chosen)) == len(last)
    assert all(before != after for before, after in zip(last, chosen, strict=True))


def test_tens_is_played_recorded_and_replayed_through_the_same_code(school_class, pupils):
    work = assign(school_class, "tens", Terms(options={"hand_size": 4, "deals": 2}, games=1))
    players = seat_together(work, [Player(pupil) for pupil in pupils[:2]])
    play_out(players)
    record = record_of(players[0].table)
    assert [len(stock) for stock in record["stocks"]] == [72, 72]
    assert replay(record).end.dump() == players[0].table.state
    tally = players[0].snapshot()["view"]["tally"]
    assert all(sum(cards) % 10 == 0 for cards in tally["face_up"])


def test_new_practice_leaves_unfinished_practice_to_be_resumed(ana):
    player = Player(ana)
    for topic in (7, 7, 8, 7):
        duel = reverse("pupil:practise", args=["multiples", topic], query={"rung": "duel"})
        player.client.post(duel)
    found = [(table.topic, table.status) for table in Table.objects.order_by("started_at")]
    assert found == [(7, "playing"), (8, "playing")]
    assert player.client.get(reverse("pupil:practise", args=["tens", 9])).status_code == 404


def test_a_waiting_table_from_before_an_edit_is_not_joined(assignment, pupils):
    Player(pupils[0]).sit("pupil:classmates", assignment)
    set_terms(assignment, Terms(options={"multiple": 3, "wrap": True}, games=1))
    assert Player(pupils[1]).sit("pupil:classmates", assignment).table.options["wrap"]
