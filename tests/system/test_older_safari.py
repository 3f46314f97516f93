"""Chromium, with what Safari lacked before 15.4 taken away."""

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON
from tests.system.browsing import address
from tests.system.visitors import Teacher

WITHOUT_DIALOG = """
delete window.HTMLDialogElement;
document.addEventListener("readystatechange", () => {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.outerHTML = dialog.outerHTML.replaceAll("dialog", "unknown");
  }
});"""


@pytest.mark.slow
def test_a_lobby_is_covered_only_during_a_pause(serve, device):
    teacher = Teacher(server := serve())
    (code,) = teacher.set_up(["Ana"])
    board = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON).url.path
    control = board.replace("projector", "control")
    tablet = device()
    tablet.add_init_script(WITHOUT_DIALOG)
    tablet.goto(f"{address(server)}/card/#{code}")
    expect(tablet.get_by_text("You’re in!")).to_be_visible()
    cover = tablet.locator("#lesson-paused")
    expect(cover).to_be_hidden()
    teacher.post(control, do="pause")
    expect(cover).to_be_in_viewport(ratio=1)
    assert cover.bounding_box() == {"x": 0, "y": 0, **tablet.viewport_size}
    teacher.post(control, do="resume")
    expect(cover).to_be_hidden()
