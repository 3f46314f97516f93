"""However work on a new table was set, and however the child starts it, it is introduced first."""

import re
from html import unescape

import pytest
from django.urls import reverse

from accounts.staff import tokens
from games.assignments.actions import assign, usual_terms
from games.assignments.models import Assignment
from games.plans.actions import save_plan
from games.plans.weeks import Week
from games.play import tables
from games.play.loaded_table import LoadedTable
from games.play.models import Table
from games.play.setting_work import set_facts, set_work
from games.rules.records import By
from tests.api.test_api import Program
from tests.helpers import Player
from tests.plans.conftest import knows
from tests.plans.playing import play


def first_button(browser, page):
    """Where the first button of the child's homework leads."""
    text = browser.get(page).text
    form = re.search(r'<form method="post" action="([^"]+/bots/)".*?<button([^>]*)>', text, re.S)
    own = re.search(r'formaction="([^"]+)"', form[2])
    return unescape(own[1]) if own else form[1]


def play_next(browser, url):
    """Finishes it if it is a round, and tells what it was."""
    table = Table.objects.get(id=browser.post(url).url.split("/")[-2])
    with LoadedTable.locked(table.id) as loaded:
        while table.game == "rounds" and not loaded.game.finished:
            move = loaded.game.read_move({"type": "answer", "answer": loaded.game.asking.answer})
            loaded.play(0, move, By.SOLO, member=0)
        tables.store(loaded)
    return table.options.get("purpose", table.game), table.topic


def games_begun(pupil, count):
    browser = Player(pupil).client
    return [play_next(browser, reverse("pupil:play")) for _game in range(count)]


@pytest.mark.parametrize("way", ["Play", "the list", "the teacher's link"])
@pytest.mark.parametrize("set_by", ["plan", "button", "form", "api"])
def test_work_on_a_new_table_begins_with_its_introduction(
    owner, teacher, school_class, ana, set_by, way
):
    if set_by == "plan":
        weeks = [Week(work={"ungrouped": "multiples/7"})]
        save_plan(school_class, starts_on=ana.school.today(), weeks=weeks)
    elif set_by == "button":
        set_work(school_class, [ana], "multiples", {"multiple": 7})
    elif set_by == "form":
        form = {"game": "multiples", "multiple": 7, "who": "class", "seats": 4}
        url = reverse("teacher:new_assignment", args=[school_class.id])
        teacher.post(url, form | {"counts": "answers", "answers": 30})
    else:
        sent = {"school_class": school_class.id, "game": "multiples", "options": {"multiple": 7}}
        Program(tokens.issue(owner, "script")).post("assignments/", sent)
    work, browser = Assignment.objects.get(), Player(ana).client
    page = (
        reverse("pupil:home") if way == "the list" else reverse("pupil:assignment", args=[work.id])
    )

    def tap():
        return play_next(
            browser, reverse("pupil:play") if way == "Play" else first_button(browser, page)
        )

    assert [tap(), tap()] == [("introduction", 7), ("multiples", 7)]  # before the worker has run


@pytest.mark.parametrize(
    ("options", "introduced"),
    [
        ({"times_table": 7, "operation": "division"}, [7]),
        ({"tables": [3, 4]}, [3, 4]),
        ({"facts": [[8, 7], [6, 9]]}, [7, 9]),
        ({"operation": "both"}, [2]),
        ({"purpose": "placement"}, []),
        ({"purpose": "introduction", "times_table": 7}, []),
    ],
)
def test_rounds_begin_with_the_introduction_of_each_new_table(
    school_class, ana, options, introduced
):
    work = assign(school_class, "rounds", usual_terms("rounds", options))
    begun = games_begun(ana, len(introduced) + 1)
    assert sorted(begun[:-1]) == [("introduction", table) for table in introduced]
    assert work.tables.count() == 1


def test_a_child_who_knows_the_table_goes_straight_to_the_work(school_class, ana):
    knows(ana, 7)
    set_facts(school_class, [ana], 7, [8])
    assert games_begun(ana, 1) == [("practice", 7)]


def test_work_that_was_begun_is_not_interrupted(school_class, ana):
    work = set_work(school_class, [ana], "multiples", {"multiple": 7}).assignment
    play(work, ana)
    assert "Meet this table first" not in Player(ana).client.get(reverse("pupil:home")).text
