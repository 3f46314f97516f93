"""Reshuffling classes, and undoing that or an import."""

import pytest
from django.urls import reverse

from accounts.classes import moving_up
from accounts.classes.actions import archive_class, create_class, move_pupil
from accounts.classes.list_keys import name_key
from accounts.classes.moving_up import LEAVING, Moves
from accounts.classes.rosters.roster import Entry
from accounts.models import ClassChange, Enrolment, ListKey, Pupil, SchoolClass
from games.lessons.actions import open_lesson
from games.personal_data.erasure import erase
from tests.accounts.class_lists import HEADER, lists, save, yes_to_all
from tests.helpers import Player, browser_of, figures_for

MOVE_UP, CHANGES = reverse("teacher:move_up"), reverse("teacher:changes")
NEXT_YEAR = f"{HEADER}Ána,Novak,6a\nBo,de Wit,6a\nCy,Okafor,6b\nEd,Fox,6b\nFlo,Ray,5a"


def everything():
    own_names = [name_key(pupil.school_id, pupil).digest for pupil in Pupil.objects.all()]
    tables = [model.objects.all() for model in (Pupil, Enrolment, SchoolClass, ClassChange)]
    tables.append(ListKey.objects.exclude(digest__in=own_names))
    return [sorted(rows.values_list("pk")) for rows in tables], lists()


def move_up(staff, school_class, to):
    everyone = list(school_class.enrolments.values_list("id", flat=True))
    return moving_up.move_up(staff, Moves({school_class: to}, everyone))


def import_next_year(teacher):
    save(teacher, NEXT_YEAR, remove_missing="on", **yes_to_all(teacher, NEXT_YEAR))
    return ClassChange.objects.first()


def undo(browser, change):
    return browser.post(CHANGES, {"undo": change.id}, follow=True).text


def is_open(assignment):
    assignment.refresh_from_db()
    return assignment.is_open


@pytest.fixture
def screen(school_class, pupils):
    """What the page sends when Ana stays behind, Bo goes to 6b and the others to 6a."""
    ids = [pupil.enrolments.get().id for pupil in pupils]
    fields = {"fate": "moves", "to": "6a", f"to-{ids[1]}": "6b"}
    return {f"{school_class.id}-{name}": value for name, value in fields.items()} | {
        "with_ticks": "",
        "move": ids[1:],
    }


def ticked(page):
    lines = [line for form in page.context["fates"] for line in form.pupil_lines()]
    return sorted(line.enrolment.pupil.given for line in lines if line.goes)


def test_a_class_is_reshuffled_on_one_screen(teacher, screen):
    teacher.post(MOVE_UP, screen | {"confirm": ""})
    assert lists() == {"5a": ["Ana Novak"], "6a": ["Di Lam", "Cy Okafor"], "6b": ["Bo de Wit"]}


def test_who_stays_behind_is_remembered_after_a_mistake(teacher, school_class, screen):
    page = teacher.post(MOVE_UP, screen | {"confirm": "", f"{school_class.id}-to": ""})
    assert "Give the name of another class" in page.text
    assert (ticked(page), 'value="6b"' in page.text) == (["Bo", "Cy", "Di"], True)


def test_nobody_is_proposed_for_a_second_move_in_one_summer(teacher, owner, screen):
    create_class(owner, "6a", [Entry("Eva")])
    teacher.post(MOVE_UP, screen | {"confirm": ""})
    page = teacher.get(MOVE_UP)
    assert (ticked(page), "stayed behind" in page.text) == (["Eva"], True)


def test_the_years_end_ends_lessons_and_closes_work_and_undoing_it_restores_all(
    teacher, owner, school_class, assignment, figures, ana
):
    lesson = open_lesson(school_class, game="multiples", options={}, topics=[3])
    before = everything()
    change = move_up(owner, school_class, "6a")
    lesson.refresh_from_db()
    assert (is_open(assignment), lesson.ended_at is None) == (False, False)

    assert "It has been undone." in undo(teacher, change)
    assert (everything(), is_open(assignment), figures_for(ana)) == (before, True, figures)
    assert "nothing left to undo" in undo(teacher, change)


def test_a_years_end_import_closes_last_years_work_and_can_be_undone(teacher, assignment):
    before = everything()
    change = import_next_year(teacher)
    assert (lists()["5a"], is_open(assignment)) == (["Flo Ray"], False)
    told = teacher.get(CHANGES, {"undo": change.id}).text
    for part in ("where they were: 4", "old name back: 1", "Being removed: 2", "Ed Fox"):
        assert part in told
    undo(teacher, change)
    assert (everything(), is_open(assignment)) == (before, True)


def test_an_update_in_the_middle_of_the_year_closes_nothing(teacher, assignment):
    save(teacher, "Ana Novak\nBo de Wit\nCy Okafor\nEd Fox", name="5a", remove_missing="on")
    assert ("Ed Fox" in lists()["5a"], is_open(assignment)) == (True, True)


def test_undoing_keeps_a_new_child_who_has_played(teacher, assignment):
    save(teacher, "Ed Fox\nFlo Ray", name="5a")
    ed = Pupil.objects.get(given="Ed")
    Player(ed).sit("pupil:bots", assignment)
    assert "except for" in undo(teacher, ClassChange.objects.get())
    assert (ed.places.count(), "Ed Fox" in lists()["5a"], Pupil.objects.count()) == (1, True, 5)


def test_undoing_leaves_alone_whoever_was_moved_or_erased_since(
    teacher, owner, school_class, pupils
):
    change = move_up(owner, school_class, "6a")
    move_pupil(pupils[0], create_class(owner, "7c", []))
    erase(pupils[1], owner)
    undo(teacher, change)
    assert lists() == {"5a": ["Di Lam", "Cy Okafor"], "7c": ["Ana Novak"]}


def test_changes_are_undone_from_the_last_to_the_first(teacher, owner, school_class):
    before = everything()
    first = move_up(owner, school_class, "6a")
    second = move_up(owner, SchoolClass.objects.get(name="6a"), LEAVING)
    for change in (first, second, first):
        undo(teacher, change)
    assert everything() == before


def test_undoing_brings_back_a_class_that_was_archived(teacher, owner, school_class):
    before = everything()
    change = move_up(owner, school_class, "6a")
    archive_class(school_class)
    undo(teacher, change)
    assert everything() == before


def test_nobody_undoes_anothers_change_or_takes_pupils_into_a_class_no_longer_theirs(
    owner, colleague, outsider, school_class
):
    change = move_up(owner, school_class, "6a")
    for staff in (colleague, outsider):
        assert "Novak" not in browser_of(staff).get(CHANGES, {"undo": change.id}).text
        undo(browser_of(staff), change)
    theirs = create_class(colleague, "1b", [Entry("Zed")])
    change = move_up(colleague, theirs, "6a")
    theirs.teachers.set([owner])
    undo(browser_of(colleague), change)
    assert len(lists()["6a"]) == 5
