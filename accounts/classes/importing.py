"""What a class list would change for a teacher, and making those changes all at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes.actions import (
    MOST_IN_A_CLASS,
    add_pupils,
    create_class,
    enrol,
    former_pupils,
    move_pupil,
    save_pupil,
    take_out_of_class,
)
from accounts.classes.rosters.roster import Entry, RosterError
from accounts.models import Enrolment, Pupil, School, SchoolClass, Staff
from accounts.names import fold, unaccented


@dataclass
class ClassPlan:
    name: str
    existing: SchoolClass | None
    is_a_colleagues: bool = False  # then nothing is done, and nothing of it is shown
    new: list[Entry] = field(default_factory=list)
    same: list[Pupil] = field(default_factory=list)
    respelled: list[tuple[Pupil, Entry]] = field(default_factory=list)
    moved_in: list[Pupil] = field(default_factory=list)
    missing: list[Pupil] = field(default_factory=list)


def _take_matches(
    entries: list[Entry], pupils: list[Pupil], key: Callable[[str], str]
) -> list[tuple[Pupil, Entry]]:
    """Removes the pairs from both lists. One by one, since two children may share a name."""
    by_name: defaultdict[str, list[Pupil]] = defaultdict(list)
    for pupil in pupils:
        by_name[key(pupil.full_name)].append(pupil)
    pairs = []
    for entry in list(entries):
        if alike := by_name[key(f"{entry.given} {entry.family}".strip())]:
            pairs.append((alike.pop(0), entry))
            entries.remove(entry)
            pupils.remove(pairs[-1][0])
    return pairs


def plan(teacher: Staff, entries: Iterable[Entry], default_class: str) -> list[ClassPlan]:
    own = {fold(each.name): each for each in SchoolClass.objects.taught_by(teacher)}
    at_school = set(map(fold, teacher.school.classes.values_list("name", flat=True)))
    plans: dict[str, ClassPlan] = {}
    for entry in entries:
        name = entry.class_name or default_class
        key = fold(name)
        if key not in plans:
            plans[key] = ClassPlan(name, own.get(key), key in at_school and key not in own)
        plans[key].new.append(entry)

    for each in plans.values():
        each.missing = list(each.existing.pupils) if each.existing else []
        each.same = [pupil for pupil, _entry in _take_matches(each.new, each.missing, fold)]
        each.respelled = _take_matches(each.new, each.missing, unaccented)
    # Only a child whom the list no longer has in their old class can have moved.
    for each in plans.values():
        for other in plans.values():
            if each.new and other.missing and not each.is_a_colleagues:
                each.moved_in += [p for p, _entry in _take_matches(each.new, other.missing, fold)]
    return list(plans.values())


@transaction.atomic
def carry_out(
    teacher: Staff,
    entries: Sequence[Entry],
    default_class: str,
    *,
    skipped: Sequence[str] = (),
    remove_missing: bool = False,
) -> list[SchoolClass]:
    """Plans again under the school's lock, so that a double submission adds nobody twice."""
    School.objects.select_for_update().get(id=teacher.school_id)
    wanted = [
        each
        for each in plan(teacher, entries, default_class)
        if each.name not in skipped and not each.is_a_colleagues
    ]
    if not wanted:
        raise RosterError(
            _("Every class in the list is skipped or a colleague’s, so nothing was saved.")
        )
    return [_carry_out(teacher, each, remove_missing) for each in wanted]


def _carry_out(teacher: Staff, planned: ClassPlan, remove_missing: bool) -> SchoolClass:
    if not planned.name:
        raise RosterError(_("Give a class name for the pupils who have none in the list."))
    school_class = planned.existing or create_class(teacher, planned.name, [])
    for pupil, entry in planned.respelled:
        pupil.given, pupil.family = entry.given, entry.family
        save_pupil(pupil)
    for pupil in planned.moved_in:
        move_pupil(pupil, school_class)
    for pupil in planned.missing if remove_missing else ():
        take_out_of_class(pupil)

    new, former = list(planned.new), list(former_pupils(school_class))
    for pupil, _entry in _take_matches(new, former, fold):  # history follows the child
        enrol(school_class, pupil)
    add_pupils(school_class, new)
    if Enrolment.objects.filter(school_class=school_class, ended_on=None).count() > MOST_IN_A_CLASS:
        raise RosterError(
            _("%(name)s would have more than %(most)s pupils.")
            % {"name": planned.name, "most": MOST_IN_A_CLASS}
        )
    return school_class
