"""The class changes while the sheets are at home."""

import pytest
from django.urls import reverse

from accounts.classes import actions
from games.assignments.sheets import Sheet
from games.personal_data import erasure, merging
from tests.helpers import browser_of
from tests.paper.conftest import MONDAY, plan
from tests.paper.test_marking import record_of, send, states


@pytest.fixture
def sheets(print_week, school_class):
    plan(school_class, "multiples/7")
    return print_week()


def test_a_child_who_joins_gets_a_sheet_and_the_others_keep_theirs(
    sheets, print_week, school_class
):
    actions.add_pupil(school_class, given="Eva")
    again = print_week()
    assert again.pop("Eva").assignment == sheets["Ana"].assignment
    assert again == sheets


def test_a_sheet_is_marked_by_the_child_s_new_teacher(sheets, teacher, colleague, ana):
    actions.move_pupil(ana, actions.create_class(colleague, "6b", []))
    assert send(teacher, sheets["Ana"]).status_code == 404
    assert send(browser_of(colleague), sheets["Ana"], wrong=[1]).status_code == 302
    assert record_of(ana).table(7).is_begun


def test_either_sheet_of_a_merged_child_does_the_work(sheets, owner, teacher, school_class):
    merging.merge(sheets["Ana"].pupil, sheets["Bo"].pupil, owner)
    assert send(teacher, sheets["Bo"]).status_code == 302
    assert states(school_class)["Ana"] == (True, False)


def test_the_pile_goes_on_without_those_who_were_erased_or_left(
    sheets, owner, teacher, school_class
):
    first, erased, left, last = (sheets[pupil.given] for pupil in school_class.pupils)
    erasure.erase(erased.pupil, owner)
    actions.take_out_of_class(left.pupil)
    assert last.id in send(teacher, first).url
    assert [send(teacher, each).status_code for each in (erased, left)] == [404, 404]
    pdf = teacher.get(reverse("teacher:sheets_pdf", args=[school_class.id]), {"week": MONDAY})
    assert (pdf.status_code, Sheet.objects.marked().count()) == (200, 1)
