"""The API and the pages call the same actions, and oversized bodies are refused before any work."""

import json

import pytest

from games.assignments.models import Assignment
from games.lessons.models import Lesson
from tests.helpers import Player


@pytest.fixture
def send(teacher, school_class):
    def send(path, method="post", **body):
        text = json.dumps({"school_class": school_class.id, **body})
        return getattr(teacher, method)(f"/api/v1/{path}/", text, content_type="application/json")

    return send


def test_the_default_decks_follow_the_seats_and_chosen_ones_stay(send, ana):
    by_default = send("assignments", game="tens", options={}, seats=2).json()
    chosen = send("assignments", game="tens", options={"decks": 2}, seats=2).json()
    assert by_default["options"] == {"hand_size": 5, "decks": 1, "deals": 1}
    changed = [
        send(f"assignments/{a['id']}", "patch", seats=7).json() for a in (by_default, chosen)
    ]
    assert [each["options"]["decks"] for each in changed] == [4, 2]
    player = Player(ana).sit("pupil:bots", Assignment(id=by_default["id"]))
    assert player.table.options["decks"] == 4


def test_another_games_options_are_accepted_and_not_stored(send):
    options = {"wrap": True, "deals": 2}
    assert send("lessons", game="tens", topics=[5], options=options).status_code == 201
    assert send("assignments", game="tens", options=options).status_code == 201
    assert Lesson.objects.get().options == {"deals": 2}
    assert Assignment.objects.get().options == {"hand_size": 5, "deals": 2}


def test_work_may_still_be_made_overdue(send):
    made = send("assignments", game="multiples", options={"multiple": 7}, due_on="2020-01-01")
    assert (made.status_code, made.json()["due_on"]) == (201, "2020-01-01")


def test_work_can_be_closed_after_its_only_pupil_has_left(send, ana):
    made = send("assignments", game="tens", options={}, pupils=[ana.id]).json()
    send(f"pupils/{ana.id}", "patch", school_class=None)
    assert send(f"assignments/{made['id']}", "patch", is_open=False).json()["is_open"] is False


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("assignments", {"options": {}, "pupils": ["abcdefghijkm"] * 20_000}, "pupils"),
        ("lessons", {"topics": [0] * 300_000}, "topics"),
    ],
)
def test_a_long_list_is_counted_before_it_is_read(
    send, django_assert_max_num_queries, path, body, field
):
    with django_assert_max_num_queries(8):
        (message,) = send(path, game="tens", **body).json()["error"]["fields"][field]
    assert "no more than" in message


@pytest.mark.parametrize("text", ["\ud800", "a\x00b", "x" * 500_000], ids=["half", "nul", "long"])
@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("assignments", "game"),
        ("assignments", "school_class"),
        ("assignments", "due_on"),
        ("lessons", "layout"),
        ("pupils", "avatar"),
        ("reports", "kind"),
    ],
)
def test_text_that_cannot_be_stored_or_shown_is_refused_briefly(send, path, field, text):
    response = send(path, **{field: text})
    assert response.status_code == 400
    assert field in response.json()["error"]["fields"]
    assert len(response.content) < 2000
