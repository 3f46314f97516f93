import pytest
from django.urls import reverse

from games.assignments.models import Assignment
from tests.helpers import Player, play_out

SEVENS = {"multiple": 7, "games": 3, "who": "class", "seats": 4, "checks": "on"}


def submit(teacher, school_class, **changes):
    return teacher.post(reverse("teacher:new_assignment", args=[school_class.id]), SEVENS | changes)


def home(pupil):
    return Player(pupil).client.get(reverse("pupil:home")).text


def test_work_for_the_class_reaches_everyone_with_its_options(teacher, school_class, pupils):
    submit(teacher, school_class, due_on="2099-01-02", wrap="on")
    options = {"multiple": 7, "wrap": True, "show_total": False, "checks": True}
    assert Assignment.objects.get().options == options
    assert all("By Friday 2 January" in home(pupil) for pupil in pupils)


def test_work_for_chosen_pupils_reaches_only_them(teacher, school_class, pupils):
    submit(teacher, school_class, who="chosen", pupils=[pupils[1].id])
    assert ["Multiples of 7" in home(pupil) for pupil in pupils] == [False, True, False, False]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"multiple": ""}, "Choose a multiple"),
        ({"games": 31}, "less than or equal to 30"),
        ({"seats": 41}, "less than or equal to 40"),
        ({"due_on": "2020-01-01"}, "already passed"),
        ({"who": "chosen"}, "at least one pupil"),
        ({"who": "chosen", "pupils": ["someoneelses"]}, "not one of the available"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_cause(teacher, school_class, changes, cause):
    assert cause in submit(teacher, school_class, **changes).text
    assert not Assignment.objects.exists()


def test_closing_can_be_undone(teacher, assignment, ana):
    url = reverse("teacher:open_or_close", args=[assignment.id])
    teacher.post(url)
    assert "Multiples of 3" not in home(ana)
    teacher.post(url, {"reopen": ""})
    assert "Multiples of 3" in home(ana)


def test_teacher_and_child_both_see_that_the_work_is_done(teacher, school_class, players, ana):
    Assignment.objects.update(games=1)
    url = reverse("teacher:assignments", args=[school_class.id])
    assert "Done: 0 of 4" in teacher.get(url).text
    assert "Carry on" in home(ana)
    play_out(players)
    assert "Done: 4 of 4" in teacher.get(url).text
    assert "All done!" in home(ana)
