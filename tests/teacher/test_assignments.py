from datetime import datetime

import pytest
from django.urls import reverse

from games.assignments.models import Assignment
from tests.helpers import Player, play_out

SEVENS = {
    "game": "multiples",
    "multiple": 7,
    "counts": "games",
    "games": 3,
    "who": "class",
    "seats": 4,
}


def submit(teacher, school_class, **changes):
    return teacher.post(reverse("teacher:new_assignment", args=[school_class.id]), SEVENS | changes)


def home(pupil):
    """Without the map, which names every table."""
    return Player(pupil).client.get(reverse("pupil:home")).text.partition("Your map")[0]


def test_work_for_the_class_reaches_everyone_with_its_options(teacher, school_class, pupils):
    submit(teacher, school_class, due_on="2099-01-02", preset="classic")
    assert str(Assignment.objects.get()) == "The 7 times table · The classic game"
    assert all("By Friday 2 January" in home(pupil) for pupil in pupils)


def test_work_for_chosen_pupils_reaches_only_them(teacher, school_class, pupils):
    submit(teacher, school_class, who="chosen", pupils=[pupils[1].id])
    assert ["The 7 times table" in home(pupil) for pupil in pupils] == [False, True, False, False]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"multiple": []}, "Choose a multiple"),
        ({"game": "tens", "seats": 9}, "2 to 8 seats"),
        ({"game": "tens", "seats": 8, "decks": 1}, "too few decks"),
        ({"opens_on": "2099-01-02", "due_on": "2099-01-01"}, "before the day"),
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
    assert "The 3 times table" not in home(ana)
    teacher.post(url, {"reopen": ""})
    assert "The 3 times table" in home(ana)


def test_teacher_and_child_both_see_that_the_work_is_done(teacher, school_class, players, ana):
    Assignment.objects.update(games=1)
    url = reverse("teacher:assignments", args=[school_class.id])
    assert "Done: 0 of 4" in teacher.get(url).text
    assert "Carry on" in home(ana)
    play_out(players)
    assert "Done: 4 of 4" in teacher.get(url).text
    assert "All done!" in home(ana)


def test_several_multiples_make_an_assignment_each(teacher, school_class):
    submit(teacher, school_class, multiple=[7, 8, 7])
    assert sorted(assignment.topic for assignment in Assignment.objects.all()) == [7, 8]


def test_they_are_set_in_the_schools_order_of_tables(teacher, school_class):
    school_class.school.table_order = [2, 7, 8]
    school_class.school.save()
    submit(teacher, school_class, multiple=[8, 7])
    assert [each.topic for each in Assignment.objects.order_by("created_at")] == [7, 8]


def test_tens_is_assigned_with_its_variants(teacher, school_class, ana):
    submit(teacher, school_class, game="tens", hand_size=4, deals=3)
    assert Assignment.objects.get().options == {"hand_size": 4, "deals": 3}
    assert "Tens with 4 cards" in home(ana)


def test_editing_keeps_the_multiple_and_the_games_under_way(teacher, assignment, players):
    Assignment.objects.update(due_on="2020-01-01")
    url = reverse("teacher:edit_assignment", args=[assignment.id])
    teacher.post(url, SEVENS | {"games": 5, "preset": "jumps", "due_on": "2020-01-01"})
    edited = Assignment.objects.get()
    assert (edited.topic, edited.games, edited.options["wrap"]) == (3, 5, True)
    assert players[0].table.options["wrap"] is False


@pytest.mark.parametrize(
    ("opens_on", "now", "is_open"),
    [
        ("2099-10-25", "2099-10-24T21:59:00+00:00", False),  # the last midnight of summer time
        ("2099-10-25", "2099-10-24T22:00:00+00:00", True),
        ("2099-10-26", "2099-10-25T22:59:00+00:00", False),  # the first of winter time
        ("2099-10-26", "2099-10-25T23:00:00+00:00", True),
    ],
)
def test_days_are_the_schools_on_every_page_when_the_clocks_change(
    teacher, school_class, ana, monkeypatch, opens_on, now, is_open
):
    submit(teacher, school_class, opens_on=opens_on, due_on="2099-10-26")
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.fromisoformat(now))
    teacher.force_login(school_class.teachers.get())
    assert ("By Monday 26 October" in home(ana)) is is_open
    page = teacher.get(reverse("teacher:assignments", args=[school_class.id])).text
    assert "Due Monday 26 October" in page
    assert ("Opens" not in page) is is_open


def test_a_form_sent_twice_sets_the_work_once(teacher, school_class):
    for games in (3, 3, 4):
        submit(teacher, school_class, games=games)
    assert sorted(Assignment.objects.values_list("games", flat=True)) == [3, 4]


def test_a_wrong_number_among_another_games_options_stops_nothing(teacher, school_class):
    submit(teacher, school_class, deals=99)
    assert Assignment.objects.get().topic == 7
