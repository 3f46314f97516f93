"""Tells which child a row is about: by the list's own id, or else by the rest of the row."""

import re
from collections.abc import Iterator

from accounts.classes.rosters import words
from accounts.classes.rosters.blocks import Block
from accounts.classes.rosters.roster import Row

LARGEST_CLASS_NUMBER = 50
NO_ID = words.keys(", 0, na, nvt, none, null, tbc, new, nieuw, unknown, onbekend")
SECOND_PARENT = words.keys("2, father, vader, otec")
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


def repeated_rows(block: Block, pupils: list[Row], classes: list[str]) -> Iterator[int]:
    """The line numbers of a child's further rows, in a list with a row for each parent."""
    if block.header is None:
        return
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
        words.mentions(headings[at], SECOND_PARENT) for at in parents
    )
    id_columns = [at for _kind, at in block.columns.ids]
    seen: dict[tuple[str, ...], list[str]] = {}
    for row, class_name in zip(pupils, classes, strict=True):
        parent = [row.cell(at) for at in parents]
        numbers = [row.cell(at) for at in (block.columns.national_number, *id_columns)]
        if has_row_per_parent:
            child = (class_name, *map(row.cell, about_child))
        elif numbers[0]:
            child = (*numbers, *map(row.cell, block.columns.names))
        else:
            continue
        if child in seen and (numbers[0] or seen[child] != parent):
            yield row.number
        seen.setdefault(child, parent)
