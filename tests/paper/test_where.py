"""Where work is done, on a server that homes can reach and on one that they cannot."""

from datetime import date

import pytest
from django.urls import reverse

from games.assignments.models import Assignment
from games.plans.models import Plan
from games.play.homework import homework_of
from tests.paper.conftest import plan

PUBLIC = "https://games.oak.example"


def offered(page, name):
    field = page.context["form"][name]
    return field.value(), [value for value, _label in field.field.choices]


@pytest.mark.parametrize(
    ("address", "expected"),
    [(PUBLIC, ("home", ["home", "paper", "class"])), ("", ("paper", ["paper", "class"]))],
)
def test_a_new_plan_is_on_paper_unless_homes_can_reach_the_server(
    teacher, school_class, settings, address, expected
):
    settings.PUBLIC_URL = address
    page = teacher.get(reverse("teacher:plan", args=[school_class.id]))
    assert offered(page, "medium") == expected


def test_a_running_plan_for_screens_is_not_said_to_be_homework(at, teacher, school_class):
    plan(school_class, "next", medium="home")
    page = teacher.get(reverse("teacher:plan", args=[school_class.id]))
    assert offered(page, "medium")[0] == "class"
    assert "Homework sets itself" not in page.text


def test_this_week_s_work_follows_the_plan_to_paper_and_to_class_time(
    at, teacher, school_class, ana
):
    url, form = reverse("teacher:plan", args=[school_class.id]), {"starts_on": "2099-01-05"}
    form |= {"weeks": 2, "answers": 30}
    assert "home is not one of" in teacher.post(url, form | {"medium": "home"}).text
    teacher.post(url, form | {"medium": "paper"})
    assert (Assignment.objects.get().on_paper, homework_of(ana)) == (True, [])
    teacher.post(url, form | {"medium": "class"})
    assert [each.assignment.due_on for each in homework_of(ana)] == [date(2099, 1, 9)]
    teacher.post(url, form)
    assert Plan.objects.get().medium == "class"


def test_work_by_hand_is_for_class_time_until_the_plan_is_on_paper(at, teacher, school_class):
    url = reverse("teacher:new_assignment", args=[school_class.id])
    assert offered(teacher.get(url), "medium") == ("class", ["class", "paper"])
    plan(school_class, "nothing")
    assert offered(teacher.get(url), "medium")[0] == "paper"
    assert offered(teacher.get(url, {"purpose": "own_check"}), "medium")[0] == "class"


def test_practice_can_be_set_on_paper_and_a_placement_cannot(teacher, school_class):
    url = reverse("teacher:new_assignment", args=[school_class.id])
    form = {"game": "rounds", "times_table": 7, "who": "class", "seats": 4, "medium": "paper"}
    form |= {"counts": "answers", "answers": 30}
    assert "only be done on a screen" in teacher.post(url, form | {"purpose": "placement"}).text
    listed = teacher.post(url, form | {"purpose": "practice"}, follow=True).text
    assert Assignment.objects.get().on_paper
    assert ("Print and mark the sheets" in listed, "right answers" in listed) == (True, False)


@pytest.mark.parametrize("address", [PUBLIC, ""])
def test_only_a_server_that_homes_reach_speaks_of_using_it_there(
    teacher, school_class, assignment, settings, address
):
    settings.PUBLIC_URL = address
    routes = "accounts:cards", "teacher:assignments", "teacher:plan", "teacher:new_assignment"
    pages = [teacher.get(reverse(route, args=[school_class.id])).text for route in routes]
    promises = "or at home", "Classroom", "screen at home", "screen at home"
    said = [promise in page for promise, page in zip(promises, pages, strict=True)]
    assert said == [bool(address)] * 4
