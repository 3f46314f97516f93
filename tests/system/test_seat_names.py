"""The letters that tell namesakes apart stay in view at the table."""

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON
from tests.system.browsing import address
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]

# Bots may sit between the two, so the turn is marked here rather than waited for.
OVERFLOW_ON_ITS_TURN = """name => {
  name.closest(".seat").classList.add("to-move");
  return name.scrollWidth - name.clientWidth;
}"""


def test_the_mark_of_whose_turn_it_is_does_not_cut_a_name_short(serve, device):
    teacher = Teacher(server := serve())
    codes = teacher.set_up(["Emma Jones", "Emma Janssen"])
    board = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON)
    pages = [device("tablet"), device("phone")]
    for page, code in zip(pages, codes, strict=True):
        page.goto(f"{address(server)}/card/#{code}")
        expect(page.locator("#whats-next")).to_be_visible()
    teacher.post(board.url.path.replace("projector/", "control/"), do="deal")
    for page in pages:
        name = page.locator(".around .seat-name", has_text="Emma J")
        expect(name).to_be_visible()
        page.evaluate("document.fonts.ready")
        assert name.evaluate(OVERFLOW_ON_ITS_TURN) == 0
