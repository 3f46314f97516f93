import json

import pytest
from django.urls import reverse

from games.play.export import record_of
from games.play.models import Event, Table
from tests.helpers import Player, careful_move, move_message, play_out, run_jobs
from tests.helpers import figures_for as figures


def test_a_teams_moves_are_nobodys_but_each_member_has_questions_of_their_own(room, pupils):
    play_out(room.start([pupils[:3], pupils[3]], teams="tablet", preset="jumps"))
    run_jobs()
    assert Event.objects.filter(by="team").count() == 10
    for pupil in pupils[:3]:
        place = pupil.places.get()
        assert Event.objects.filter(seat=place.seat, member=place.member, verdict="right").exists()
        assert figures(pupil)["choices"] == 0
        assert (figures(pupil)["team"]["games"], figures(pupil)["team"]["errors"]) == (1, 0)


def test_children_who_pass_a_tablet_each_get_their_own_figures(room, pupils):
    shared, other = room.start([pupils[:2], pupils[2:]])
    assert len(shared.snapshot()["also"]) == 1
    play_out([shared, other])
    run_jobs()
    assert not Event.objects.exclude(by="solo").exists()
    assert all(figures(pupil)["games"] == 1 and figures(pupil)["choices"] for pupil in pupils)


@pytest.fixture
def teammates(room, pupils):
    """Two children on two tablets and one seat, which is to open."""
    players = room.start(pupils, teams="twos", bots="")
    team = [player for player in players if player.snapshot()["seat"] == 0]
    return team, [player for player in players if player not in team]


def test_of_two_teammates_moves_one_counts_and_the_other_is_told(teammates):
    team, _ = teammates
    replies = [
        player.send(move_message(0, {"type": "play", "card": card}))
        for card, player in enumerate(team, start=1)
    ]
    assert [reply["type"] for reply in replies] == ["ack", "refused"]
    assert replies[1]["message"] == "That turn has already been played."


def test_only_the_named_member_sees_and_answers_a_question_and_the_team_can_go_on(teammates):
    team, rivals = teammates
    team[0].play(8)
    asked, other = sorted(team, key=lambda player: not player.snapshot()["question"])
    answer = careful_move(asked.snapshot())
    assert other.snapshot()["question"] is None
    assert other.send(answer)["type"] == "refused"
    rivals[0].play(1)
    assert other.play(2)["type"] == "ack"
    assert asked.send(answer)["verdict"] == "right"


def test_a_dead_tablets_child_carries_on_beside_a_friend_at_another_table(room):
    players = room.start(room.enrol(8))
    dead = next(player for player in players if player.snapshot()["seat"] == 0)
    friend = next(p for p in players if p.table_id != dead.table_id and p.snapshot()["seat"])
    friend.add(dead.pupil).check_in()
    assert friend.table_id == dead.table_id
    assert friend.play(5)["type"] == "ack"


@pytest.mark.parametrize(("children", "seats"), [(40, 40), (42, 21)])
def test_one_pile_takes_forty_seats_and_then_forms_teams(room, children, seats):
    room.start(room.enrol(children), layout="one_pile")
    assert Table.objects.get().seats == seats


def projector(room):
    path = room.page("projector").request["PATH_INFO"]

    def enter(turn_number, card):
        message = json.dumps(move_message(turn_number, {"type": "play", "card": card}))
        return room.teacher.post(f"{path}messages/", message, "application/json").json()

    return room.teacher.get(f"{path}snapshot/").json(), enter


def test_the_projector_shows_no_hand_or_score_and_cannot_move_for_a_child(room, pupils):
    room.start(pupils, layout="one_pile")
    seen, enter = projector(room)
    assert (seen["view"]["hand"], seen["scores"]) == ([], None)
    assert enter(0, 1)["reason"] == "not_seated"


def test_without_tablets_the_teacher_enters_each_teams_card(room, ana):
    room.open(layout="projector", projector_teams=2)
    _, enter = projector(room)
    assert [enter(0, 1)["type"], enter(1, 1)["type"]] == ["ack", "ack"]
    assert enter(2, 1)["message"] == "The card 1 is not in the hand."
    for turn in range(2, 20):
        enter(turn, 1 + turn // 2)
    record = record_of(Table.objects.get())
    assert (record["setting"], record["status"], record["seats"]) == (
        "projector",
        "finished",
        [[], []],
    )
    assert {(event["type"], event["by"]) for event in record["events"]} == {("play", "team")}
    assert Player(ana).client.get(reverse("pupil:home")).status_code == 200
    room.do("deal")
    assert Table.objects.count() == 2
