"""Reads a pasted list of names, one pupil a line."""

import re
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import LONGEST_NAME
from accounts.names import tidy

MOST_PUPILS = 200
LIST_MARKER = re.compile(r"^\s*(?:\d+[.):]?|[-*•])\s+|^\s*\d+[.)]")
GIVEN_HEADERS = {"first name", "given name", "forename", "voornaam", "roepnaam", "jméno"}
FAMILY_HEADERS = {"last name", "family name", "surname", "achternaam", "příjmení"}
NAME_HEADERS = {"name", "names", "full name", "naam", *GIVEN_HEADERS}


class Name(NamedTuple):
    given: str
    family: str

    @property
    def folded(self) -> str:
        return f"{self.given} {self.family}".casefold().strip()


def read_names(pasted: str) -> list[Name]:
    """Takes "Given Family", "Family, Given", or two columns copied from a spreadsheet."""
    lines = [
        (number, [tidy(cell) for cell in LIST_MARKER.sub("", line).split("\t") if tidy(cell)])
        for number, line in enumerate(pasted.splitlines(), start=1)
    ]
    lines = [(number, cells) for number, cells in lines if cells]
    family_first = False
    if lines and {cell.casefold() for cell in lines[0][1]} <= NAME_HEADERS | FAMILY_HEADERS:
        family_first = lines.pop(0)[1][0].casefold() in FAMILY_HEADERS
    if not lines:
        raise ValidationError(_("There are no names here yet. Put each pupil on their own line."))
    if len(lines) > MOST_PUPILS:
        raise ValidationError(
            _("This list has %(count)s names. A class can take up to %(most)s."),
            params={"count": len(lines), "most": MOST_PUPILS},
        )
    return [_read_line(number, cells[::-1] if family_first else cells) for number, cells in lines]


def _read_line(number: int, cells: list[str]) -> Name:
    line = " ".join(cells)
    # Anything more may be a birth date or an address, which must never be stored.
    if len(cells) > 2 or line.count(",") > 1 or re.search(r"[;@]|\d\D?\d", line):
        raise ValidationError(
            _("Line %(number)s holds more than one pupil’s name. Paste only names, one a line."),
            params={"number": number},
        )
    if len(cells) == 2:
        given, family = cells
    elif "," in line.strip(","):
        family, given = map(tidy, line.split(","))
    else:
        given, _space, family = line.strip(", ").partition(" ")
    if not given:
        raise ValidationError(_("Line %(number)s holds no name."), params={"number": number})
    if max(len(given), len(family)) > LONGEST_NAME:
        raise ValidationError(
            _("The name on line %(number)s is longer than %(longest)s letters."),
            params={"number": number, "longest": LONGEST_NAME},
        )
    return Name(given, family)
