"""Lists that are text: their encoding, and their rows, whether separated or in an HTML table."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import islice

from django.utils.translation import gettext as _

from accounts.classes.rosters import words
from accounts.classes.rosters.columns import ROWS_SEARCHED, find_header
from accounts.classes.rosters.roster import (
    MOST_COLUMNS,
    MOST_ROWS,
    RosterError,
    Row,
    Sheet,
    line,
    too_many_rows,
)
from accounts.names import tidy

ENCODINGS = ("utf-8", "utf-16", "windows-1250", "windows-1252")
SEPARATORS = "\t;,|"
SAMPLE = 20_000


def decode(data: bytes, encoding: str | None, language: str | None) -> str:
    encoding = encoding or _encoding_of(data, language)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise RosterError(
            _("The file is not text in %(encoding)s. Choose another encoding.")
            % {"encoding": encoding}
        ) from None
    if control := re.search(r"[\0-\x08\x0e-\x19\x1b]", text):
        where = line(text.count("\n", 0, control.start()) + 1)
        problem = _("%(where)s holds a control character, so this is not plain text.") % {
            "where": where
        }
        raise wrong_kind(problem)
    if "\ufffd" in text:
        raise RosterError(_("Some letters in the list are already damaged (�). Export it again."))
    return text.rstrip("\x1a")


def unknown_kind() -> RosterError:
    return wrong_kind(_("This kind of file cannot be read."))


def wrong_kind(cause: str) -> RosterError:
    instead = _("Use pasted names, CSV, XLSX, XLS, ODS, EDEXML, or a OneRoster or SDS zip.")
    return RosterError(f"{cause} {instead}")


def _encoding_of(data: bytes, language: str | None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:SAMPLE:2].count(0), data[1:SAMPLE:2].count(0)
    if max(even, odd) > min(len(data), SAMPLE) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeError:
        if not data.startswith(codecs.BOM_UTF8):
            return _windows_encoding(data, language)
    return "utf-8"


def _windows_encoding(data: bytes, language: str | None) -> str:
    """Both decode nearly anything, but Hélène would turn into Hélčne."""
    central, western = (data.decode(name, "replace") for name in ENCODINGS[2:])
    if re.search(r"[\0-\x08]", central):
        raise unknown_kind()
    if declared := re.search(r"charset=[\"']?(windows-125[02])", central[:SAMPLE], re.IGNORECASE):
        return declared[1]
    header = next(filter(None, (find_header(sheet)[0] for sheet in sheets_in(central))), None)
    if "\ufffd" in western or (
        header and set(map(words.key, header.cells)) & set(words.CZECH_HEADERS)
    ):
        return "windows-1250"
    if header or central == western:
        return "windows-1252"
    if language is None:
        raise RosterError(_("The file could be windows-1250 or windows-1252. Choose its encoding."))
    return "windows-1250" if language == "cs" else "windows-1252"


def sheets_in(text: str) -> list[Sheet]:
    if text.lstrip().startswith("<") and re.search(r"<table\b", text, re.IGNORECASE):
        parser = _TableParser()
        try:
            parser.feed(text)
        except AssertionError:  # how html.parser refuses a malformed declaration
            raise unknown_kind() from None
        return [Sheet("", rows_from(enumerate(table, start=1))) for table in parser.tables]
    if text.lstrip().startswith(("<", "{", "[{")):
        raise unknown_kind()
    return [separated(text)]


def rows_from(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    for number, raw in numbered:
        if number > MOST_ROWS and any(raw):
            raise too_many_rows()
        if not "".join(raw).strip():
            continue
        if any(raw[MOST_COLUMNS:]):
            raise too_many_rows()
        cells = [_cell(cell) for cell in raw[:MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _cell(raw: str) -> str:
    """="05" is how exports keep Excel from making 5 of it."""
    cell = tidy(raw)
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def separated(text: str) -> Sheet:
    if len(re.findall(r"\r\n?|\n", text[: 2**21])) > 2 * MOST_ROWS:
        raise too_many_rows()
    if told := re.match(r'"?sep=(.)"?[\t;,]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = told[1], text[told.end() :]
    else:
        separator = _separator_of(text)
    return Sheet("", rows_from(_split(text, separator)), is_split_text=separator == ",")


def _separator_of(text: str) -> str:
    def score(separator: str) -> int:
        try:
            rows = rows_from(islice(_split(text[:SAMPLE], separator, strict=False), ROWS_SEARCHED))
        except RosterError:
            return 0
        return find_header(Sheet("", rows))[1].score

    best = max(SEPARATORS, key=score)
    if score(best):
        return best
    first_line = text[:SAMPLE].partition("\n")[0]
    if "sourcedid" in first_line.casefold():  # one of OneRoster's files that hold no names
        return max(SEPARATORS, key=first_line.count)
    # With no header a comma is part of a name, unless there are too many for that.
    fallback = "," if re.search(r",[^\r\n]*,[^\r\n,]", text[:SAMPLE]) else "\t"
    return next((separator for separator in "\t;|" if separator in text), fallback)


def _split(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    if separator in '"\r\n':
        raise unknown_kind()
    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise RosterError(
            _("%(where)s has a quotation mark that is not closed, or a cell far too long.")
            % {"where": line(start)}
        ) from None


class _TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = []
        self.cell: int | None = None
        self.rows = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self.cell = None
        elif tag == "tr" and self.tables:
            self.tables[-1].append([])
            self.cell, self.rows = None, self.rows + 1
        elif tag in ("td", "th") and self.tables and self.tables[-1]:
            row, span = self.tables[-1][-1], dict(attrs).get("colspan") or ""
            self.cell = len(row)
            row.extend([""] * max(int(span) if re.fullmatch(r"[0-9]{1,2}", span) else 1, 1))
            if len(row) > MOST_COLUMNS:
                raise too_many_rows()
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        if max(self.rows, len(self.tables)) > MOST_ROWS:
            raise too_many_rows()

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.tables[-1][-1][self.cell] += data
