"""Rows as XLSX or CSV. Numbers stay numbers, and users' text is never run as a formula."""

import csv
import io
import re
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import xlsxwriter
from django.conf import settings

Cell = str | int | float | datetime | None
Rows = Iterable[Sequence[Cell]]  # the first is the header

EXTENSIONS = {"xlsx": "xlsx", "csv": "csv", "csv_semicolon": "csv"}
LONGEST_SHEET_NAME = 31
DRAFT_PREFIX = "spreadsheet-draft-"
ABANDONED_AFTER = timedelta(minutes=30)


def write(form: str, title: str, rows: Rows) -> bytes:
    """`csv_semicolon` is for Dutch and Czech Excel, which reads 1.33 as 133."""
    if form == "xlsx":
        return _xlsx(title, rows)
    separator, decimal = (";", ",") if form == "csv_semicolon" else (",", ".")
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [_csv_cell(cell, decimal) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark Excel garbles Czech letters


def _csv_cell(cell: Cell, decimal: str) -> object:
    if isinstance(cell, float):
        return f"{cell:.4f}".rstrip("0").rstrip(".").replace(".", decimal)
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    if isinstance(cell, str) and re.match(r"[=+\-@\t\r\d]", cell):  # a formula, or 1/2 as a date
        return f"'{cell}"
    return cell


def _xlsx(title: str, rows: Rows) -> bytes:
    """To keep memory flat, rows wait in files: in the data folder, which only its owner reads."""
    file = io.BytesIO()
    with (
        TemporaryDirectory(prefix=DRAFT_PREFIX, dir=settings.DATA_DIR) as drafts,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": drafts}) as book,
    ):
        name = re.sub(r"[\[\]:*?/\\']", "_", title)[:LONGEST_SHEET_NAME]
        sheet = book.add_worksheet(f"{name}_" if name.casefold() == "history" else name)
        header = book.add_format({"bold": True})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        sheet.freeze_panes(1, 2)
        sheet.set_column(0, 40, 17)
        for row_number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(row_number, column, cell, None if row_number else header)
                elif isinstance(cell, datetime):
                    sheet.write_datetime(row_number, column, cell.replace(tzinfo=None), moment)
                elif cell is not None:
                    sheet.write_number(row_number, column, cell)
    return file.getvalue()


def delete_abandoned_drafts() -> None:
    """Those of a process that was killed while it wrote."""
    for folder in Path(settings.DATA_DIR).glob(f"{DRAFT_PREFIX}*"):
        with suppress(FileNotFoundError):  # finished meanwhile
            written_at = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if time.time() - written_at > ABANDONED_AFTER.total_seconds():
                shutil.rmtree(folder)
