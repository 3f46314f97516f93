"""Gives each row its class, also where a cell names none, or several."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from accounts.classes.rosters import words
from accounts.classes.rosters.blocks import Block
from accounts.classes.rosters.roster import Roster, Row


def unnamed_class_column(block: Block) -> int | None:
    """One whose heading is unknown but hints at a class, and that holds only the likes of 4B."""
    headings = block.header.cells[block.span.start :] if block.header else []
    for at, cell in zip(block.span, headings, strict=False):
        if words.OF_A_CLASS.search(cell) and not words.mentions(cell, words.OF_ANOTHER_TIME):
            values = {row.cell(at) for row in block.rows} - {""}
            if values and all(v[0].isdigit() and words.CLASS_NAME.fullmatch(v) for v in values):
                return at
    return None


def classes_of(block: Block, pupils: list[Row], roster: Roster) -> list[str]:
    if block.columns.class_name is None:
        return [""] * len(pupils)
    filled = _filled_down(block, block.columns.class_name, pupils, roster)
    cells = [filled[row.number] for row in pupils]
    counts = Counter(part for cell in cells for part in _parts(cell))
    alone, chosen = set(cells), {}
    for cell in dict.fromkeys(cells):
        parts = _parts(cell)
        if parts[1:] and (block.columns.several_classes or _is_several(parts, alone)):
            chosen[cell] = max(parts, key=lambda p: (*_looks(p), p in alone, counts[p]))
            roster.notes.append(
                _("Of the classes “%(cell)s”, only %(name)s was used.")
                % {"cell": cell, "name": chosen[cell]}
            )
    return [chosen.get(cell, cell) for cell in cells]


def _filled_down(block: Block, column: int, pupils: list[Row], roster: Roster) -> dict[int, str]:
    """By line number. Merged cells that were saved as text leave each class named only once."""
    named = [name for row in block.rows if (name := row.cell(column))]
    empty = sum(not row.cell(column) for row in pupils)
    first = next((row.number for row in block.rows if row.cell(column)), None)
    named_once = (
        empty > 0
        and first is not None
        and first <= pupils[0].number
        and len(named) == len(set(named))
        and (empty >= max(len(named), 2) or column < min(block.columns.names))
        and not any(column in row.merged for row in block.rows)
    )
    if named_once:
        roster.notes.append(_("Pupils without a class were given the class named above them."))
    filled, above = {}, ""
    for row in block.rows:
        if (cell := row.cell(column)) not in words.DITTO:
            above = cell or (above if named_once or column in row.merged else "")
        filled[row.number] = above
    return filled


def _parts(cell: str) -> list[str]:
    return [
        part.strip()
        for part in re.split(r"[,;|]|(?<=\w\w) ?/ ?(?=[^\W\d]{4})", cell)
        if part.strip()
    ]


def _is_several(parts: list[str], alone: set[str]) -> bool:
    """A class may also be called "1,2" or "Year 3, Oak"."""
    if all(part.isdecimal() for part in parts):
        return False
    return any(part in alone or words.mentions(part, words.CLUB) for part in parts)


def _looks(name: str) -> tuple[bool, bool]:
    """How much like a class it looks."""
    return not words.mentions(name, words.CLUB), bool(words.CLASS_NAME.fullmatch(name))
