"""Changes to classes and their pupils. Each takes the school's lock, so they happen in turn."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import restore_journal
from accounts.avatars import least_used
from accounts.classes.rosters.roster import Entry
from accounts.models import Enrolment, Pupil, PupilQuerySet, School, SchoolClass, Staff
from accounts.names import namesake_numbers
from accounts.pupils import cards
from accounts.restore_journal import Change

MOST_IN_A_CLASS = 200
DETAILS = ("given", "family", "avatar", "language", "family_language")


class Refused(Exception):
    """Nothing was changed. The message tells the teacher why."""


class NameTaken(Refused):
    def __init__(self) -> None:
        super().__init__(_("The school already has a class with this name."))


def lock_school(school_id: str) -> None:
    """Held until the transaction ends. It comes before any lesson's lock, and any table's.

    A full lock would also hold up every new row that points to the school, such as a table
    that is being dealt, and so deadlock with its lesson.
    """
    School.objects.select_for_update(no_key=True).get(id=school_id)


@transaction.atomic
def create_class(teacher: Staff, name: str, names: Sequence[Entry]) -> SchoolClass:
    lock_school(teacher.school_id)
    if is_name_taken(teacher.school, name):
        raise NameTaken
    school_class = SchoolClass.objects.create(school=teacher.school, name=name)
    school_class.teachers.add(teacher)
    add_pupils(school_class, names)
    return school_class


@transaction.atomic
def rename_class(school_class: SchoolClass, name: str) -> None:
    lock_school(school_class.school_id)
    if is_name_taken(school_class.school, name, school_class):
        raise NameTaken
    school_class.name = name
    school_class.save(update_fields=["name"])


@transaction.atomic
def add_pupils(school_class: SchoolClass, names: Sequence[Entry]) -> list[Pupil]:
    lock_school(school_class.school_id)
    avatars = least_used(school_class.pupils.values_list("avatar", flat=True))
    pupils = [
        Pupil(school=school_class.school, given=name.given, family=name.family, avatar=avatar)
        for name, avatar in zip(names, avatars, strict=False)
    ]
    for pupil in pupils:
        pupil.card_digest = cards.lookup_digest(cards.code(pupil))
        pupil.set_sort_key()
    Pupil.objects.bulk_create(pupils)
    today = school_class.school.today()
    Enrolment.objects.bulk_create(
        Enrolment(pupil=pupil, school_class=school_class, started_on=today) for pupil in pupils
    )
    number_namesakes(school_class, pupils)
    return pupils


def number_namesakes(school_class: SchoolClass, newcomers: Sequence[Pupil]) -> None:
    """Where a newcomer has a classmate's full name, it is the newcomer who gets a number."""
    classmates = school_class.pupils.exclude(id__in=[pupil.id for pupil in newcomers])
    numbers = namesake_numbers([*classmates, *newcomers])
    for pupil in newcomers:
        if pupil.namesake_number != numbers[pupil.id]:
            pupil.namesake_number = numbers[pupil.id]
            pupil.save(update_fields=["namesake_number"])


@transaction.atomic
def replace_card(pupil: Pupil) -> None:
    """The old card stops working, and whoever is using it is signed out."""
    restore_journal.note(Change.CARD, pupil.id, pupil.card_version + 1)
    set_card(pupil, pupil.card_version + 1)


def set_card(pupil: Pupil, version: int) -> None:
    pupil.card_version = version
    pupil.card_digest = cards.lookup_digest(cards.code(pupil))
    pupil.save(update_fields=["card_version", "card_digest"])
    pupil.sign_ins.all().delete()


@transaction.atomic
def take_out_of_class(pupil: Pupil) -> None:
    """The child becomes a leaver, in the care of the teachers that the class has now."""
    lock_school(pupil.school_id)
    if left := _end_enrolment(pupil):
        pupil.last_class = left
        pupil.save(update_fields=["last_class"])
        pupil.last_teachers.set(left.teachers.all())


def _end_enrolment(pupil: Pupil) -> SchoolClass | None:
    current = pupil.enrolments.filter(ended_on=None)
    left = SchoolClass.objects.filter(enrolments__in=current).first()
    current.update(ended_on=pupil.school.today())
    pupil.sign_ins.all().delete()
    return left


def former_pupils(school_class: SchoolClass) -> PupilQuerySet:
    """Those whose last class this was. Show a teacher only those `in_the_care_of` them."""
    return Pupil.objects.filter(last_class=school_class).leavers()


@transaction.atomic
def enrol(school_class: SchoolClass, pupil: Pupil) -> None:
    today = school_class.school.today()
    pupil.enrolments.get_or_create(
        ended_on=None, defaults={"school_class": school_class, "started_on": today}
    )
    number_namesakes(school_class, [pupil])


@transaction.atomic
def move_pupil(pupil: Pupil, school_class: SchoolClass) -> None:
    """The card keeps working, and the new teachers see the child's history."""
    lock_school(pupil.school_id)
    if not pupil.enrolments.filter(school_class=school_class, ended_on=None).exists():
        _end_enrolment(pupil)
        enrol(school_class, pupil)


def has_room(school_class: SchoolClass) -> bool:
    return school_class.pupils.count() < MOST_IN_A_CLASS


def is_name_taken(school: School, name: str, by_other_than: SchoolClass | None = None) -> bool:
    return any(each != by_other_than for each in school.classes.named(name))


@transaction.atomic
def save_pupil(pupil: Pupil) -> None:
    """Stores the details that a teacher edits. A number that is no longer needed is dropped."""
    lock_school(pupil.school_id)
    pupil.set_sort_key()
    pupil.namesake_number = 1
    pupil.save(update_fields=[*DETAILS, "sort_key", "namesake_number"])
    for school_class in SchoolClass.objects.filter(
        enrolments__pupil=pupil, enrolments__ended_on=None
    ):
        number_namesakes(school_class, [pupil])


def sort_again(school: School) -> None:
    pupils = list(school.pupils.all())
    for pupil in pupils:
        pupil.set_sort_key()
    Pupil.objects.bulk_update(pupils, ["sort_key"], batch_size=200)
