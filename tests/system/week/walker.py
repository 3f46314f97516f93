"""The teacher's browser and the children's, with an inspector who looks over their shoulders."""

import os
import re

from tests.system.browsing import address
from tests.system.inspection import Inspector

LANGUAGE, SCREEN = os.environ.get("WALK", "cs:phone").split(":")


class Week:
    def __init__(self, server, device):
        self.server, self.device, self.url = server, device, address(server)
        self.look = Inspector(LANGUAGE)
        self.her = self.browser()
        self.taps = 0

    def browser(self, screen=SCREEN):
        page = self.device(screen, locale=LANGUAGE)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def tap(self, page, english, then=None):
        """Taps the link or button with these words, and looks at where it leads."""
        self.taps += 1
        words = re.compile(rf"^[\s\d]*{re.escape(self.look.say(english))}")
        page.locator("a, button, summary").filter(has_text=words, visible=True).first.click()
        if then:
            self.look(page, then)

    def fill(self, page, **fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)

    def visit(self, page, path, name):
        page.goto(self.url + path)
        self.look(page, name)

    def child(self, index):
        page = self.browser()
        page.goto(f"{self.url}/card/#{self.codes[index]}")
        page.wait_for_url("**/play/**")
        return page

    def save_pdf(self, page, english, name):
        with page.expect_download() as download:
            self.tap(page, english)
        assert download.value.path().read_bytes().startswith(b"%PDF")
        if folder := os.environ.get("SCREENSHOTS"):
            download.value.save_as(f"{folder}/{name}.pdf")
