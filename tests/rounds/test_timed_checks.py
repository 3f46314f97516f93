"""Setting a timed check, sitting it, and reading its scores."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.assignments.models import Assignment
from games.facts.knowledge import Forecast
from games.play.models import Table
from tests.helpers import Player, move_message, run_jobs
from tests.lessons.conftest import Room
from tests.rounds.playing import answer_all
from tests.teacher.knowing import store_record

FORM = {"game": "rounds", "counts": "answers", "answers": 30, "who": "class", "seats": 4}


@pytest.fixture
def england(teacher, school_class):
    url = reverse("teacher:new_assignment", args=[school_class.id])
    teacher.post(url, FORM | {"purpose": "england_check"})
    return Assignment.objects.get()


def scores(teacher, school_class):
    page = teacher.get(reverse("teacher:timed_checks", args=[school_class.id])).text
    return re.sub(r"\s+", " ", strip_tags(page))


def test_each_score_stands_beside_the_forecast_from_before(teacher, school_class, pupils, england):
    ana, bo, cy, di = pupils[:4]
    store_record(ana, check=Forecast(23.2, 21, 25, ()))
    store_record(bo, check=Forecast(12.2, 9, 15, ()))
    store_record(cy, check=Forecast(5, 2, 8, ()))
    teacher.post(reverse("teacher:aids", args=[cy.id]), {"more_time": "on"})
    for pupil in (ana, bo, cy):
        answer_all(Player(pupil).sit("pupil:bots", england))
    Player(di).sit("pupil:bots", england)
    run_jobs()

    page = scores(teacher, school_class)
    assert f"{ana.full_name} 25 of 25 23 (21–25)" in page
    assert f"{bo.full_name} 25 of 25 12 (9–15) Did better" in page
    assert f"{cy.full_name} 25 of 25 With more time 5 (2–8)" in page
    assert page.count("Did better") == 1
    assert "0 of 25 Not finished Too little play" in page
    assert "range: 1 of 2" in page
    assert "marks: 7.3" in page
    teacher.post(reverse("teacher:delete_assignment", args=[england.id]))
    assert "range: 1 of 2" in scores(teacher, school_class)


@pytest.mark.parametrize("route", ["pupil:bots", "pupil:classmates"])
def test_a_check_is_sat_once(ana, england, route):
    player = Player(ana).sit("pupil:bots", england)
    answer_all(player, lambda times, table: True)
    assert (england.answers, england.games) == (None, 1)
    assert Player(ana).sit(route, england).table_id == player.table_id
    assert Table.objects.count() == 1
    assert (
        "Play again" not in player.client.get(reverse("pupil:table", args=[player.table_id])).text
    )


def test_a_question_takes_one_answer(ana, england):
    player = Player(ana).sit("pupil:bots", england)
    replies = [player.send(move_message(0, {"type": "answer", "answer": n})) for n in (1, 2)]
    assert [reply.get("reason") for reply in replies] == [None, "stale"]


def test_a_check_that_was_begun_cannot_become_practice(teacher, ana, england):
    Player(ana).sit("pupil:bots", england)
    url = reverse("teacher:edit_assignment", args=[england.id])
    assert "have begun" in teacher.post(url, FORM | {"purpose": "practice"}).text
    assert Assignment.objects.get().is_timed_check


def test_a_program_sets_a_check_and_reads_its_record(teacher, school_class, ana):
    options = {"purpose": "own_check", "times_table": 7, "question_count": 5, "minutes": 1}
    sent = {"school_class": school_class.id, "game": "rounds", "options": options}
    made = teacher.post("/api/v1/assignments/", sent, content_type="application/json").json()
    assert made["options"].items() >= options.items()
    player = Player(ana).sit("pupil:bots", Assignment.objects.get())
    answer_all(player)
    game = teacher.get(f"/api/v1/games/{player.table_id}/").json()
    assert (game["scores"], game["sittings"]) == ([5], [{"allowance": "usual", "forecast": None}])
    assert "Timed check: multiplying by 7" in scores(teacher, school_class)


def test_in_a_lesson_friends_sit_it_in_turn_and_the_board_counts_no_right_answers(
    teacher, school_class, pupils
):
    room = Room(teacher, school_class)
    (shared,) = room.start([pupils[:2]], game="rounds", purpose="england_check")
    assert len(answer_all(shared)) == 50
    assert (str(room.lesson), room.lesson.has_robot) == ("Timed check as in England", False)
    assert scores(teacher, school_class).count("25 of 25") == 2
    assert reverse("teacher:timed_checks", args=[school_class.id]) in room.page("wall").text


def test_a_check_is_not_listed_as_a_game(teacher, school_class, england):
    page = teacher.get(reverse("teacher:assignments", args=[school_class.id])).text
    assert (str(england) in page, "1 game" in page, "1 round" in page) == (True, False, False)
