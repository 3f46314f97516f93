"""Who is in a lesson: whoever has its page, or one of its tables, open."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Enrolment, SignIn
from games.lessons.models import Attendance, Group, Lesson
from games.play.models import Place, Status
from games.play.pace import AWAY_AFTER

SEAT_KEPT_FOR = timedelta(minutes=2)


def _is_enrolled() -> Exists:
    in_class = {"pupil": OuterRef("pupil"), "school_class": OuterRef("lesson__school_class")}
    return Exists(Enrolment.objects.filter(ended_on=None, **in_class))


def leavers() -> QuerySet[Attendance]:
    """Of any lesson: children who have since been moved to another class, or to none."""
    return Attendance.objects.filter(~_is_enrolled())


def signed_in(lesson: Lesson) -> QuerySet[Attendance]:
    sign_ins = SignIn.objects.valid().filter(pupil=OuterRef("pupil"), device=OuterRef("device"))
    return lesson.attendances.filter(Exists(sign_ins), _is_enrolled()).select_related("pupil")


def present(lesson: Lesson) -> QuerySet[Attendance]:
    return _on_tablets_of(lesson, _seen_lately(lesson))


def due_a_seat(lesson: Lesson, group: Group) -> QuerySet[Attendance]:
    """Those present, and those who saw their last game out and may still be reading its result."""
    saw_it_out = Place.objects.filter(
        Q(seen_at__gt=F("table__turn_started_at") - AWAY_AFTER),
        seen_at__gt=timezone.now() - SEAT_KEPT_FOR,
        table__lesson=lesson,
        table__status=Status.FINISHED,
    )
    expected = _seen_lately(lesson) | Q(pupil__in=saw_it_out.values("pupil"))
    return _on_tablets_of(lesson, expected).filter(group=group)


def _on_tablets_of(lesson: Lesson, seen: Q) -> QuerySet[Attendance]:
    """A friend who waits for a seat is as much here as the child who is playing."""
    return signed_in(lesson).filter(device__in=lesson.attendances.filter(seen).values("device"))


def _seen_lately(lesson: Lesson) -> Q:
    lately = timezone.now() - AWAY_AFTER
    at_a_table = Place.objects.filter(table__lesson=lesson, seen_at__gt=lately)
    return Q(seen_at__gt=lately) | Q(pupil__in=at_a_table.values("pupil"))


def places_in_play(lesson: Lesson) -> QuerySet[Place]:
    return Place.objects.filter(table__lesson=lesson, table__status=Status.PLAYING)
