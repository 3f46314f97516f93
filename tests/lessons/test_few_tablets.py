"""A class of 30 on six tablets: five to a tablet, or by turns."""

from collections import Counter

import pytest
from django.urls import reverse

from accounts.models import SignIn
from games.lessons.attendance import places_in_play
from games.lessons.wall import wall_of
from games.play.models import Event, Place
from tests.lessons.tablets import Tablet, finish, wait

ROUNDS = {"game": "rounds", "times_table": 6}


def begin(room, groups, **choices):
    room.open(**{"preset": "jumps"} | choices)
    tablets = [Tablet(room.lesson).sign_in(*group) for group in groups]
    room.do("deal")
    return tablets


def in_fives(children):
    return [children[first : first + 5] for first in range(0, len(children), 5)]


def answers_by_child():
    places = Place.objects.values_list("table", "seat", "member", "pupil")
    child_at = {tuple(place): pupil for *place, pupil in places}
    answers = Event.objects.filter(by="solo", move__type__in=["recall", "answer"])
    return Counter(map(child_at.get, answers.values_list("table", "seat", "member")))


def playing(room):
    return {place.pupil for place in places_in_play(room.lesson.id)}


def stand_ins():
    seats = set(Place.objects.values_list("table", "seat"))
    return seats & set(Event.objects.filter(by="bot").values_list("table", "seat"))


def test_in_teams_of_five_the_questions_go_round_evenly_over_the_games(room, clock):
    teams = in_fives(room.enrol(30))
    tablets = begin(room, teams, teams="tablet", bots="")
    for rest in (0, 24):
        wait(tablets, clock, rest)
        finish(tablets, clock)
        asked = answers_by_child()
        for team in teams:
            counts = [asked[child.id] for child in team]
            assert max(counts) - min(counts) <= 1
    assert room.lesson.tables.count() == 4
    assert len(asked) == 30


@pytest.mark.parametrize("choices", [{}, {"game": "tens", "hand_size": 7}, ROUNDS])
def test_six_on_a_tablet_have_a_seat_each_and_only_the_one_whose_go_it_is_can_stall(
    room, clock, choices
):
    (tablet,) = begin(room, [room.enrol(6)], **choices)
    table_id = tablet.table_id()
    assert Place.objects.filter(table=table_id, member=0).count() == 6
    for _ in range(3):
        clock.advance(15)
        tablet.client.get(reverse("pupil:snapshot", args=[table_id]))
    wall = wall_of(room.lesson)
    assert (sum(seat.stuck for seat in wall.tables[0].seats), wall.missing) == (1, [])


def test_a_seventh_child_takes_the_tablet_over(room):
    children = room.enrol(7)
    room.open()
    tablet = Tablet(room.lesson).sign_in(*children[:6])
    assert "Add a friend" not in tablet.client.get(reverse("pupil:lesson")).text
    tablet.sign_in(children[6])
    assert SignIn.objects.get().pupil == children[6]


def test_five_on_a_tablet_each_answer_the_closing_round(room, clock):
    tablets = begin(room, [room.enrol(5)], teams="tablet")
    room.do("closing")
    finish(tablets, clock)
    assert list(answers_by_child().values()) == [3] * 5
    assert wall_of(room.lesson).round.is_over


@pytest.mark.parametrize(
    ("size", "choices"),
    [
        (12, {"bots": ""}),
        pytest.param(30, {}, marks=pytest.mark.exhaustive),
        pytest.param(30, {"game": "tens", "hand_size": 5}, marks=pytest.mark.exhaustive),
        pytest.param(30, ROUNDS, marks=pytest.mark.exhaustive),
    ],
)
def test_by_turns_every_child_plays_one_whole_game_of_her_own(room, clock, size, choices):
    children = room.enrol(size)
    tablets = begin(room, [[child] for child in children[:6]], by_turns="on", **choices)
    for done in range(6, size + 1, 6):
        assert playing(room) == set(children[done - 6 : done])
        finish(tablets, clock)
        wait(tablets, clock, 24)
        wall = wall_of(room.lesson)
        assert not playing(room)
        assert [child.name for child in wall.missing] == [each.given for each in children[done:]]
        assert not any(table.needs_teacher for table in wall.tables)
        for tablet, child in zip(tablets, children[done:], strict=False):
            tablet.pass_on().sign_in(child)
        wait(tablets, clock, 16)
    assert (Place.objects.count(), stand_ins()) == (size, set())
    assert room.lesson.desks.count() <= 2
    assert "Everyone has had a turn." in room.page("wall").text


