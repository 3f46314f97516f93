"""Children come, go and stall, and the lesson goes on."""

from collections import Counter
from contextlib import suppress
from itertools import count

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from accounts.classes.actions import create_class, move_pupil, take_out_of_class
from accounts.models import SignIn
from accounts.pupils import lesson_codes
from games.lessons import actions
from games.personal_data.erasure import erase
from games.play.export import record_of
from games.play.models import Event, Table
from games.progress.figures import skills_of
from tests.helpers import Player, careful_move, play_out
from tests.lessons.test_lessons import by_seat


def shown_tables(room):
    return [
        [shown.number for shown in room.page("wall").context["wall"].tables],
        [number for number, _children in room.page("projector").context["board"].seating],
    ]


def test_a_friend_at_a_full_table_gets_a_seat_of_their_own_in_the_next_game(room, clock):
    *punctual, last = room.enrol(5)
    players = room.start(punctual)
    host = players[0].add(last).check_in()
    assert list(map(len, record_of(host.table)["seats"])) == [1] * 4
    play_out(players)
    clock.advance(21)
    assert list(map(len, record_of(host.check_in().table)["seats"])) == [1] * 5
    assert len(host.snapshot()["also"]) == 1


def test_in_teams_a_friend_joins_the_tablets_team_at_once(room, pupils):
    host = room.start(pupils[:3], teams="tablet")[0].add(pupils[3]).check_in()
    assert [host.pupil.id, pupils[3].id] in record_of(host.table)["seats"]


def test_a_pause_reaches_a_finished_table_and_the_lobby(room, pupils, clock):
    players = room.start(pupils)
    play_out(players)

    def paused():
        where = players[0].client.post(reverse("pupil:where")).json()
        return players[0].snapshot()["paused"], where["paused"]

    room.do("pause")
    clock.advance(30)
    assert (paused(), Table.objects.count()) == ((True, True), 1)
    room.do("resume")
    assert paused() == (False, False)
    room.do("pause")
    room.do("end")
    assert not Table.objects.get().paused


def test_a_stall_on_a_question_is_marked_on_the_wall(room, pupils, clock):
    players = by_seat(room.start(pupils))
    while not (asked := next((p for p in players if p.snapshot()["question"]), None)):
        mover = players[players[0].snapshot()["turn"]]
        mover.send(careful_move(mover.snapshot()))

    def marked_after(seconds):
        clock.advance(seconds)
        asked.snapshot()
        page = room.page("wall")
        stuck = [c.name for c in page.context["wall"].tables[0].children if c.stuck_on_question]
        assert ("stuck on a question" in page.text) == bool(stuck)
        return stuck

    assert [marked_after(14) for _ in range(3)] == [[], [], [asked.pupil.given]]
    asked.send(careful_move(asked.snapshot()))
    assert marked_after(1) == []


@pytest.mark.parametrize("erased", [False, True])
def test_after_last_game_bots_finish_a_table_whose_children_are_gone(room, pupils, clock, erased):
    room.start(pupils[:2], bots="")
    clock.advance(70)
    assert Table.objects.get().due_at is None
    for pupil in pupils[:2] if erased else []:
        erase(pupil, room.school_class.school.staff.get())
    room.do("last_game")
    for _ in range(22):
        clock.advance(10)
    assert Table.objects.get().status == "finished"
    assert "Every table has finished" in room.page("wall").text


@pytest.mark.parametrize("to_another_class", [True, False])
def test_nobody_waits_for_a_child_who_left_the_class(room, pupils, owner, clock, to_another_class):
    leaver = by_seat(room.start(pupils))[0].pupil
    if to_another_class:
        move_pupil(leaver, create_class(owner, "5b", []))
    else:
        take_out_of_class(leaver)
    clock.advance(4)
    assert list(Event.objects.values_list("seat", "by")) == [(0, "bot")]
    assert leaver.given not in [
        c.name for c in room.page("wall").context["wall"].tables[0].children
    ]


def test_a_child_who_lingers_over_the_result_is_dealt_in_but_one_who_had_gone_is_not(room, clock):
    *stayers, _gone = room.start(room.enrol(5))
    play_out(stayers)
    clock.advance(25)
    seats = record_of(Table.objects.get(status="playing"))["seats"]
    assert sorted(seats) == sorted([player.pupil.id] for player in stayers)


def test_seating_by_hand_returns_to_the_tab_that_it_came_from(room, pupils):
    room.open(seating="hand")
    Player(pupils[0]).check_in()
    wall, projector = (
        reverse(f"teacher:{p}", args=[room.lesson.id]) for p in ("wall", "projector")
    )
    seating = room.teacher.post(f"{wall}control/", {"do": "deal", "projector": ""}).url
    assert room.teacher.get(seating).context["back"] == projector
    assert room.teacher.post(seating, {"topic_1": 7}).url == projector
    assert room.teacher.post(f"{wall}seating/", {"topic_1": 7}).url == wall


def test_a_second_tap_on_start_stays_on_the_projector(room):
    assert room.open().url == room.open().url


