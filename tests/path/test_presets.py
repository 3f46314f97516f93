"""A teacher chooses one of three ways to play Multiples, and its name goes with the work."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from games.assignments.actions import Terms, assign
from games.assignments.models import Assignment
from games.lessons.models import Lesson
from games.plans.actions import save_plan
from games.plans.weeks import UNGROUPED, Week
from games.play.setting_work import set_work
from tests.helpers import LESSON

WORK = {
    "game": "multiples",
    "multiple": 7,
    "counts": "games",
    "games": 3,
    "who": "class",
    "seats": 4,
}
WAYS = [
    ("", True, True, "Jumps inside the table"),
    ("big_totals", True, False, "Big totals"),
    ("classic", False, False, "The classic game"),
]


def presets_on(page):
    found = re.findall(r'name="preset" value="(\w+)" (checked)?', page.text)
    return {name: bool(checked) for name, checked in found}


@pytest.mark.parametrize("route", ["new_assignment", "new_lesson"])
def test_a_form_offers_three_presets_and_no_switch(teacher, school_class, route):
    page = teacher.get(reverse(f"teacher:{route}", args=[school_class.id]))
    assert presets_on(page) == {"jumps": True, "big_totals": False, "classic": False}
    assert not re.search('name="(stars|checks|wrap|show_total|division)"', page.text)


@pytest.mark.parametrize(("preset", "stars", "wrap", "name"), WAYS)
def test_a_preset_sets_the_options_and_names_the_work(
    teacher, school_class, preset, stars, wrap, name
):
    chosen = {"preset": preset}
    teacher.post(reverse("teacher:new_assignment", args=[school_class.id]), WORK | chosen)
    teacher.post(reverse("teacher:new_lesson", args=[school_class.id]), LESSON | chosen)
    for made in (Assignment.objects.get(), Lesson.objects.get()):
        assert (made.options.get("stars", False), made.options["wrap"]) == (stars, wrap)
        assert str(made) == f"The 7 times table · {name}"


def test_work_that_one_button_sets_is_jumps_and_is_announced_as_that(school_class, ana):
    done = set_work(school_class, [ana], "multiples", {"multiple": 7})
    assert done.title == str(done.assignment) == "The 7 times table · Jumps inside the table"


def test_same_as_last_time_names_and_keeps_the_preset(teacher, school_class):
    url = reverse("teacher:new_lesson", args=[school_class.id])
    teacher.post(url, LESSON | {"preset": "big_totals"})
    Lesson.objects.update(ended_at=timezone.now())
    assert "<h2>The 7 times table · Big totals</h2>" in teacher.get(url).text
    teacher.post(url, {"again": ""})
    assert str(Lesson.objects.open().get()) == "The 7 times table · Big totals"


def test_a_refused_form_keeps_the_preset(teacher, school_class):
    url = reverse("teacher:new_assignment", args=[school_class.id])
    assert presets_on(teacher.post(url, WORK | {"preset": "classic", "games": 0}))["classic"]
    assert "valid choice" in teacher.post(url, WORK | {"preset": "as_set"}).text
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    ("options", "ticked", "name"),
    [
        ({"stars": True, "wrap": False}, "big_totals", "Big totals"),
        ({"checks": False}, "as_set", "The classic game"),
        (
            {"wrap": True, "show_total": False},
            "as_set",
            "The classic game, small totals, hidden total",
        ),
    ],
)
def test_editing_changes_the_way_to_play_only_when_another_is_chosen(
    teacher, school_class, options, ticked, name
):
    work = assign(school_class, "multiples", Terms(options={"multiple": 7, **options}, games=1))
    url = reverse("teacher:edit_assignment", args=[work.id])
    assert [each for each, is_on in presets_on(teacher.get(url)).items() if is_on] == [ticked]
    for sent in ({"preset": ticked}, {}):
        teacher.post(url, WORK | sent)
        edited = Assignment.objects.get()
        assert (edited.games, edited.options) == (3, work.options)
    assert str(edited) == f"The 7 times table · {name}"
    teacher.post(url, WORK | {"preset": "jumps"})
    assert str(Assignment.objects.get()) == "The 7 times table · Jumps inside the table"


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        ("multiples/7", "The 7 times table · Jumps inside the table"),
        ("multiples/7/big_totals", "The 7 times table · Big totals"),
        ("multiples/7/classic", "The 7 times table · The classic game"),
        ("multiples/2", "Fact round: the 2 times table"),
    ],
)
def test_a_plan_sets_the_preset_that_its_cell_names(teacher, school_class, ana, cell, title):
    today = school_class.school.today()
    for each in ("multiples/7", cell):
        save_plan(school_class, starts_on=today, weeks=[Week(work={UNGROUPED: each})])
    assert [str(work) for work in ana.chosen_for.all()] == [title]
    assert f'"{cell}" selected' in teacher.get(reverse("teacher:plan", args=[school_class.id])).text
