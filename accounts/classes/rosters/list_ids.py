"""Tells which child a row is about: by the list's own id, or else by the rest of the row."""

import re

from django.utils.translation import gettext as _

from accounts.classes.rosters import words
from accounts.classes.rosters.blocks import Block
from accounts.classes.rosters.roster import Roster, Row

LARGEST_CLASS_NUMBER = 50
FEWEST_REPEATS = 0.3  # further rows for each child, in a list with a row for each parent
NO_ID = words.keys(", 0, na, nvt, none, null, tbc, new, nieuw, unknown, onbekend")
SECOND_PARENT = words.keys("2, father, vader, otec")
SECOND_WAY_TO_REACH = re.compile(rf"(?:{'|'.join(words.WAY_TO_REACH)})(?:line|number|no)?2")
DATE_OR_NUMBER = re.compile(r"(?:\d\D{0,5}){4}")
BIRTH_NUMBER = re.compile(r"\d\d[0156]\d[0-3]\d/\d{3,4}")


def id_column(block: Block, pupils: list[Row]) -> tuple[str, int] | None:
    """The kind and place of the first column that holds real ids."""
    for kind, at in block.columns.ids:
        values = [value for row in pupils if (value := row.cell(at))]
        if not values or all(map(_is_national, values)):
            continue
        highest = max(len(block.rows), LARGEST_CLASS_NUMBER)
        counts_rows = all(re.fullmatch(r"\d+\.?", v) and float(v) <= highest for v in values)
        if not (kind == "id" and counts_rows):
            return kind, at
    return None


def list_id(row: Row, column: tuple[str, int] | None) -> str:
    if column is None:
        return ""
    kind, value = column[0], row.cell(column[1])
    if words.key(value) in NO_ID:
        return ""
    return of_kind(kind, value.casefold() if kind in ("username", "upn") else value)


def of_kind(kind: str, value: str) -> str:
    if not value or BIRTH_NUMBER.fullmatch(value):
        return ""
    # A spreadsheet drops leading zeros, so an id must be the same without them.
    return f"{kind}:{value.lstrip('0') if value.isdecimal() else value}"


def _is_national(value: str) -> bool:
    """A Dutch BSN or a Czech birth number, by their check digits."""
    if re.fullmatch(r"[0-9]{9}", value):
        weights = (9, 8, 7, 6, 5, 4, 3, 2, -1)
        return sum(int(digit) * w for digit, w in zip(value, weights, strict=True)) % 11 == 0
    if re.fullmatch(r"[0-9]{10}", value):
        return int(value) % 11 == 0
    return bool(BIRTH_NUMBER.fullmatch(value))


def repeated_rows(block: Block, pupils: list[Row], classes: list[str], roster: Roster) -> set[int]:
    """The line numbers of a child's further rows, in a list with a row for each parent."""
    if block.header is None:
        return set()
    headings = {at: cell for at, cell in enumerate(block.header.cells) if at in block.span}
    parents = [at for at, cell in headings.items() if words.mentions(cell, words.FAMILY_MEMBER)]
    about_child = [
        at
        for at, cell in headings.items()
        if at not in parents
        and at not in (block.columns.class_name, block.columns.kind, *block.columns.roles)
        and not words.mentions(cell, words.WAY_TO_REACH)
        and words.key(cell) not in ("", "nr", "no")
    ]
    # With columns for a first and a second parent, every child has one row.
    has_row_per_parent = parents and not any(
        words.mentions(SECOND_WAY_TO_REACH.sub("", words.key(headings[at])), SECOND_PARENT)
        for at in parents
    )
    id_columns = [at for _kind, at in block.columns.ids]
    first: dict[tuple[str, ...], Row] = {}
    sure, doubtful = set(), {}
    for row, class_name in zip(pupils, classes, strict=True):
        numbers = [row.cell(at) for at in (block.columns.national_number, *id_columns)]
        if has_row_per_parent:
            child = (class_name, *map(row.cell, about_child))
        elif numbers[0]:
            child = (*numbers, *map(row.cell, block.columns.names))
        else:
            continue
        earlier = first.setdefault(child, row)
        has_other_parent = any(row.cell(at) != earlier.cell(at) for at in parents)
        if earlier is row or not (numbers[0] or has_other_parent):
            continue
        if any(numbers) or any(map(DATE_OR_NUMBER.search, child[1:])):
            sure.add(row.number)
        else:
            doubtful[row.number] = earlier.number
    # With a row for each parent, many children have several. A few are more likely namesakes.
    is_lone_pair = len(doubtful) == 1 and all(at > was + 1 for at, was in doubtful.items())
    if sure or not (is_lone_pair or len(doubtful) < FEWEST_REPEATS * len(first)):
        return sure | set(doubtful)
    for number, before in doubtful.items():
        roster.notes.append(
            _("Lines %(first)s and %(second)s have the same name, and were read as two children.")
            % {"first": before, "second": number}
        )
    return sure
