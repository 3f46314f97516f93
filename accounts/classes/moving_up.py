"""The year's end: whole classes move at once. Classes keep their teachers; pupils their history."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes.actions import MOST_IN_A_CLASS, move_pupil, take_out_of_class
from accounts.models import (
    Enrolment,
    School,
    SchoolClass,
    SchoolClassQuerySet,
    Staff,
    imports,  # noqa: F401
)
from accounts.names import fold

LEAVING = ""  # in place of a class's name


class ClassFull(Exception):
    pass


def movable_by(staff: Staff) -> SchoolClassQuerySet:
    """An administrator moves the whole school, without seeing into colleagues' classes."""
    if staff.is_administrator:
        return SchoolClass.objects.filter(school=staff.school)
    return SchoolClass.objects.taught_by(staff)


def next_name(name: str) -> str:
    """6a after 5a, and Groep 4/5 after Groep 3/4."""
    return re.sub(r"(?<!\d)\d{1,2}(?!\d)", lambda number: str(int(number[0]) + 1), name)


def by_name(school: School) -> dict[str, SchoolClass]:
    return {fold(each.name): each for each in school.classes.all()}


@transaction.atomic
def move_up(school: School, to: Mapping[SchoolClass, str], enrolment_ids: Collection[int]) -> int:
    """Moves the previewed enrolments that are still current, so a repeat moves nobody twice."""
    School.objects.select_for_update().get(id=school.id)
    current = Enrolment.objects.filter(school_class__in=to, ended_on=None)
    moving = [
        each
        for each in current.select_related("pupil__school", "school_class")
        if each.id in enrolment_ids
    ]
    known = by_name(school)
    before = set(known)
    for enrolment in moving:
        name = to[enrolment.school_class]
        if name == LEAVING:
            take_out_of_class(enrolment.pupil)
            continue
        if fold(name) not in known:
            known[fold(name)] = school.classes.create(name=name)
        if fold(name) not in before:
            known[fold(name)].teachers.add(*enrolment.school_class.teachers.all())
        move_pupil(enrolment.pupil, known[fold(name)])

    enrolled = Enrolment.objects.filter(school_class__school=school, ended_on=None)
    for name, size in Counter(enrolled.values_list("school_class__name", flat=True)).items():
        if size > MOST_IN_A_CLASS:
            too_many = _("%(name)s would have more than %(most)s pupils.")
            raise ClassFull(too_many % {"name": name, "most": MOST_IN_A_CLASS})
    return len(moving)
