"""What only a browser can show of the column check. The page's minutes are run at speed."""

import json

import pytest
from playwright.sync_api import expect

from tests.system.browsing import address
from tests.system.visitors import Teacher

END_THE_MINUTES = """from datetime import timedelta
from django.db.models import F
Part.objects.update(started_at=F("started_at") - timedelta(minutes=5))
print([part.answers for part in Part.objects.order_by("id")])"""


@pytest.mark.slow
def test_a_child_sits_the_check_on_poor_wifi_and_no_answer_is_lost(serve, device):
    teacher = Teacher(server := serve())
    (code,) = teacher.set_up(["Ana"])
    teacher.post(f"{teacher.class_path}columns/", begin="")
    page = device("phone")
    page.clock.install()
    page.goto(f"{address(server)}/card/#{code}")
    page.get_by_role("link", name="Two minutes of sums").click()

    def stored_answers():
        printed = server.run("shell", "--command", END_THE_MINUTES).stdout
        return json.loads(printed.splitlines()[-1])

    def start():
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#sums")).to_be_visible()

    def end_the_minute():
        answers = stored_answers()
        page.clock.fast_forward(61_000)
        return answers

    start()
    assert end_the_minute() == [[]]

    start()
    page.context.set_offline(True)
    page.get_by_role("button", name="2", exact=True).click()
    page.keyboard.press("Enter")
    page.keyboard.type("31\n")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(f"{address(server)}/play/columns/")
    expect(page.locator("#sums")).to_be_visible()
    assert end_the_minute() == [[2, 31]]

    start()
    page.keyboard.type("17\n")
    page.context.set_offline(True)
    page.keyboard.type("18\n")
    end_the_minute()
    expect(page.get_by_text("There is no connection")).to_be_visible()
    expect(page.get_by_text("All done!")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.get_by_text("All done!")).to_be_visible()
    assert stored_answers() == [[2, 31], [17, 18]]
    assert page.evaluate("localStorage.length") == 0
