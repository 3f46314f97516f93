import pytest

from games.play.export import record_of
from games.play.models import Event
from games.spec.registry import replay
from tests.helpers import (
    Player,
    careful_move,
    everything_stored,
    move_message,
    pass_time,
    play_out,
)

PLAY_ONE = {"type": "play", "card": 1}


def test_a_move_is_in_the_log_with_its_think_time_and_flags(players):
    pass_time(5)
    reply = players[0].play(10, think_ms=2100, interrupted=True)
    assert (reply["type"], reply["verdict"], reply["snapshot"]["turn"]) == ("ack", "ok", 1)
    assert record_of(players[0].table)["events"] == [
        {"seat": 0, "type": "play", "card": 10, "by": "solo", "think_ms": 2100}
        | {"flags": ["interrupted"]}
    ]


def test_think_time_is_capped_by_what_the_server_saw(players):
    pass_time(5)
    players[0].play(1, think_ms=10**12)
    event = Event.objects.get()
    assert event.think_ms == int((event.at - players[0].table.woken_at).total_seconds() * 1000)


def test_a_negative_think_time_costs_the_time_and_not_the_move(players):
    assert players[0].play(1, think_ms=-4000)["type"] == "ack"
    assert Event.objects.get().think_ms is None


def test_a_repeated_move_gets_its_first_result_and_changes_nothing(players):
    message = move_message(0, {"type": "play", "card": 3})
    first = players[0].send(message)
    players[1].play(1)
    before = everything_stored()
    again = players[0].send(message)
    assert (again["seq"], again["verdict"], again["repeated"]) == (first["seq"], "error", True)
    assert players[0].send(message | {"move": PLAY_ONE})["reason"] == "id_reused"
    assert players[0].send(message | {"id": "second tap"})["reason"] == "stale"
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("seat", "message", "reason"),
    [
        (0, "", "malformed"),
        (0, "{", "malformed"),
        (0, b"\xff\xfe\xfd", "malformed"),
        (0, "[" * 2000, "malformed"),
        (0, "[1]", "malformed"),
        (0, {"type": ["move"]}, "malformed"),
        (0, {"type": "move"}, "malformed"),
        (0, move_message(0, PLAY_ONE, id="\0"), "malformed"),
        (0, move_message(0, PLAY_ONE, id="\ud800"), "malformed"),
        (0, move_message(0, PLAY_ONE, think_ms="slow"), "malformed"),
        (0, move_message(0, {"type": "play", "card": True}), "malformed"),
        (0, move_message(0, {"type": "play", "card": 11}), "malformed"),
        (0, move_message(0, PLAY_ONE, padding="x" * 3_000_000), "too_large"),
        (0, move_message(0, {"type": "recall", "product": 3, "answer": 1}), "stale"),
        (0, move_message(4, PLAY_ONE), "not_your_turn"),
        (1, move_message(0, PLAY_ONE, seat=0), "not_your_turn"),
    ],
    ids=lambda value: str(value)[:24].encode("ascii", "replace").decode(),
)
def test_a_bad_message_is_refused_with_its_cause_and_changes_nothing(
    players, seat, message, reason
):
    before = everything_stored()
    reply = players[seat].send(message)
    assert (reply["type"], reply["reason"]) == ("refused", reason)
    assert reply["message"].endswith(".")
    assert everything_stored() == before


def test_a_card_cannot_be_played_twice(players):
    for player in players:
        player.play(1)
    assert players[0].play(1)["message"] == "The card 1 is not in the hand."


@pytest.fixture
def asked(players):
    """Seat 0, on turn in round 2, with the question about its jump over 3 still open."""
    for player, card in zip(players, (4, 1, 2, 1), strict=True):
        player.play(card)
    return players[0]


def test_a_question_is_private_and_survives_a_reload(asked, players):
    question = asked.snapshot()["question"]
    assert (question, players[1].snapshot()["question"]) == (asked.snapshot()["question"], None)
    assert asked.send(careful_move(asked.snapshot()))["verdict"] == "right"


def test_an_answer_is_judged_on_the_servers_question(asked):
    answer = {"type": "recall", "product": 6, "member": 5, "form": "product", "answer": 3}
    reply = asked.send(move_message(asked.snapshot()["question"]["turn_number"], answer))
    assert reply["verdict"] == "wrong"
    assert Event.objects.last().move == {"type": "recall", "member": 0, "product": 3, "answer": 3}


def test_the_think_clock_starts_once_the_question_is_gone(asked):
    pass_time(15)
    asked.send(careful_move(asked.snapshot()))
    asked.play(5, think_ms=15_000)
    answer, move = Event.objects.filter(seat=0).reverse()[:2][::-1]
    assert move.think_ms == int((move.at - answer.at).total_seconds() * 1000)


def test_stored_state_equals_replay_after_every_move(players):
    while players[0].table.status == "playing":
        for player in players:
            if message := careful_move(player.snapshot()):
                player.send(message)
                table = player.table
                assert replay(record_of(table)).end.dump() == table.state
    assert 4 * 10 < Event.objects.count() <= 4 * (10 + 3)


def test_nothing_can_be_played_after_the_end(players):
    play_out(players)
    assert players[0].play(1)["reason"] == "game_over"


def test_a_snapshot_holds_one_hand_and_only_given_names(players):
    players[0].play(7)
    seen = players[1].snapshot()
    assert seen["view"]["hand"] == list(range(1, 11))
    assert set(seen["view"]) == {
        *("multiple", "hand", "hand_sizes", "pile", "carried", "total", "last"),
        *("wraps_after", "questions_waiting"),
    }
    for player in players:
        assert player.pupil.id not in str(seen)
        assert player.pupil.family not in str(seen)


def test_another_device_carries_on_with_the_same_hand(players, assignment):
    players[0].play(7)
    elsewhere = Player(players[0].pupil).sit("pupil:classmates", assignment)
    assert elsewhere.snapshot() == players[0].snapshot()
