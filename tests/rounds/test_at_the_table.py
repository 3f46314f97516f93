"""Fact rounds through the real pages, tables and worker."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.assignments.models import Assignment
from games.play.export import record_of
from games.play.learners import learner
from games.play.models import Table
from tests.helpers import Player, run_jobs
from tests.rounds.playing import answer_all, start

HARD_SEVENS = {(6, 7), (8, 7)}


def lacks_hard_sevens(times, table):
    return (times, table) in HARD_SEVENS


def test_its_answers_count_towards_the_times_table_in_the_worker_and_in_analyse(ana, tmp_path):
    player = start(ana, facts="6x7, 8x7, 3x4")
    answer_all(player, lacks_hard_sevens)
    run_jobs()
    record = learner(ana).record
    missed = record.table(7).facts[8]
    assert (missed.typed, missed.typed_right) == (1, 0)
    assert missed.due_on == ana.school.today() + timedelta(days=1)
    assert record.table(4).facts[3].typed_right == 2  # it was asked in two forms

    (file := tmp_path / "round.jsonl").write_text(json.dumps(record_of(player.table)))
    call_command("analyse", file, "--json", stdout=(out := StringIO()))
    figures = json.loads(out.getvalue())["pupils"][ana.id]
    assert figures["multiples"]["7"]["facts"]["8"]["right"] == 0
    assert figures["multiples"]["7"]["games"] == 0
    assert figures["rounds"]["0"]["games"] == 1


def test_it_is_reviewed_shown_and_exported_like_any_game(ana, teacher, school_class):
    player = start(ana, purpose="fix", facts="8x7")
    answer_all(player, lacks_hard_sevens)
    run_jobs()
    review = player.client.get(reverse("pupil:review", args=[player.table_id]))
    assert "8 × 7 = 56" in review.text
    assert "56 = 8 × 7" in teacher.get(f"/pupils/{ana.id}/games/{player.table_id}/").text
    for page in (f"/classes/{school_class.id}/", f"/pupils/{ana.id}/", "/api/v1/schema/"):
        assert teacher.get(page).status_code == 200
    assert teacher.get(f"/pupils/{ana.id}/report.pdf").status_code == 200
    (game,) = teacher.get(f"/api/v1/pupils/{ana.id}/export/").json()["games"]
    assert game["options"].items() >= {"times_table": 7, "facts": [[8, 7]]}.items()


def test_a_second_tap_resumes_the_round_also_after_another_round(ana):
    first = start(ana, table=7)
    assert start(ana, table=7).table_id == first.table_id
    assert start(ana, table=8).table_id != first.table_id
    assert start(ana, table=7).table_id == first.table_id


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"purpose": "exam"}, "purpose"),
        ({"table": "1"}, "table"),
        ({"facts": "eight sevens"}, "eight sevens"),
        ({"facts": "13x7"}, "1 to 12"),
        ({"facts": "8x7 " * 25}, "at most 24"),
        ({"purpose": "england_check"}, "Only a teacher"),
        ({"purpose": "own_check", "table": "7"}, "Only a teacher"),
        ({"purpose": "fix"}, "at least one fact"),
        ({"purpose": "introduction"}, "times table"),
    ],
)
def test_a_round_that_cannot_be_played_is_refused_with_the_cause(ana, sent, cause):
    response = Player(ana).client.post(reverse("pupil:round"), sent)
    assert (response.status_code, cause in response.text) == (400, True)
    assert not Table.objects.exists()


def test_a_teacher_sets_facts_on_the_page_or_through_the_api(teacher, school_class, ana):
    form = {"game": "rounds", "facts": "8 x 7, 6×7", "who": "class", "seats": 4}
    form |= {"counts": "games", "games": 2}
    teacher.post(reverse("teacher:new_assignment", args=[school_class.id]), form)
    sent = {
        "school_class": school_class.id,
        "game": "rounds",
        "options": {"facts": [[8, 7], [6, 7]]},
    }
    made = teacher.post("/api/v1/assignments/", sent, content_type="application/json").json()
    assert (made["seats"], made["options"]["times_table"]) == (1, 7)
    assert [each.options for each in Assignment.objects.all()] == [made["options"]] * 2

    asked = answer_all(Player(ana).sit("pupil:bots", Assignment.objects.first()))
    assert {question[:2] for question in asked} >= HARD_SEVENS
