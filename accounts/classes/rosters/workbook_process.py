"""Prints a workbook's visible sheets as JSON. It runs as a process of its own.

The library allocates every cell up to the farthest one used, so a tiny file can ask for gigabytes.
Here that ends only this process.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

MOST_MEMORY = 512 * 2**20
LOCKED, TOO_LARGE = 3, 4


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def main(most_rows: int, most_columns: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system has the limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        sys.exit(LOCKED)
    sheets, rows = [], 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            rows += last_row
            if rows > most_rows or last_column > most_columns:
                sys.exit(TOO_LARGE)
            cells = sheet.to_python(skip_empty_area=False)
            sheets.append((about.name, [list(map(_text, row)) for row in cells]))
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
