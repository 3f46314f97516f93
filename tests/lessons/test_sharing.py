"""Friends on one tablet, children who change tablets, and the break between two tables."""

from random import Random

import pytest
from django.urls import reverse

from games.catalogue.multiples.simulated import MultiplesPupil
from games.catalogue.rounds.questions import Question
from games.lessons.wall import wall_of
from games.play.models import Event
from tests.helpers import Player, careful_move, move_message, run_jobs
from tests.lessons.steering import give
from tests.rounds.playing import answer_all

FLAWLESS = MultiplesPupil(1)


@pytest.fixture
def wait(clock):
    """Lets time pass while these tablets stay on, and go where they are told."""

    def wait(seconds, *tablets):
        for _ in range(0, seconds, 5):
            clock.advance(5)
            for tablet in tablets:
                shown = tablet.table_id
                tablet.table_id = tablet.check_in().table_id or shown
                tablet.snapshot()

    return wait


def stuck(room):
    return {
        child.name
        for shown in wall_of(room.lesson).tables
        for seat in shown.seats
        for child in seat.children
        if seat.stuck or child.stuck_on_question
    }


def views(tablet):
    snapshot = tablet.snapshot()
    return {own["seat"]: own for own in (snapshot, *snapshot["also"])}


def name_at(tablet, seat):
    return tablet.table.places.get(seat=seat).pupil.given


def play_a_card(tablet):
    """False if it is not this tablet's turn. Questions are left open."""
    snapshot = tablet.snapshot()
    if own := views(tablet).get(snapshot["turn"]):
        move, _ = FLAWLESS.act(own["view"], None, Random(0))
        assert tablet.send(move_message(snapshot["turn_number"], move.dump()))["type"] == "ack"
    return bool(own)


def play_every_card(*tablets):
    while any(map(play_a_card, tablets)):
        pass


def answer_stars(tablet, seat):
    while (own := views(tablet)[seat])["question"]:
        move, _ = FLAWLESS.act(own["view"], own["question"], Random(0))
        tablet.send(move_message(own["question"]["turn_number"], move.dump()))


def test_a_friend_is_not_stuck_on_a_turn_behind_a_check_nor_just_after_it(room, pupils, wait):
    (tablet,) = room.start([pupils[:2]], bots="")
    while not (asked := [seat for seat, own in views(tablet).items() if own["question"]]):
        tablet.send(careful_move(tablet.snapshot()))
    wait(45, tablet)
    assert stuck(room) == {name_at(tablet, asked[0])}

    tablet.send(careful_move(tablet.snapshot() | views(tablet)[asked[0]] | {"also": []}))
    wait(30, tablet)
    assert stuck(room) == set()
    wait(15, tablet)
    assert stuck(room) == {name_at(tablet, 1 - asked[0])}


def test_friends_are_not_stuck_on_stars_while_another_has_the_turn(room, pupils, wait):
    (tablet, other) = room.start([pupils[:3], pupils[3]], bots="", preset="jumps")
    while not all(own["question"] for own in views(tablet).values()):
        play_a_card(tablet) or play_a_card(other)
    play_a_card(other)
    wait(45, tablet, other)
    assert stuck(room) - {other.pupil.given} == {name_at(tablet, tablet.snapshot()["turn"])}


@pytest.mark.parametrize("who_gives_up", ["teacher", "classmates"])
def test_a_friend_keeps_the_stars_that_they_could_not_reach(room, pupils, wait, who_gives_up):
    (tablet,) = room.start([pupils[:2]], bots="", preset="jumps")
    play_every_card(tablet)
    wait(45, tablet)
    assert stuck(room) == {name_at(tablet, 1)}  # who played the last card
    if who_gives_up == "teacher":
        route = [room.lesson.id, tablet.table_id, tablet.table.turn_number]
        room.teacher.post(reverse("teacher:stand_in", args=route))
    else:
        wait(50, tablet)
    wait(20, tablet)
    assert [bool(own["question"]) for own in views(tablet).values()] == [True, False]
    assert stuck(room) == set()


