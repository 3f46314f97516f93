"""XLSX, XLS and ODS."""

import json
import re
import subprocess
import sys

from django.utils.translation import gettext as _

from accounts.classes.rosters import limits, workbook_process
from accounts.classes.rosters.roster import LONGEST_CELL, Roster, RosterError, Sheet, clean
from accounts.classes.rosters.text import rows_from, wrong_kind

LONGEST_SECONDS = 10


def sheets_in(data: bytes, roster: Roster) -> list[Sheet]:
    bounds = (limits.MOST_ROWS, limits.MOST_COLUMNS, limits.MOST_CELLS, LONGEST_CELL)
    command = [sys.executable, "-P", workbook_process.__file__, *map(str, bounds)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_SECONDS)
    except subprocess.TimeoutExpired:
        raise limits.too_many_rows() from None
    if done.returncode == workbook_process.LOCKED:
        raise RosterError(_("The workbook has a password. Save a copy without one."))
    if done.returncode == workbook_process.TOO_LARGE or re.search(
        rb"(?i)memory|cell limit", done.stderr
    ):
        raise limits.too_many_rows()
    if done.returncode:
        raise wrong_kind(_("The file is damaged, or is not a spreadsheet."))
    sheets = []
    for raw_name, rows in json.loads(done.stdout).items():
        name = clean(raw_name, 1)
        if rows is None:
            roster.leave_out_sheet(name)
        else:
            sheets.append(Sheet(name, rows_from(enumerate(rows, start=1))))
    return sheets
