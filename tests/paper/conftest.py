from datetime import date

import pytest
from django.urls import reverse

from games.assignments.sheets import Sheet
from games.plans.actions import save_plan
from games.plans.weeks import UNGROUPED, Week
from tests.helpers import browser_of
from tests.plans.conftest import at  # noqa: F401

MONDAY, NEXT_MONDAY = date(2099, 1, 5), date(2099, 1, 12)


@pytest.fixture
def print_week(at, owner, school_class):  # noqa: F811
    """Returns the week's sheets by given name. She signs in each time, since days may pass."""

    def make(week=MONDAY):
        url = reverse("teacher:make_sheets", args=[school_class.id])
        assert "sheets.pdf" in browser_of(owner).post(url, {"week": week}).url
        return {sheet.pupil.given: sheet for sheet in Sheet.objects.filter(week=week)}

    return make


def plan(school_class, *cells, medium="paper"):
    weeks = [Week(work={UNGROUPED: cell}) for cell in cells]
    return save_plan(school_class, starts_on=MONDAY, weeks=weeks, medium=medium)


def numbers_of(sheet, *facts):
    return {n for n, question in sheet.questions.items() if question.fact.either_way in facts}


def shown_on(sheet):
    return {question.fact for question in sheet.questions.values() if question.is_shown}
