"""Stored games of simulated pupils, alone, with an aid or in a team, and reports read as text."""

import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from itertools import count
from random import Random

from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from games.demo.simulation import simulate, store
from games.play.tables import new_table
from games.spec.demo import Aptitude
from games.spec.registry import GAMES

HOW = ("alone", "aided", "team", "aided halfway")


def play(pupil, game="multiples", topic=7, *, how="alone", skill=0.99, **when):
    """`when` may hold `days_ago`, `setting` and `seed`."""
    options = {GAMES[game].topic_name: topic}
    setting, rng = when.get("setting", "class"), Random(when.get("seed", 0))
    table = new_table(game, options, 2, school_id=pupil.school_id, setting=setting)
    start = timezone.now() - timedelta(days=when.get("days_ago", 0))
    loaded = simulate(table, [pupil], {pupil.id: Aptitude(skill)}, start, rng)
    own = [event for event in loaded.new_events if event.by == "solo"]
    for number, event in enumerate(own):
        event.aided = how == "aided" or (how == "aided halfway" and number > len(own) / 2)
        if how == "team" and event.move["type"] in ("play", "lay", "draw"):
            event.by, event.member = "team", None
        event.aided |= how == "team" and event.by == "solo"
    store([loaded])


def text_of(page):
    return " ".join(page.extract_text().split())


def pdf_text(response):
    (page,) = PdfReader(BytesIO(response.content)).pages
    return text_of(page)


def printed(teacher, pupil, **query):
    return pdf_text(teacher.get(reverse("teacher:report", args=[pupil.id]), query))


def page_text(response):
    article = re.search(r'<article class="report.*</article>', response.text, re.DOTALL)[0]
    numbers = count(1)
    article = re.sub("<li>", lambda _: f"{next(numbers)}. ", article)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", article)).split())
