"""Which rows an actor may see. Views fetch through these, so another's id is simply not found.

Nor are the rows of a game that is no longer installed.
"""

from django.db.models import QuerySet
from django.http import Http404

from accounts.access.devices import Device
from accounts.models import Enrolment, Pupil, SchoolClass, Staff
from games.assignments.models import Assignment, AssignmentQuerySet
from games.assignments.sheets import Sheet
from games.groups.models import TeachingGroup
from games.lessons.models import Lesson, LessonQuerySet
from games.plans.models import Plan
from games.play.models import Place, Table
from games.reports.models import ClassFile
from games.spec.registry import GAMES


def assignments_of_teacher(staff: Staff) -> AssignmentQuerySet:
    taught = SchoolClass.objects.taught_by(staff)
    theirs = Assignment.objects.filter(school_class__in=taught, game__in=GAMES)
    return theirs.select_related("school_class")


def groups_of_teacher(staff: Staff) -> QuerySet[TeachingGroup]:
    own = TeachingGroup.objects.current().filter(
        school_class__in=SchoolClass.objects.taught_by(staff)
    )
    return own.select_related("school_class").order_by("school_class", "position")


def sheets_of_teacher(staff: Staff) -> QuerySet[Sheet]:
    """They follow the child."""
    return Sheet.objects.filter(pupil__in=Pupil.objects.taught_by(staff), game__in=GAMES)


def plans_of_teacher(staff: Staff) -> QuerySet[Plan]:
    own = Plan.objects.current().filter(school_class__in=SchoolClass.objects.taught_by(staff))
    return own.select_related("school_class").prefetch_related("school_class__teaching_groups")


def assignments_on_device(device: Device) -> AssignmentQuerySet:
    theirs = Assignment.objects.open().set_for(device.pupils[0])
    return theirs.filter(game__in=GAMES).select_related("school_class")


def tables_of_teacher(staff: Staff) -> QuerySet[Table]:
    """The games of the pupils whom they teach now: history follows the child."""
    places = Place.objects.filter(pupil__in=Pupil.objects.taught_by(staff))
    started = Table.objects.exclude(started_at=None)
    return started.filter(id__in=places.values("table"), game__in=GAMES)


def table_on_device(device: Device, table_id: str) -> Table:
    """Raises Http404 unless one of its pupils has a place there."""
    theirs = Table.objects.filter(places__pupil__in=device.pupil_ids, game__in=GAMES)
    if (table := theirs.filter(id=table_id).first()) is None:
        raise Http404
    return table


def lessons_of(classes: QuerySet[SchoolClass]) -> LessonQuerySet:
    theirs = Lesson.objects.filter(school_class__in=classes, game__in=GAMES)
    return theirs.select_related("school_class__school", "code")


def lesson_on_device(device: Device) -> Lesson | None:
    """The open lesson of the pupils' class, unless it is played without tablets."""
    enrolled = Enrolment.objects.filter(pupil=device.pupils[0], ended_on=None)
    theirs = Lesson.objects.on_tablets().filter(school_class__in=enrolled.values("school_class"))
    return theirs.select_related("code").first()


def files_of_teacher(staff: Staff) -> QuerySet[ClassFile]:
    taught = SchoolClass.objects.taught_by(staff)
    return ClassFile.objects.filter(school_class__in=taught).select_related("school_class")
