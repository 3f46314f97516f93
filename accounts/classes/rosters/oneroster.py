"""OneRoster 1.1 and 1.2, and Microsoft SDS 2: several CSV files that refer to each other."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta

from django.utils.translation import gettext as _

from accounts.classes.rosters import words
from accounts.classes.rosters.roster import Entry, Roster, RosterError, Sheet, line
from accounts.classes.rosters.sheets import has_left
from accounts.classes.rosters.splitting import from_parts

Record = dict[str, str]
OpenFile = Callable[[str], Sheet | None]


def is_users_file(sheet: Sheet) -> bool:
    header = set(map(words.key, sheet.rows[0].cells)) if sheet.rows else set()
    return {"sourcedid", "givenname"} <= header


def read(open_file: OpenFile, roster: Roster) -> None:
    users_file = open_file("users.csv")
    if users_file is None or not is_users_file(users_file):
        raise RosterError(_("users.csv has no columns sourcedId and givenName."))
    users, roles, classes, enrolments = (
        list(_current(open_file(name), name, roster.today))
        for name in ("users.csv", "roles.csv", "classes.csv", "enrollments.csv")
    )
    by_id = {record.get("sourcedid"): record for record in classes}
    class_of: dict[str | None, Record] = {}
    # Those that have begun come first: the file may also hold next term's.
    for enrolment in sorted(
        enrolments, key=lambda e: e.get("begindate", "")[:10] > str(roster.today)
    ):
        found, who = by_id.get(enrolment.get("classsourcedid")), enrolment.get("usersourcedid")
        if found and (who not in class_of or _is_homeroom(found) > _is_homeroom(class_of[who])):
            class_of[who] = found

    for user in _pupils(users, roles or enrolments, roster):
        given = (
            user.get("preferredgivenname")
            or user.get("preferredfirstname")
            or user.get("givenname")
        )
        family = (
            user.get("preferredfamilyname")
            or user.get("preferredlastname")
            or user.get("familyname")
        )
        class_name = class_of.get(user.get("sourcedid"), {}).get("title") or None
        roster.add(Entry(*from_parts(given or "", family or ""), class_name), user[""])


def _pupils(users: list[Record], roles: list[Record], roster: Roster) -> list[Record]:
    if any(user.get("role") for user in users):
        return [user for user in users if _is_student(user)]
    if roles:
        students = {role.get("usersourcedid") for role in roles if _is_student(role)}
        return [user for user in users if user.get("sourcedid") in students]
    roster.notes.append(
        _("users.csv alone does not say who is a pupil. Check the list, or use the zip.")
    )
    return [user for user in users if user.get("grades")] or users


def _is_student(record: Record) -> bool:
    return words.key(record.get("role", "")) == "student"


def _is_homeroom(record: Record) -> bool:
    return words.key(record.get("classtype", "")) == "homeroom"


def _current(sheet: Sheet | None, name: str, today: date) -> Iterator[Record]:
    """The rows that are neither deleted nor ended, each with its place under the key ""."""
    if sheet is None or not sheet.rows:
        return
    keys = [words.key(cell) for cell in sheet.rows[0].cells]
    for row in sheet.rows[1:]:
        record = {**dict(zip(keys, row.cells, strict=False)), "": f"{name}, {line(row.number)}"}
        # OneRoster's end date is exclusive: it is the first day without the child.
        ended = has_left(record.get("enddate", ""), today + timedelta(days=1), record[""])
        ended = ended or has_left(record.get("roleenddate", ""), today, record[""])
        if not ended and not words.mentions(record.get("status", ""), words.HAS_LEFT):
            yield record
