"""The dates on which children leave and terms end."""

import re
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from accounts.classes.rosters.roster import RosterError

YEAR_FIRST = re.compile(r"(\d{4})[-/]?(\d\d?)[-/]?(\d\d?)")
YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})")


def day(text: str, where: str, *, month_first: bool = False) -> date | None:
    """None for an empty cell, or one with only a dash or a word."""
    readings: list[tuple[str, ...]] = []
    if found := YEAR_FIRST.match(text):
        readings = [found.groups()]
    elif found := YEAR_LAST.match(text):
        readings = [found.group(3, 2, 1), found.group(3, 1, 2)][:: -1 if month_first else 1]
    for reading in readings:
        with suppress(ValueError):
            return date(*map(int, reading))
    if re.search("[1-9]", text):
        raise RosterError(
            _("%(where)s: a date cannot be read. Write it as 2026-07-31.") % {"where": where}
        )
    return None


def is_past(text: str, today: date, where: str) -> bool:
    return bool(text) and (day(text, where) or today) < today
