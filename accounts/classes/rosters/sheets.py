"""From the rows of a sheet to pupils. What is not clearly a pupil is reported, never guessed."""

import re
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from accounts.classes.rosters import words
from accounts.classes.rosters.columns import SURE_HEADER, Columns, find_header
from accounts.classes.rosters.roster import Entry, Roster, RosterError, Row, Sheet, line
from accounts.classes.rosters.splitting import from_parts, from_whole

LIST_MARKER = re.compile(r"^(?:\d{1,3}[.):]?|[-*•])(?: |$)|^\d{1,3}[.)](?=\D)")
CAPTION = re.compile(
    r":|^(?:totaal|total|aantal|celkem|počet|count|page|pagina|strana|printed|generated|exported"
    r"|afgedrukt|gegenereerd|vytištěno|groep|klas|class|year|třída)\b.*\d"
    r"|^(?:totaal|total|celkem|end of)\b|^\d+ \w+$|^[\W_]+$|\D \d{4}\b",
    re.IGNORECASE,
)
PRIVATE = re.compile(r"@|\d\D?\d")  # an address, a birth date or a number, in a list of bare names
DAY = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)|(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})")


def has_left(left_on: str, today: date, where: str) -> bool:
    if not left_on:
        return False
    if not (found := DAY.match(left_on)):
        raise RosterError(_("%(where)s: the leaving date cannot be read.") % {"where": where})
    day = found.groups()[:3] if found[1] else found.groups()[:2:-1]
    return tuple(map(int, day)) < (today.year, today.month, today.day)


def read_sheet(
    sheet: Sheet, roster: Roster, chosen: Columns | None, family_first: bool | None
) -> None:
    header, columns = find_header(sheet)
    if chosen:
        columns = replace(chosen, role=columns.role, status=columns.status, left_on=columns.left_on)
    if family_first is not None:
        columns = replace(columns, family_first=family_first)
    if not columns.names:
        _read_bare_names(sheet, roster, columns.family_first)
        return
    if columns.names == [columns.family]:
        raise RosterError(_("The list has family names, but no column of given names was found."))

    for row in sheet.rows:
        if header and row.number <= header.number:
            if row is not header and columns.score < SURE_HEADER:  # it may be a name after all
                _leave_out(row, roster)
            continue
        if header and _repeats(row, header, columns):
            continue
        if header and len(row.cells) > len(header.cells) and sheet.is_split_text:
            raise RosterError(
                _("%(where)s has more cells than the header. Put quotes round a name with a comma.")
                % {"where": line(row.number)}
            )
        if not any(map(row.cell, columns.names)):
            continue
        if _is_caption(row, columns) or not _is_pupil(row, columns, roster.today):
            _leave_out(row, roster)
        else:
            class_name = row.cell(columns.class_name) or None
            roster.add(Entry(*_name(row, columns), class_name), line(row.number))


def _repeats(row: Row, header: Row, columns: Columns) -> bool:
    """The header again on a new page, or a second one in another language."""
    names = [row.cell(at) for at in columns.names]
    if names == [header.cell(at) for at in columns.names]:
        return True
    return len(names) > 1 and len(Columns.named_in(Row(0, names)).names) > 1


def _is_caption(row: Row, columns: Columns) -> bool:
    names = [name for at in columns.names if (name := row.cell(at))]
    if not names or not CAPTION.search(names[0]) or (row.cell(columns.class_name) and names[1:]):
        return False
    return len(names) == 1 or names[0].endswith(":") or names[1].isdecimal()


def _leave_out(row: Row, roster: Roster) -> None:
    roster.notes.append(
        _("%(where)s is not a pupil, and was left out.") % {"where": line(row.number)}
    )


def _is_pupil(row: Row, columns: Columns, today: date) -> bool:
    return not (
        words.mentions(row.cell(columns.role), words.NOT_A_PUPIL)
        or words.mentions(row.cell(columns.status), words.HAS_LEFT)
        or has_left(row.cell(columns.left_on), today, line(row.number))
    )


def _name(row: Row, columns: Columns) -> tuple[str, str]:
    given = row.cell(columns.calling) or row.cell(columns.given)
    particle, whole = row.cell(columns.particle), LIST_MARKER.sub("", row.cell(columns.whole))
    if not whole:
        return from_parts(given, row.cell(columns.family), particle)
    split = from_whole(whole, family_first=columns.family_first, particle=particle)
    if not given:
        return split
    if whole.startswith(f"{given} "):
        return from_parts(given, whole.removeprefix(given), particle)
    is_family_alone = "," not in whole and given not in whole.split() and not columns.family_first
    return from_parts(given, whole, particle) if is_family_alone else (given, split[1])


def _read_bare_names(sheet: Sheet, roster: Roster, family_first: bool) -> None:
    """No header: a name a line, or given and family name side by side."""
    for row in sheet.rows:
        first, *rest = row.cells
        cells = [cell for cell in (LIST_MARKER.sub("", first), *rest) if cell]
        text = " ".join(cells)
        if not cells:
            continue
        if len(cells) == 1 and CAPTION.search(text) and "@" not in text:
            _leave_out(row, roster)
            continue
        if (
            len(cells) > 2
            or text.strip(",").count(",") > 1
            or PRIVATE.search(text)
            or any(c[0].isdigit() for c in cells)
        ):
            raise RosterError(
                _(
                    "%(where)s holds more than a name, and no header says what the columns are. "
                    "Choose the columns, or add a header such as First name, Last name, Class."
                )
                % {"where": line(row.number)}
            )
        if len(cells) == 2:
            name = from_parts(*(cells[::-1] if family_first else cells))
        else:
            name = from_whole(text, family_first=family_first)
        roster.add(Entry(*name), line(row.number))
