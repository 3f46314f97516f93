"""XLSX, XLS and ODS."""

import json
import re
import subprocess
import sys

from django.utils.translation import gettext as _

from accounts.classes.rosters import workbook_process
from accounts.classes.rosters.roster import (
    MOST_COLUMNS,
    MOST_ROWS,
    RosterError,
    Sheet,
    too_many_rows,
)
from accounts.classes.rosters.text import rows_from, wrong_kind

LONGEST_SECONDS = 20


def sheets_in(data: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", workbook_process.__file__, str(MOST_ROWS), str(MOST_COLUMNS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_many_rows() from None
    if done.returncode == workbook_process.LOCKED:
        raise RosterError(_("The workbook has a password. Save a copy without one."))
    if done.returncode == workbook_process.TOO_LARGE or re.search(
        rb"(?i)memory|cell limit", done.stderr
    ):
        raise too_many_rows()
    if done.returncode:
        raise wrong_kind(_("The file is damaged, or is not a spreadsheet."))
    return [
        Sheet(name, rows_from(enumerate(rows, start=1))) for name, rows in json.loads(done.stdout)
    ]
