"""What reading a class list gives, and its limits."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import LONGEST_CLASS_NAME, LONGEST_NAME

LARGEST_FILE_MB = 10
LARGEST_UNPACKED_MB = 50
MOST_ROWS = 50_000
MOST_COLUMNS = 300
MOST_PUPILS = 5_000


class RosterError(Exception):
    """The list cannot be read. The message names the cause, in the user's language."""


class Entry(NamedTuple):
    given: str
    family: str = ""
    class_name: str | None = None
    list_id: str = ""  # the list's own id for the child, after its kind: "edexml:1234"


class UnusedRow(NamedTuple):
    where: str
    text: str  # in short
    reason: str


class Row(NamedTuple):
    number: int  # as the user's own program counts
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # without the empty ones
    is_split_text: bool = False  # at commas, which a name may hold too


@dataclass
class Roster:
    today: date
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was assumed
    unused_columns: list[str] = field(default_factory=list)
    unused_rows: list[UnusedRow] = field(default_factory=list)

    def add(self, entry: Entry, where: str) -> None:
        if not entry.given:
            raise RosterError(_("%(where)s: the given name is missing.") % {"where": where})
        longest = max(len(entry.given), len(entry.family))
        if longest > LONGEST_NAME or len(entry.class_name or "") > LONGEST_CLASS_NAME:
            raise RosterError(
                _("%(where)s: a name may have %(name)s letters, and a class %(class)s.")
                % {"where": where, "name": LONGEST_NAME, "class": LONGEST_CLASS_NAME}
            )
        if len(self.entries) == MOST_PUPILS:
            raise RosterError(_("The list has more than %(most)s pupils.") % {"most": MOST_PUPILS})
        self.entries.append(entry)


def line(number: int) -> str:
    return _("Line %(number)s") % {"number": number}


def too_many_rows() -> RosterError:
    return RosterError(
        _("The list has more than %(rows)s rows or %(columns)s columns.")
        % {"rows": MOST_ROWS, "columns": MOST_COLUMNS}
    )
