"""Who is in a lesson: whoever has its page, or one of its tables, open."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Enrolment, Pupil, SignIn
from games.lessons.models import Attendance, Group, Lesson
from games.play.models import Place, Status
from games.play.pace import AWAY_AFTER
from schoolgames.common.prepared import prepared

SEAT_KEPT_FOR = timedelta(minutes=2)


def is_enrolled() -> Exists:
    """Of an attendance: the child has not since been moved to another class, or to none."""
    in_class = {"pupil": OuterRef("pupil"), "school_class": OuterRef("lesson__school_class")}
    return Exists(Enrolment.objects.filter(ended_on=None, **in_class))


def signed_in(lesson_id: str, now: datetime | None = None) -> QuerySet[Attendance]:
    sign_ins = SignIn.objects.valid(now).filter(pupil=OuterRef("pupil"), device=OuterRef("device"))
    here = Attendance.objects.filter(Exists(sign_ins), is_enrolled(), lesson=lesson_id)
    return here.select_related("pupil")


def present(lesson: Lesson) -> QuerySet[Attendance]:
    now = timezone.now()
    return _on_tablets_of(lesson.id, _seen_since(lesson.id, now - AWAY_AFTER), now)


def present_by_tablet(lesson: Lesson) -> list[list[Pupil]]:
    on_tablet: dict[str, list[Pupil]] = {}
    for attendance in present(lesson):
        on_tablet.setdefault(attendance.device, []).append(attendance.pupil)
    return list(on_tablet.values())


def due_a_seat(group: Group) -> list[Attendance]:
    """Those present, and those who saw their last game out and may still be reading its result.

    Not those who are still playing with another group.
    """
    now = timezone.now()
    return _due_a_seat(group.lesson_id, group.id, now, now - AWAY_AFTER, now - SEAT_KEPT_FOR)


@prepared
def _due_a_seat(
    lesson_id: str, group_id: int, now: datetime, lately: datetime, kept_since: datetime
) -> QuerySet[Attendance]:
    saw_it_out = Place.objects.filter(
        Q(seen_at__gt=F("table__turn_started_at") - AWAY_AFTER),
        seen_at__gt=kept_since,
        table__lesson=lesson_id,
        table__status=Status.FINISHED,
    )
    expected = _seen_since(lesson_id, lately) | Q(pupil__in=saw_it_out.values("pupil"))
    elsewhere = places_in_play(lesson_id).filter(table__group__isnull=False, pupil__isnull=False)
    in_group = _on_tablets_of(lesson_id, expected, now).filter(group=group_id)
    return in_group.exclude(pupil__in=elsewhere.values("pupil"))


def _on_tablets_of(lesson_id: str, seen: Q, now: datetime) -> QuerySet[Attendance]:
    """A friend who waits for a seat is as much here as the child who is playing."""
    tablets = Attendance.objects.filter(seen, lesson=lesson_id).values("device")
    return signed_in(lesson_id, now).filter(device__in=tablets)


def _seen_since(lesson_id: str, lately: datetime) -> Q:
    at_a_table = Place.objects.filter(table__lesson=lesson_id, seen_at__gt=lately)
    return Q(seen_at__gt=lately) | Q(pupil__in=at_a_table.values("pupil"))


def places_in_play(lesson_id: str) -> QuerySet[Place]:
    return Place.objects.filter(table__lesson=lesson_id, table__status=Status.PLAYING)


@prepared
def places_held(lesson_id: str, pupil_ids: list[str]) -> QuerySet[Place]:
    return places_in_play(lesson_id).filter(pupil__in=pupil_ids)
