"""Looks a screen over: accessible, whole at 200% zoom, and in the right language."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from babel.messages.pofile import read_po
from django.conf import settings
from django.urls import Resolver404, resolve

from tests.system.browsing import violations

# What sticks out sideways, other than inside something that is meant to scroll.
CUT_OFF = """() => [...document.querySelectorAll("body *")]
  .filter((part) => !part.closest(".scroller, .tabs, .unseen, .confetti, svg, #hand, .pile, .laid"))
  .filter((part) => part.getBoundingClientRect().right > innerWidth + 1)
  .map((part) => part.outerHTML.slice(0, 80)).slice(0, 2)"""
NARROWEST = 320


class Inspector:
    """With SCREENSHOTS set to a folder, it also leaves a picture of each screen there."""

    def __init__(self, language):
        self.faults, self.routes, self.count, self.words = [], set(), 0, {}
        for file in Path(settings.LOCALE_PATHS[0], language).rglob("*.po"):
            with file.open("rb") as source:
                self.words |= {m.id: m.string for m in read_po(source) if not m.pluralizable}
        self.english = {text for text, own in self.words.items() if own != text}
        self.english -= {"", *self.words.values()}

    def say(self, english):
        return self.words.get(english, english)

    def __call__(self, page, name, *, zoom=True):
        page.wait_for_load_state()
        self._note_route(urlsplit(page.url).path)
        self.count += 1
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{self.count:03}-{name}.png", full_page=True)
        found = [*violations(page), *page.evaluate(CUT_OFF)]
        found += self.english & set(map(str.strip, re.split("[\n\t]", page.inner_text("body"))))
        if zoom:
            size = page.viewport_size
            width = max(size["width"] // 2, NARROWEST)
            page.set_viewport_size(
                {"width": width, "height": size["height"] * width // size["width"]}
            )
            found += [f"zoomed: {part}" for part in page.evaluate(CUT_OFF)]
            page.set_viewport_size(size)
        self.faults += [f"{name}: {fault}" for fault in found]

    def _note_route(self, path):
        with suppress(Resolver404):
            self.routes.add(resolve(path).route)