@pytest.fixture
def after_a_turn(room, clock, pupils):
    """Ana and Bo have had their game, and still hold the two tablets."""
    tablets = begin(room, [pupils[:1], pupils[1:2]], by_turns="on", bots="")
    finish(tablets, clock)
    return tablets


def test_the_next_child_has_nothing_of_the_last_and_waits_a_little_for_a_classmate(
    room, clock, pupils, after_a_turn
):
    first, second = after_a_turn
    played = room.lesson.tables.get()
    for page in ("wall", "projector"):
        text = room.page(page).text
        assert ("Still to have a turn: 2" in text, "Still missing" in text) == (True, False)
    first.pass_on().sign_in(pupils[2])
    assert first.client.get(reverse("pupil:snapshot", args=[played.id])).status_code == 404
    wait([first], clock, 8)
    second.pass_on().sign_in(pupils[3])
    wait(after_a_turn, clock, 8)
    assert not playing(room)
    wait(after_a_turn, clock, 8)
    assert first.table_id() == second.table_id() is not None

    room.do("closing")
    finish(after_a_turn, clock)
    assert "Finished: 2 of 4" in room.page("projector").text
    first.pass_on().sign_in(pupils[0])
    wait(after_a_turn, clock, 8)
    assert playing(room) == {pupils[0]}


def test_a_tablet_offers_to_be_passed_on_once_its_game_is_over(room, pupils, after_a_turn):
    tablet, played = after_a_turn[0], room.lesson.tables.get()
    of_the_game = [reverse(f"pupil:{page}", args=[played.id]) for page in ("table", "review")]
    for path in (*of_the_game, reverse("pupil:lesson")):
        assert "Pass the tablet on" in tablet.client.get(path).text
    tablet.pass_on().sign_in(pupils[2])
    assert "Pass the tablet on" not in tablet.client.get(reverse("pupil:lesson")).text


def test_signing_in_again_is_a_second_turn_unless_it_was_the_last_game(room, clock, ana):
    (tablet,) = begin(room, [[ana]], by_turns="on", **ROUNDS)
    finish([tablet], clock)
    wait([tablet], clock, 24)
    assert not playing(room)
    room.do("last_game")
    wait([tablet.pass_on().sign_in(ana)], clock, 8)
    assert not playing(room)
    room.do("more_games")
    wait([tablet], clock, 8)
    assert playing(room) == {ana}


@pytest.mark.parametrize("before", [(), ("pause",)])
def test_whoever_waits_with_a_tablet_is_in_the_last_game_and_nobody_after(
    room, clock, pupils, after_a_turn, before
):
    first, second = after_a_turn
    first.pass_on().sign_in(pupils[2])
    for action in (*before, "last_game", "resume"):
        room.do(action)
    second.pass_on().sign_in(pupils[3])
    room.do("last_game")
    wait(after_a_turn, clock, 16)
    assert playing(room) == {pupils[2]}


def test_a_game_whose_tablet_was_passed_on_halfway_is_stopped(room, clock, pupils):
    (tablet,) = begin(room, [pupils[:1]], by_turns="on")
    wait([tablet.pass_on().sign_in(pupils[1])], clock, 16)
    assert (playing(room), stand_ins()) == ({pupils[1]}, set())


def test_a_dead_tablet_costs_no_turn_and_wins_none(room, clock, ana):
    begin(room, [[ana]], by_turns="on")
    spare = Tablet(room.lesson).sign_in(ana)
    assert spare.table_id() == room.lesson.tables.get().id
    assert room.lesson.attendances.get().waiting_since is None


def test_a_friend_who_signs_in_just_after_the_deal_joins_that_game(room, pupils):
    (tablet,) = begin(room, [pupils[:1]], by_turns="on")
    tablet.sign_in(pupils[1])
    assert playing(room) == set(pupils[:2])
    assert not room.lesson.attendances.exclude(waiting_since=None).exists()


def test_a_clock_that_is_set_back_keeps_no_group_waiting(room, clock, pupils):
    (tablet,) = begin(room, [pupils[:1]], by_turns="on")
    tablet.pass_on().sign_in(pupils[1])
    clock.advance(-600)
    assert playing(room) == {pupils[1]}