def test_a_table_emptied_by_seating_or_erasure_leaves_wall_and_projector(room, clock):
    players = room.start(room.enrol(8))
    tables = {number: [p for p in players if p.table.desk.number == number] for number in (1, 2)}
    everyone_to_one = {f"table_{player.pupil.id}": 1 for player in players}
    room.teacher.post(reverse("teacher:seating", args=[room.lesson.id]), everyone_to_one)
    assert shown_tables(room) == [[1, 2]] * 2
    play_out(tables[2])
    assert shown_tables(room) == [[1], []]  # the projector seats only the first game
    for player in tables[1]:
        erase(player.pupil, room.school_class.school.staff.get())
    assert shown_tables(room) == [[]] * 2


def test_ending_signs_out_a_replaced_tablet_but_not_one_that_never_took_part(room, pupils):
    room.start(pupils[:2])
    Player(pupils[0]).check_in()
    at_home = Player(pupils[1])
    room.do("end")
    assert (SignIn.objects.count(), room.lesson.devices) == (1, [])
    assert at_home.client.get(reverse("pupil:home")).status_code == 200


@pytest.mark.parametrize(("ending", "signed_in"), [("let_in", 1), ("decline", 0), ("expire", 0)])
def test_a_request_to_be_let_in_is_on_the_pile_until_it_ends(room, ana, clock, ending, signed_in):
    room.start(room.school_class.pupils.exclude(id=ana.id), layout="one_pile")
    tablet, door = Client(), f"{lesson_codes.path_of(room.lesson.code)}{ana.id}/knock/"
    tablet.post(door)
    assert reverse("teacher:knocks", args=[room.lesson.id]) in room.page("projector").text
    [(knock, child)] = room.page("knocks").context["knocks"]
    assert child.name == "Ana"

    if ending == "expire":
        clock.advance(lesson_codes.KNOCK_LASTS.total_seconds())
        assert "Ana" not in room.page("knocks").text
    room.teacher.post(reverse("teacher:let_in", args=[room.lesson.id, knock.id]), {ending: ""})
    assert tablet.get(door).status_code == 302
    assert ana.sign_ins.count() == signed_in
    assert "asks to be let in" not in room.page("wall").text


@pytest.mark.parametrize("game", [{}, {"game": "tens", "hand_size": 5}])
@pytest.mark.parametrize("spoil", [None, [], {"old": 1}, "hands", "renamed"])
def test_a_lost_or_unreadable_state_is_rebuilt_from_the_log(room, pupils, game, spoil):
    first, second = by_seat(room.start(pupils[:2], bots="", **game))
    first.send(careful_move(first.snapshot()))
    before, state = second.snapshot(), second.table.state
    if spoil == "renamed":  # the field has a default, which must not stand in for it
        spoil = {"latest" if key == "last" else key: value for key, value in state.items()}
    Table.objects.update(state=state | {"hands": 3} if spoil == "hands" else spoil)
    assert second.snapshot() == before
    assert second.send(careful_move(before))["type"] == "ack"
    assert second.table.state.keys() == state.keys()


def deal_with_a_break(room, monkeypatch, pupils, commits, meanwhile, **choices):
    """Deals, and lets something happen after so many commits."""
    room.open(**choices)
    players = [Player(pupil).check_in() for pupil in pupils]
    locked, so_far = actions.locked, count()

    def after_a_break(lesson_id):
        if not connection.savepoint_ids[depth:] and next(so_far) == commits:
            meanwhile()
        return locked(lesson_id)

    depth = len(connection.savepoint_ids)
    monkeypatch.setattr(actions, "locked", after_a_break)
    with suppress(OperationalError):
        actions.deal(room.lesson.id, skills_of)
    return players


def test_a_projector_that_loads_during_the_deal_shows_the_pile(room, pupils, monkeypatch):
    shown = []

    def load():
        shown.append(room.page("projector").templates[0].name)

    deal_with_a_break(room, monkeypatch, pupils, 1, load, layout="one_pile")
    assert shown == ["teacher/pile.html"]


def test_the_dealer_finishes_a_deal_that_broke_off(room, clock, monkeypatch):
    def fail():
        raise OperationalError

    players = deal_with_a_break(room, monkeypatch, room.enrol(12), 2, fail)
    assert Table.objects.count() == 1
    clock.advance(0)
    assert sorted(Counter(each.check_in().table_id for each in players).values()) == [4, 4, 4]


@pytest.mark.parametrize(
    ("control", "tables"),
    [
        ("deal", [("multiples", "playing", False)] * 3),
        ("pause", [("multiples", "playing", True)] * 3),
        ("end", [("multiples", "stopped", False)]),
        ("closing", [("multiples", "stopped", False)] + [("rounds", "playing", False)] * 12),
    ],
)
def test_a_tap_during_the_deal_holds_for_the_tables_still_to_come(
    room, monkeypatch, control, tables
):
    deal_with_a_break(room, monkeypatch, room.enrol(12), 2, lambda: room.do(control))
    assert sorted(Table.objects.values_list("game", "status", "paused")) == tables
