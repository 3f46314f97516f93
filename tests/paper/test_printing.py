from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from accounts.models import Pupil
from games.assignments.actions import Terms, assign
from games.assignments.models import Assignment
from games.assignments.sheets import Sheet
from games.facts.fact import Fact
from games.groups.actions import create_group
from games.plans import autopilot
from games.plans.actions import save_plan
from games.plans.weeks import UNGROUPED, Week
from games.play.homework import homework_of
from tests.helpers import browser_of
from tests.paper.conftest import MONDAY, NEXT_MONDAY, plan, shown_on
from tests.teacher.knowing import class_page, knows, knows_all_before


def pages_of(response):
    pages = PdfReader(BytesIO(response.content)).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def test_one_click_gives_each_child_a_page_in_the_family_s_language_and_her_the_key(
    at, teacher, school_class, pupils
):
    knows_all_before(pupils[0], 7)
    knows(pupils[0], 7, (6, 7, 8))
    Pupil.objects.filter(given="Bo").update(family_language="cs", family="Dlouhé-" * 8)
    url = reverse("teacher:make_sheets", args=[school_class.id])
    *pages, key = first = pages_of(teacher.post(url, {"week": MONDAY}, follow=True))
    by_name = dict(zip((pupil.given for pupil in school_class.pupils), pages, strict=True))
    ana, bo = by_name["Ana"], by_name["Bo"]
    assert all(words in ana for words in ("The 7 times table", "Start from 5 × 7 = 35", "pack"))
    assert "násobilka" in bo.lower()
    assert "2 × 2 = 2 + 2 = 4" in bo
    for sheet in Sheet.objects.all():
        answers = " ".join(str(each.answer) for each in sheet.questions.values())
        assert f"{sheet.code} {answers}" in key

    knows(pupils[0], 7)
    assert pages_of(teacher.post(url, {"week": MONDAY}, follow=True)) == first


def test_a_language_that_is_put_right_changes_the_words_and_no_question(print_week, ana):
    before = print_week()["Ana"]
    Pupil.objects.filter(id=ana.id).update(family_language="nl")
    after = print_week()["Ana"]
    assert (after.id, after.asked, after.language) == (before.id, before.asked, "nl")
    assert after.words["game"] != before.words["game"]


def test_sheets_follow_each_group_s_cell(print_week, school_class, pupils):
    cells = {UNGROUPED: "next"}
    for pupil, cell in zip(pupils, ("division/7", "tens/5", "nothing"), strict=False):
        knows(pupil, 7)
        cells[create_group(school_class, cell, [pupil]).id] = cell
    save_plan(school_class, starts_on=MONDAY, weeks=[Week(work=cells)], medium="paper")
    sheets = print_week()
    assert {name: (s.game, s.topic, s.assignment.on_paper) for name, s in sheets.items()} == {
        "Ana": ("multiples", 7, True),
        "Bo": ("tens", 5, True),
        "Di": ("multiples", 2, True),
    }
    assert all(each.answer == each.times for each in sheets["Ana"].questions.values())
    assert any("÷" in each.text for each in sheets["Ana"].questions.values())
    assert homework_of(pupils[0]) == []


def test_a_sheet_printed_ahead_becomes_monday_s_work_though_the_child_has_moved_on(
    at, print_week, school_class, ana
):
    plan(school_class, "nothing", "next")
    ahead = print_week(NEXT_MONDAY)["Ana"]
    knows(ana, 2)
    at("2099-01-12")
    autopilot.set_all()
    (work,) = homework_of(ana, with_paper=True)
    assert (work.sheet, work.assignment.topic) == (ahead, 2)
    assert len(print_week(NEXT_MONDAY)) == Sheet.objects.count() == 4


def test_a_printed_sheet_keeps_its_work_until_it_is_thrown_away(print_week, teacher, school_class):
    plan(school_class, "multiples/7")
    print_week()
    plan(school_class, "multiples/8")
    assert print_week()["Ana"].topic == Assignment.objects.get().topic == 7
    teacher.post(reverse("teacher:throw_sheets_away", args=[school_class.id]), {"week": MONDAY})
    assert print_week()["Ana"].topic == Assignment.objects.get().topic == 8


def test_work_set_by_hand_gets_one_sheet_however_long_it_is_open(print_week, school_class, ana):
    options = {"times_table": 7, "facts": [[8, 7]]}
    work = assign(
        school_class, "rounds", Terms(options=options, games=1, pupils=[ana], on_paper=True)
    )
    sheet = print_week()["Ana"]
    assert (sheet.assignment, shown_on(sheet)) == (work, {Fact(8, 7)})
    assert print_week(NEXT_MONDAY)["Ana"].assignment is None


def test_a_sheet_for_a_small_group_is_stored_too_and_is_not_the_homework(
    print_week, teacher, school_class, pupils
):
    knows(pupils[0], 7, (6, 7, 8, 9))
    url = reverse("teacher:sheet", args=[school_class.id, "multiples", 7])
    for _ in range(2):
        page, _key = pages_of(teacher.post(url, {"fact": 8, "pupil": pupils[0].id}, follow=True))
    assert "Start from 10 × 7 = 70. Then 70 − 7 − 7 = 56." in page
    print_week()
    assert pupils[0].sheets.count() == 2


def test_monday_s_button_prints_the_facts_that_she_is_told_to_teach(teacher, school_class, ana):
    knows(ana, 7, (8,))
    knows(ana, 6, (9,))
    url = reverse("teacher:next_sheet", args=[school_class.id])
    assert f'action="{url}"' in class_page(teacher, school_class).text
    teacher.post(url, {"pupil": ana.id})
    assert shown_on(Sheet.objects.get()) == {Fact(8, 7), Fact(9, 6)}


@pytest.mark.parametrize("week", ["2099-01-19", "2098-12-29"])
def test_only_this_week_and_the_next_can_be_made(at, teacher, school_class, week):
    url = reverse("teacher:make_sheets", args=[school_class.id])
    assert "this week and the next" in teacher.post(url, {"week": week}, follow=True).text
    assert not Sheet.objects.exists()


def test_no_other_teacher_prints_marks_or_throws_away(print_week, colleague, school_class):
    mark = reverse("teacher:mark_sheet", args=[print_week()["Ana"].id])
    other = browser_of(colleague)
    pdf, make, throw_away = (
        reverse(f"teacher:{name}", args=[school_class.id])
        for name in ("sheets_pdf", "make_sheets", "throw_sheets_away")
    )
    answers = [other.get(url, {"week": MONDAY}) for url in (pdf, mark)]
    answers += [other.post(url, {"week": MONDAY}) for url in (make, throw_away, mark)]
    assert {each.status_code for each in answers} == {404}
