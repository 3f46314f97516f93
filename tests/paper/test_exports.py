"""Sheets in the class's spreadsheets and in the API."""

import csv

import pytest
from django.urls import reverse

from games.paper import marking
from tests.lessons.conftest import api  # noqa: F401
from tests.paper.conftest import MONDAY


@pytest.fixture
def marked(print_week):
    sheet = print_week()["Ana"]
    marking.mark(sheet, {3})
    return sheet


def test_the_spreadsheet_has_each_marked_answer_of_the_period(marked, teacher, school_class):
    def rows(**scope):
        url = reverse("teacher:export_sheets", args=[school_class.id])
        text = teacher.get(url, {"form": "csv", **scope}).getvalue().decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    assert [int(row["answer"]) for row in rows()] == [q.answer for q in marked.questions.values()]
    assert [(row["given"], row["number"]) for row in rows() if row["right"] == "0"] == [
        ("Ana", "3")
    ]
    assert rows(**{"from": "2098-01-01", "to": "2099-01-04"}) == []


def test_the_api_lists_sheets_with_their_marks(marked, api, school_class):  # noqa: F811
    def listed(**wanted):
        return api.get("/api/v1/sheets/", wanted).json()["results"]

    assert len(listed(school_class=school_class.id, week=MONDAY)) == 4
    assert listed(school_class="another") == []
    (sheet,) = listed(is_marked=True)
    assert (sheet["pupil"], sheet["done_on"]) == (marked.pupil_id, "2099-01-05")
    assert [each["is_right"] for each in sheet["questions"]][:4] == [True, True, False, True]
    assert {each["is_right"] for each in listed(is_marked=False)[0]["questions"]} == {None}
