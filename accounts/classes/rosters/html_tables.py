"""HTML tables, which some school systems export under the name of a spreadsheet."""

import re
from html.parser import HTMLParser

from accounts.classes.rosters import limits
from accounts.classes.rosters.roster import LONGEST_CELL

RawRow = list[str | None]  # None where the cell above reaches down


class TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[RawRow]] = []
        self.cell: int | None = None
        self.rows = self.cells = 0
        self.reaches: dict[int, int] = {}  # by column, the last row that a cell above covers

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self.cell, self.reaches = None, {}
        elif tag == "tr" and self.tables:
            self.tables[-1].append([])
            self.cell, self.rows = None, self.rows + 1
            self._skip_covered()
        elif tag in ("td", "th") and self.tables and self.tables[-1]:
            self._start_cell(*(_span(dict(attrs).get(name)) for name in ("colspan", "rowspan")))
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        if max(self.rows, len(self.tables)) > limits.MOST_ROWS or self.cells > limits.MOST_CELLS:
            raise limits.too_many_rows()

    def _start_cell(self, width: int, height: int) -> None:
        row = self.tables[-1][-1]
        self.cell, self.cells = len(row), self.cells + width
        if height > 1:
            self.reaches |= dict.fromkeys(range(len(row), len(row) + width), self.rows + height - 1)
        row.extend([""] * width)
        self._skip_covered()
        if len(row) > limits.MOST_COLUMNS:
            raise limits.too_many_rows()

    def _skip_covered(self) -> None:
        row = self.tables[-1][-1]
        while self.reaches.get(len(row), 0) >= self.rows:
            row.append(None)
            self.cells += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            row = self.tables[-1][-1]
            row[self.cell] = f"{row[self.cell]}{data}".lstrip()[:LONGEST_CELL]


def _span(value: str | None) -> int:
    return int(value) if value and re.fullmatch(r"[1-9][0-9]{0,2}", value) else 1
