"""Makes class lists and reads them."""

import io
import zipfile
from datetime import date

import xlsxwriter

from accounts.classes.rosters.reader import Reader


def read(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return Reader(date(2026, 9, 1), **choices).read(data)


def names(data, **choices):
    return ["|".join(filter(None, entry[:3])) for entry in read(data, **choices).entries]


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"export/{name}.csv", content)
    return packed.getvalue()


def workbook(merge=None, **sheets):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if merge:
                sheet.merge_range(merge, "")
            for (row, column), cells in rows.items():
                sheet.write_row(row, column, cells)
    return packed.getvalue()
