"""Help, aids and reloads are the server's to remember, whatever the browser then says."""

import pytest
from django.urls import reverse

from games.lessons import helping
from games.play import tables, ticker
from games.play.export import record_of
from games.play.models import Event, Place
from games.progress.from_records import analyse
from games.spec.registry import replay
from tests.helpers import Player, move_message
from tests.lessons.conftest import clock, room  # noqa: F401
from tests.play.test_stars import answer, answer_all, ask_for_help, play_card, play_every_card
from tests.play.test_stars import lesson_of as lesson_of
from tests.play.test_stars import opens_on_51 as opens_on_51
from tests.play.test_stars import pair as pair
from tests.play.test_stars import wait as wait
from tests.rounds import playing

pytestmark = pytest.mark.usefixtures("clock", "opens_on_51")


@pytest.fixture
def child(pair):
    """With a question before them."""
    play_card(pair[0])
    return pair[0]


@pytest.fixture
def in_a_round(ana):
    return playing.start(ana, purpose="fix", facts="6x7 8x7")


def on_another_device(player):
    other = Player(player.pupil)
    other.table_id = player.table_id
    return other


def last_move():
    return Event.objects.exclude(by="bot").last()


def is_practice():
    return last_move().move.get("practice", False)


def say(player, **move):
    question = player.snapshot()["question"]
    return player.send(move_message(question["turn_number"], {"type": question["type"], **move}))


def help_with_turn(player, turn_number=0, move_type="answer"):
    return player.send({"type": "help", "with": move_type, "turn_number": turn_number})


def answer_turn(player):
    move = {"type": "answer", "answer": 42, "practice": False}
    return player.send(move_message(player.table.turn_number, move))


def test_a_star_answered_after_help_is_practice_on_any_device_and_is_still_won(child):
    assert [ask_for_help(child)["type"] for _ in range(2)] == ["ack", "ack"]
    elsewhere = on_another_device(child)
    assert elsewhere.snapshot()["question"]["helped"]
    assert answer(elsewhere)["snapshot"]["stars"] == [1, 0]
    assert is_practice()
    assert replay(record_of(child.table)).end.dump() == child.table.state


def test_help_with_the_first_question_counts_too(child, pair):
    question = child.snapshot()["question"]
    named = {"with": question["type"], "turn_number": question["turn_number"]}
    child.send({"type": "help", **named})
    answer(child)
    play_card(pair[1])
    play_card(child)
    record = analyse([replay(record_of(child.table))])[child.pupil.id].learner.record
    assert any(fact.helped for _, fact in record.facts())


def test_the_browser_cannot_call_a_miss_practice(child):
    say(child, answer=99, practice=True)
    assert not is_practice()


def test_a_classmate_sees_nothing_of_the_help_and_cannot_ask_for_it(child, pair):
    before = pair[1].snapshot()
    assert ask_for_help(pair[1], child.snapshot())["reason"] == "stale"
    ask_for_help(child)
    assert pair[1].snapshot() | {"seq": 0} == before | {"seq": 0}


def test_help_that_comes_after_the_answer_is_refused(child):
    asked = child.snapshot()
    answer(child)
    assert ask_for_help(child, asked)["reason"] == "stale"
    assert not is_practice()


def test_help_outlasts_a_card_for_which_the_question_steps_aside(child, pair):
    ask_for_help(child)
    play_card(pair[1])
    play_card(child)
    assert not is_practice()
    answer(child)
    assert is_practice()


@pytest.mark.parametrize("ending", ["pass", "stop"])
def test_help_without_an_answer_is_logged_as_a_pass(child, ending):
    ask_for_help(child)
    say(child, answer=None) if ending == "pass" else tables.stop(child.table_id)
    step = replay(record_of(child.table)).steps[-1]
    assert (step.pupil, step.verdict, step.move.practice) == (child.pupil.id, "skipped", True)


def test_help_is_logged_when_the_game_ends_without_the_childs_stars(pair, wait):
    play_every_card(pair)
    answer_all(pair[1])
    ask_for_help(pair[0])
    wait(45, *pair)
    ticker.stand_in(pair[0].table_id, pair[0].table.turn_number)
    assert (pair[0].table.status, last_move().seat, is_practice()) == ("finished", 0, True)


def test_a_stopped_game_logs_nothing_for_a_question_without_help(child):
    tables.stop(child.table_id)
    assert Event.objects.count() == 1


def test_help_in_a_round_stays_with_its_question_only(in_a_round):
    help_with_turn(in_a_round)
    elsewhere = on_another_device(in_a_round)
    assert elsewhere.snapshot()["helped"]
    assert "helped" not in answer_turn(elsewhere)["snapshot"]
    assert is_practice()
    assert help_with_turn(elsewhere)["reason"] == "stale"


def test_help_in_a_round_that_is_stopped_is_logged(in_a_round):
    help_with_turn(in_a_round)
    tables.stop(in_a_round.table_id)
    assert last_move().move == {"type": "answer", "answer": None, "practice": True}
    assert in_a_round.table.status == "stopped"


def test_there_is_no_help_with_a_card(pair):
    assert help_with_turn(pair[0], move_type="play")["reason"] == "no_help"


@pytest.mark.parametrize("sent", [{}, {"with": 1, "turn_number": 0}, {"with": "recall"}])
def test_a_request_for_help_must_say_with_what(child, sent):
    assert child.send({"type": "help", **sent})["reason"] == "malformed"


@pytest.mark.parametrize(("pages", "interrupted"), [("a", False), ("aa", False), ("ab", True)])
def test_a_reload_interrupts_even_a_rounds_first_question(in_a_round, pages, interrupted):
    for page in pages:
        in_a_round.send({"type": "opened", "id": page})
    answer_turn(in_a_round)
    assert last_move().interrupted is interrupted
    answer_turn(in_a_round)
    assert not last_move().interrupted


def test_a_reload_interrupts_the_childs_own_question_and_nobody_elses_turn(child, pair):
    child.send({"type": "opened", "id": "a"})
    play_card(pair[1])
    assert not last_move().interrupted
    answer(child)
    assert last_move().interrupted


def test_an_aid_that_a_lesson_takes_back_still_counts_for_what_was_open(lesson_of, pupils):
    seated = lesson_of([[pupil] for pupil in pupils[:2]], bots=False)
    child = min(seated, key=lambda player: player.snapshot()["seat"])
    play_card(child)
    for is_on in (True, False):
        helping.set_aid(child.table.lesson_id, child.pupil.id, is_on)
        assert bool(child.snapshot()["aids"]) is is_on
    answer_all(child)
    assert [event.aided for event in Event.objects.all()] == [False, True]


def test_an_aid_that_the_teacher_switches_off_still_counts_for_that_turn(pair, teacher):
    url = reverse("teacher:aids", args=[pair[0].pupil.id])
    teacher.post(url, dict.fromkeys(pair[0].table.spec.working_aids, "on"))
    teacher.post(url, {})
    for player in (*pair, pair[0]):
        play_card(player)
    assert [event.aided for event in Event.objects.all()] == [True, False, False]


def test_a_lessons_aid_is_not_kept_with_the_game(lesson_of, pupils):
    (child,) = lesson_of([pupils[:1]])
    helping.set_aid(child.table.lesson_id, child.pupil.id, is_on=True)
    tables.stop(child.table_id)
    assert Place.objects.get().lent_aid == ""
