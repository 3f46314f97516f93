from datetime import date
from functools import partial

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.classes import actions
from accounts.classes.moving_up import Moves, move_up
from accounts.models import Enrolment
from games.analysis.steps import catch_up
from games.assignments.models import Assignment
from games.assignments.sheets import Sheet
from games.facts.fact import Fact
from games.paper import making, marking
from games.personal_data import erasure, export, merging
from games.plans import autopilot
from games.play.homework import progress_of
from games.play.learners import learner
from games.play.models import StoredRecord
from games.progress.models import Freshness
from games.progress.scope import Scope
from games.reports.parents import report_on
from games.retention import expiry, purging
from tests.helpers import browser_of
from tests.paper.conftest import MONDAY, NEXT_MONDAY, numbers_of, plan, shown_on
from tests.racing import at_once
from tests.teacher.knowing import child_page, class_page, words_of

HARD = Fact(7, 8)


@pytest.fixture
def sheets(print_week, school_class):
    plan(school_class, "multiples/7", "multiples/7")
    return print_week()


def send(teacher, sheet, **form):
    return teacher.post(reverse("teacher:mark_sheet", args=[sheet.id]), form)


def record_of(pupil):
    list(catch_up())
    return learner(pupil).record


def states(school_class):
    (by_pupil,) = progress_of(school_class, [Assignment.objects.get(planned_for=MONDAY)]).values()
    return {pupil.given: (each.is_done, each.is_overdue) for pupil, each in by_pupil.items()}


def test_each_sheet_leads_to_the_next_and_one_that_is_not_back_counts_as_nothing(
    at, sheets, teacher, school_class
):
    first, second, missing, last = (sheets[pupil.given] for pupil in school_class.pupils)
    marking.mark(second, set(range(1, 20)))
    assert missing.id in send(teacher, first, wrong=[2, 5]).url
    page = teacher.get(reverse("teacher:mark_sheet", args=[missing.id]))
    assert f'href="{reverse("teacher:mark_sheet", args=[last.id])}">Not handed in' in page.text
    assert send(teacher, last).url == reverse("teacher:sheets", args=[school_class.id])
    assert record_of(missing.pupil).tables == {}
    at("2099-01-12")
    assert states(school_class) == {name: (s != missing, False) for name, s in sheets.items()}


def test_marking_twice_and_correcting_count_once(sheets, teacher, pupils):
    ana, bo = sheets["Ana"], sheets["Bo"]
    for _ in range(2):
        send(teacher, ana, wrong=[*numbers_of(ana, HARD, Fact(2, 7))])
        record_of(pupils[0])
    send(teacher, ana, wrong=[*numbers_of(ana, HARD)], seen=[*numbers_of(ana, HARD, Fact(2, 7))])
    send(teacher, bo, wrong=[min(numbers_of(bo, HARD))])
    assert record_of(pupils[0]) == record_of(pupils[1])
    assert record_of(pupils[0]).of(HARD).met == 1


def test_two_teachers_who_mark_one_sheet_at_once_lose_nothing(sheets, teacher):
    sheet = sheets["Ana"]
    send(teacher, sheet, wrong=[1, 2])
    assert sheet.id in send(teacher, sheet, wrong=[3]).url
    send(teacher, sheet, wrong=[2], seen=[1, 2])
    send(teacher, sheet, unmark="", seen=[1, 2])
    assert Sheet.objects.get(id=sheet.id).wrong == [2, 3]


def test_marks_can_be_taken_off_again(sheets, teacher, school_class, ana):
    send(teacher, sheets["Ana"], wrong=[1])
    assert record_of(ana).tables
    send(teacher, sheets["Ana"], unmark="", seen=[1])
    assert (record_of(ana).tables, states(school_class)["Ana"]) == ({}, (False, False))


@pytest.mark.parametrize("number", ["0", "21", "x"])
def test_a_question_that_is_not_on_the_sheet_marks_nothing(sheets, teacher, number):
    assert send(teacher, sheets["Ana"], wrong=[1, number]).status_code == 400
    assert not Sheet.objects.marked().exists()


