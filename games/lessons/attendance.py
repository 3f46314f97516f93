"""Who is in a lesson: whoever has its page, or one of its tables, open."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import SignIn
from games.lessons.models import Attendance, Lesson
from games.play.models import Place, Status
from games.play.pace import AWAY_AFTER


def present(lesson: Lesson) -> QuerySet[Attendance]:
    lately = timezone.now() - AWAY_AFTER
    at_a_table = Place.objects.filter(table__lesson=lesson, seen_at__gt=lately)
    signed_in = SignIn.objects.valid().filter(pupil=OuterRef("pupil"), device=OuterRef("device"))
    return lesson.attendances.filter(
        Q(seen_at__gt=lately) | Q(pupil__in=at_a_table.values("pupil")), Exists(signed_in)
    ).select_related("pupil")


def places_in_play(lesson: Lesson) -> QuerySet[Place]:
    return Place.objects.filter(table__lesson=lesson, table__status=Status.PLAYING)
