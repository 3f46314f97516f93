"""Changes to classes and their pupils."""

from collections.abc import Sequence

from django.db import transaction

from accounts import restore_journal
from accounts.avatars import least_used
from accounts.classes.rosters.roster import Entry
from accounts.models import Enrolment, Pupil, PupilQuerySet, School, SchoolClass, Staff
from accounts.names import fold
from accounts.pupils import cards
from accounts.restore_journal import Change

MOST_IN_A_CLASS = 200


@transaction.atomic
def create_class(teacher: Staff, name: str, names: Sequence[Entry]) -> SchoolClass:
    school_class = SchoolClass.objects.create(school=teacher.school, name=name)
    school_class.teachers.add(teacher)
    add_pupils(school_class, names)
    return school_class


@transaction.atomic
def add_pupils(school_class: SchoolClass, names: Sequence[Entry]) -> list[Pupil]:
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
    return pupils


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
    pupil.enrolments.filter(ended_on=None).update(ended_on=pupil.school.today())
    pupil.sign_ins.all().delete()


def former_pupils(school_class: SchoolClass) -> PupilQuerySet:
    """Those who left this class and are in no other."""
    enrolled = Enrolment.objects.filter(ended_on=None).values("pupil")
    left = Pupil.objects.filter(id__in=school_class.enrolments.values("pupil"))
    return left.exclude(id__in=enrolled)


@transaction.atomic
def enrol(school_class: SchoolClass, pupil: Pupil) -> None:
    today = school_class.school.today()
    pupil.enrolments.get_or_create(
        ended_on=None, defaults={"school_class": school_class, "started_on": today}
    )


@transaction.atomic
def move_pupil(pupil: Pupil, school_class: SchoolClass) -> None:
    """The card keeps working, and the new teachers see the child's history."""
    if not pupil.enrolments.filter(school_class=school_class, ended_on=None).exists():
        take_out_of_class(pupil)
        enrol(school_class, pupil)


def has_room(school_class: SchoolClass) -> bool:
    return school_class.pupils.count() < MOST_IN_A_CLASS


def is_name_taken(school: School, name: str, by_other_than: SchoolClass | None = None) -> bool:
    return any(fold(c.name) == fold(name) and c != by_other_than for c in school.classes.all())


def save_pupil(pupil: Pupil) -> None:
    pupil.set_sort_key()
    pupil.save()


def sort_again(school: School) -> None:
    pupils = list(school.pupils.all())
    for pupil in pupils:
        pupil.set_sort_key()
    Pupil.objects.bulk_update(pupils, ["sort_key"], batch_size=200)