@pytest.fixture
def two_tables(room):
    """The owner's tablet, a guest's dead one, and a rival for each. Both are first to play."""

    def two_tables(**choices):
        room.open(seating="hand", bots="", **choices)
        players = [Player(pupil).check_in() for pupil in room.enrol(4)]
        seating = {f"table_{p.pupil.id}": 1 + index // 2 for index, p in enumerate(players)}
        room.teacher.post(reverse("teacher:seating", args=[room.lesson.id]), seating)
        return sorted(players, key=lambda p: (p.check_in().snapshot()["seat"], p.table_id))

    return two_tables


def test_the_owner_gets_her_last_stars_while_a_guest_plays_elsewhere(two_tables, wait):
    owner, guest, rival, _ = two_tables(preset="jumps")
    own_table = owner.table_id
    play_every_card(owner, rival)
    answer_stars(rival, 1)
    play_a_card(guest)
    assert owner.add(guest.pupil).check_in().table_id == own_table
    answer_stars(owner, 0)
    assert owner.table.status == "finished"


def test_a_guest_who_stalls_gives_the_tablet_back_and_is_the_one_marked(room, two_tables, wait):
    owner, guest, *rivals = two_tables(checks="")
    own_table = owner.table_id
    play_a_card(owner)
    play_a_card(rivals[0])
    assert owner.add(guest.pupil).check_in().table_id == guest.table_id
    wait(60, owner, *rivals)
    assert (owner.table_id, stuck(room)) == (own_table, {guest.pupil.given})
    play_a_card(owner)
    assert owner.check_in().table_id == guest.table_id


def test_two_rounds_on_one_tablet_are_done_one_after_the_other(room, pupils, wait):
    owner, guest = room.start(pupils[:2])
    room.do("closing")
    first = owner.add(guest.pupil).check_in().table_id
    for _question in range(3):
        wait(25, owner)
        assert (owner.table_id, stuck(room)) == (first, set())
        snapshot = owner.snapshot()
        owner.send(move_message(snapshot["turn_number"], {"type": "answer", "answer": None}))


@pytest.mark.parametrize("first_to_move", [0, 1])
def test_friends_who_leave_a_dead_tablet_each_get_the_closing_round(
    room, pupils, clock, first_to_move
):
    (dead,) = room.start([pupils[:2]])
    room.do("closing")
    in_order = [dead.check_in().table.places.get(seat=seat).pupil for seat in range(2)]
    for pupil in (in_order[first_to_move], in_order[1 - first_to_move]):
        spare = Player(pupil).check_in()
        clock.advance(2)
        for _question in range(3):
            snapshot = spare.check_in().snapshot()
            asking = snapshot["view"]["asking"]
            move = {"type": "answer", "answer": Question.read(asking).answer}
            assert spare.send(move_message(snapshot["turn_number"], move))["type"] == "ack"
    for _pass in range(12):
        clock.advance(1)
    assert not room.lesson.tables.filter(status="playing").exists()
    wall = wall_of(room.lesson)
    assert (wall.round.finished, [each.at_once for each in wall.outcomes]) == (2, [2, 2, 2])
    run_jobs()
    assert all(each.analysed_seq == each.seq for each in room.lesson.tables.filter(game="rounds"))


@pytest.fixture
def halfway(room, pupils):
    """A tablet has died in the closing round: the friend who has finished, and the one to come."""
    (dead,) = room.start([pupils[:2]])
    room.do("closing")
    while (snapshot := dead.check_in().snapshot())["turn"] == 0:
        move = {"type": "answer", "answer": Question.read(snapshot["view"]["asking"]).answer}
        dead.send(move_message(snapshot["turn_number"], move))
    return [dead.table.places.get(seat=seat).pupil for seat in range(2)]


def test_a_friend_who_has_finished_does_not_keep_a_latecomer_from_the_round(halfway, pupils, clock):
    tablet = Player(halfway[0], pupils[2]).check_in()
    clock.advance(2)
    assert [place.pupil for place in tablet.check_in().table.places.all()] == [pupils[2]]


def test_a_round_keeps_for_a_child_whose_friend_has_finished_elsewhere(room, halfway, wait):
    done, to_come = halfway
    wait(90, Player(done).check_in())
    assert (wall_of(room.lesson).round.is_over, Event.objects.filter(by="bot").count()) == (True, 0)
    assert len(answer_all(Player(to_come).check_in())) == 3


@pytest.mark.parametrize("to", ["an easier table", "a table that is playing"])
def test_a_child_who_changes_tables_has_the_whole_break(room, clock, to):
    players = room.start(room.enrol(6), checks="")
    mover = players[0]
    if to == "an easier table":
        give(room, mover.pupil, "ease 7")
    else:
        seating = {f"table_{mover.pupil.id}": 3 - mover.table.desk.number}
        room.teacher.post(reverse("teacher:seating", args=[room.lesson.id]), seating)
    others = [player for player in players if player.table_id != mover.table_id]
    for _turn in range(200):
        for player in players:
            if (message := careful_move(player.snapshot())) and player not in others:
                player.send(message)
        if mover.table.status == "finished":
            break
        clock.advance(5)

    def has_a_game_after(seconds):
        clock.advance(seconds)
        return bool(mover.check_in().table_id)

    assert [has_a_game_after(seconds) for seconds in (2, 10, 9)] == [False, False, True]