def test_a_wrong_fact_is_on_the_next_sheet_the_monday_card_and_the_report(
    at, sheets, print_week, owner, school_class, ana
):
    at("2099-01-12")
    marking.mark(sheets["Ana"], numbers_of(sheets["Ana"], HARD))
    following = print_week(NEXT_MONDAY)["Ana"]  # at once, before the worker has come to it
    assert learner(ana).record.of(HARD).due_on == NEXT_MONDAY
    assert (following.is_introduction, shown_on(following)) == (False, {Fact(8, 7)})

    marking.mark(following, numbers_of(following, HARD))
    record_of(ana)
    card = words_of(class_page(browser_of(owner), school_class))
    assert "Teach 8 × 7 to this child." in card
    assert "3 children have not played" in card
    report = report_on(ana, Scope())
    assert [way.fact for way in report.at_home.facts] == ["8 × 7 = 56"]
    assert "On paper: 2 sheets." in report.played
    at("2099-02-01")
    assert report_on(ana, Scope(dates=(MONDAY, NEXT_MONDAY))).at_home.facts == report.at_home.facts


def test_weeks_of_perfect_sheets_move_a_child_on_without_a_medal_and_can_be_rebuilt(
    at, print_week, school_class, ana
):
    plan(school_class, *["next"] * 4)
    tables = []
    for day in (5, 12, 19, 26):
        at(f"2099-01-{day:02}")
        marking.mark(sheet := print_week(date(2099, 1, day))["Ana"], set())
        tables.append(sheet.topic)
    assert tables == [2, 2, 10, 10]
    record_of(ana)
    assert not ana.awards.filter(name__startswith="medal").exists()

    before = list(ana.records.order_by("first_day").values_list("first_day", "packed"))
    for derived in (StoredRecord, Freshness):
        derived.objects.all().delete()
    record_of(ana)
    assert list(ana.records.order_by("first_day").values_list("first_day", "packed")) == before


def test_a_sheet_is_exported_merged_parted_and_erased_with_its_child(sheets, owner, school_class):
    double, kept = sheets["Ana"].pupil, actions.add_pupil(school_class, given="Annie")
    marking.mark(sheets["Ana"], numbers_of(sheets["Ana"], HARD))
    record = record_of(double)
    merging.merge(kept, double, owner)
    assert record_of(kept) == record
    assert states(school_class)["Annie"] == (True, False)
    (exported,) = export.data_of(kept, owner)["sheets"]
    assert {each["answer"] for each in exported["questions"] if not each["is_right"]} == {56}

    merging.undo(kept, double.id, owner)
    assert (record_of(kept).tables, record_of(double)) == ({}, record)
    erasure.erase(double, owner)
    assert sorted(sheet.pupil.given for sheet in Sheet.objects.all()) == ["Bo", "Cy", "Di"]


def test_a_sheet_keeps_a_child_from_being_purged_and_unmarked_ones_go(at, sheets, school_class):
    marking.mark(sheets["Ana"], set())
    at("2099-03-09")
    Enrolment.objects.update(started_on=date(2097, 9, 1))
    overdue = purging.overdue(school_class.school, timezone.now(), months=12)
    assert sorted(pupil.given for pupil in overdue) == ["Bo", "Cy", "Di"]
    expiry.delete_expired()
    assert list(Sheet.objects.all()) == [sheets["Ana"]]


def test_sheets_move_up_with_their_children_and_show_on_their_pages(
    sheets, owner, teacher, school_class, ana
):
    going = list(school_class.enrolments.values_list("id", flat=True))
    move_up(owner, Moves({school_class: "6a"}, going))
    assert send(teacher, sheets["Ana"], wrong=[1]).status_code == 302
    assert record_of(ana).table(7).is_begun
    right = len(sheets["Ana"].questions) - 1
    assert all(words in child_page(teacher, ana).text for words in ("On paper (1)", f"{right}/"))


@pytest.mark.django_db(transaction=True)
def test_two_teachers_at_once_make_one_sheet_a_child_and_keep_each_mark(at, school_class):
    at_once(*[partial(making.make_homework, school_class, MONDAY)] * 2)
    assert Sheet.objects.count() == 4
    at_once(*(partial(marking.mark, Sheet.objects.first(), {number}) for number in (1, 2)))
    assert Sheet.objects.first().wrong == [1, 2]


def test_deleting_the_work_keeps_the_marks(at, sheets, ana):
    marking.mark(sheets["Ana"], {1})
    record = record_of(ana)
    Assignment.objects.all().delete()
    autopilot.set_all()
    Freshness.objects.all().delete()
    assert record_of(ana) == record


def test_on_monday_she_is_reminded_to_mark_and_to_print(
    at, sheets, print_week, owner, school_class
):
    def reminders():
        page = class_page(browser_of(owner), school_class).text
        return "waiting to be marked" in page, "not printed yet" in page

    assert reminders() == (False, False)
    at("2099-01-12")
    autopilot.set_all()
    assert reminders() == (True, True)
    marking.mark(sheets["Bo"], set())
    print_week(NEXT_MONDAY)
    assert reminders() == (False, False)
