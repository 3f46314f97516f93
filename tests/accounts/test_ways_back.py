"""No move or undo mixes year groups, moves a child twice or gives one away unasked."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.classes.actions import add_pupil, create_class
from accounts.classes.moving_up import LEAVING
from accounts.classes.rosters.roster import Entry
from accounts.models import ClassChange
from games.assignments.actions import set_open
from tests.accounts.class_lists import HEADER, lists, save, yes_to_all
from tests.accounts.test_moving import move_by_api, move_by_page
from tests.accounts.test_years_end import (
    CHANGES,
    MOVE_UP,
    everything,
    import_next_year,
    move_up,
    ticked,
    undo,
)
from tests.helpers import Player, browser_of

FOUR = "Ana Novak\nBo de Wit\nCy Okafor\nDi Lam"


@pytest.mark.parametrize("to", ["6a", LEAVING])
@pytest.mark.parametrize("refilled", ["by a move-up", "by a list"])
def test_an_undo_that_would_mix_year_groups_is_announced_and_needs_a_yes(
    teacher, owner, school_class, to, refilled
):
    younger = create_class(owner, "4a", [Entry("Ed"), Entry("Flo")])
    change = move_up(owner, school_class, to)
    if refilled == "by a list":
        save(teacher, "Gus\nHal", name="5a")
    else:
        move_up(owner, younger, "5a")
    before = everything()
    assert "5a anyway (other pupils there: 2)" in teacher.get(CHANGES, {"undo": change.id}).text
    assert "would mix two year groups in 5a" in undo(teacher, change)
    assert everything() == before
    teacher.post(CHANGES, {"undo": change.id, "mix": school_class.id})
    assert len(lists()["5a"]) == 6


def test_a_first_year_who_has_played_is_not_joined_by_last_years_class_unasked(
    teacher, school_class, assignment
):
    change = import_next_year(teacher)
    assignment.refresh_from_db()
    set_open(assignment, is_open=True)
    Player(school_class.pupils.get()).sit("pupil:bots", assignment)
    assert "would mix two year groups in 5a" in undo(teacher, change)


def test_classes_that_moved_together_go_back_without_a_question(teacher, owner, school_class):
    younger = create_class(owner, "4a", [Entry("Ed"), Entry("Flo")])
    before = everything()
    changes = [move_up(owner, school_class, "6a"), move_up(owner, younger, "5a")]
    for change in reversed(changes):
        assert "It has been undone." in undo(teacher, change)
    assert everything() == before


def test_a_move_to_a_colleagues_class_is_confirmed_first(teacher, colleague, school_class, ana):
    url, hers = reverse("accounts:edit_pupil", args=[ana.id]), create_class(colleague, "5b", [])
    page = teacher.post(url, {"to": hers.id}).text
    assert ("Move Ana Novak to 5b?" in page, colleague.name in page) == (True, True)
    assert ana.current_class == school_class
    page = teacher.post(url, {"to": hers.id, "confirm": ""}, follow=True).text
    assert f'href="{CHANGES}?undo={ClassChange.objects.get().id}"' in page


@pytest.mark.parametrize("move", [move_by_page, move_by_api])
def test_a_child_who_was_moved_to_a_colleague_can_be_taken_back(move, colleague, school_class):
    hers = create_class(colleague, "5b", [Entry("Eva", "Zima"), Entry("Ed")])
    eva, browser = hers.pupils.get(given="Eva"), browser_of(colleague)
    move(colleague, eva, school_class)
    add_pupil(school_class, given="Flo")
    change = ClassChange.objects.get()
    assert "5b → 5a" in browser.get(CHANGES).text
    assert "Eva Zima (5b)" in browser.get(CHANGES, {"undo": change.id}).text
    undo(browser, change)
    assert (eva.current_class, eva.enrolments.count()) == (hers, 1)


def test_nobody_in_next_years_list_is_proposed_for_another_move(teacher, owner, school_class):
    create_class(owner, "3c", [Entry("Zed")])
    import_next_year(teacher)
    page = teacher.get(MOVE_UP)
    assert (ticked(page), "new this year" in page.text) == (["Zed"], True)


def test_next_years_lists_may_come_one_by_one(teacher, school_class):
    save(teacher, FOUR, name="6a", **yes_to_all(teacher, FOUR, name="6a"))
    save(teacher, "Gus\nHal", name="5a")
    save(teacher, "Ivo\nJo", name="1a")
    assert ticked(teacher.get(MOVE_UP)) == []


def test_whom_next_years_list_keeps_in_their_class_stays_behind(teacher, school_class):
    names = f"{HEADER}Ana,Novak,6a\nBo,de Wit,6a\nCy,Okafor,6a\nDi,Lam,5a\nEd,Fox,5a"
    save(teacher, names, **yes_to_all(teacher, names))
    page = teacher.get(MOVE_UP)
    assert (ticked(page), "stayed behind" in page.text) == ([], True)


def test_a_first_list_or_one_childs_move_is_no_new_year(teacher, owner, school_class, ana):
    save(teacher, "Ed\nFlo", name="5b")
    move_by_page(owner, ana, owner.classes.get(name="5b"))
    assert ticked(teacher.get(MOVE_UP)) == ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


def test_an_upgrade_recognises_the_changes_that_started_a_year(teacher, owner, school_class):
    save(teacher, "Ed\nFlo", name="1a")
    move_up(owner, owner.classes.get(name="1a"), "2a")
    save(teacher, FOUR, name="6a", **yes_to_all(teacher, FOUR, name="6a"))
    ClassChange.objects.update(starts_year=False)
    migration = import_module("accounts.migrations.0018_changes_that_started_a_year")
    migration.mark(apps, SimpleNamespace(connection=connection))
    assert [each.starts_year for each in ClassChange.objects.all()] == [True, True, False]
