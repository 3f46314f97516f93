"""Saving a class list: all of it or nothing, as one change that can be undone."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from accounts.access.standing import lock_school
from accounts.classes.changes import Recorder, request_digest
from accounts.classes.importing.planning import Choices, ClassPlan, plan
from accounts.classes.rosters.roster import Entry
from accounts.models import ClassChange, ListKey, SchoolClass, Staff


class Saved(NamedTuple):
    change: ClassChange | None  # None if the classes were as the list has them already
    classes: list[SchoolClass]


@transaction.atomic
def save_list(teacher: Staff, entries: Sequence[Entry], choices: Choices, page: str = "") -> Saved:
    """`page` names the form that was sent. Sent again, it must not add a namesake again."""
    lock_school(teacher.school_id)
    request = request_digest(teacher, page, entries, choices)
    planned = plan(teacher, entries, choices)
    if earlier := teacher.school.class_changes.filter(request_digest=request).first():
        return Saved(earlier, [each.existing for each in planned.wanted if each.existing])
    planned.check()

    recorder = Recorder(teacher, ClassChange.Kind.IMPORT, request)
    filled = [each for each in planned.wanted if each.existing or each.new or each.known]
    classes = [each.existing or recorder.new_class(each.name, each.teachers) for each in filled]
    for pupil in planned.removed:
        recorder.move(pupil, None)
    for each, school_class in zip(filled, classes, strict=True):
        _place_known_pupils(recorder, each, school_class)
    # Only now, or a newcomer would be numbered as the namesake of a child who is about to go.
    for each, school_class in zip(filled, classes, strict=True):
        _add_pupils_and_keys(recorder, each, school_class)
    return Saved(recorder.finish(planned.year_ends_for), classes)


def _place_known_pupils(recorder: Recorder, planned: ClassPlan, school_class: SchoolClass) -> None:
    for row, record in planned.known:
        if record.school_class != school_class:
            recorder.move(record.pupil, school_class)
        if row.renames:
            recorder.rename(record.pupil, row.entry)


def _add_pupils_and_keys(recorder: Recorder, planned: ClassPlan, school_class: SchoolClass) -> None:
    added = recorder.add(school_class, [row.entry for row in planned.new])
    known = ((row, record.pupil) for row, record in planned.known)
    ListKey.objects.bulk_create(
        (
            ListKey(pupil=pupil, kind=key.kind, digest=key.digest, change=recorder.change)
            for row, pupil in (*known, *zip(planned.new, added, strict=True))
            for key in (row.match.name_key, row.match.id_key)
            if key
        ),
        ignore_conflicts=True,
    )
