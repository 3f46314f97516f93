"""Signing in for small children: the code on the board, their name, and three secret pictures."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.access import devices
from accounts.access.throttle import Throttle
from accounts.models import Knock, LessonCode, Pupil, SchoolClass
from accounts.pupils import cards
from schoolgames.common.digests import digest

CODE_LENGTH = 8
CODE_LASTS = timedelta(hours=2)
# For one child in one lesson: five of 504 orders. The card and the teacher still let them in.
PICTURE_THROTTLE = Throttle("pictures", limit=5, window=CODE_LASTS)


def issue(school_class: SchoolClass) -> LessonCode:
    lesson_code = LessonCode(school_class=school_class, expires_at=timezone.now() + CODE_LASTS)
    lesson_code.digest = digest("lesson-code-lookup", code_of(lesson_code))
    lesson_code.save(force_insert=True)
    return lesson_code


def code_of(lesson_code: LessonCode) -> str:
    return cards.derived_code("lesson-code", lesson_code.id, CODE_LENGTH)


def path_of(lesson_code: LessonCode) -> str:
    return reverse("accounts:join", args=[code_of(lesson_code)])


def find(typed: str) -> LessonCode | None:
    wanted = digest("lesson-code-lookup", cards.as_typed(typed))
    return LessonCode.objects.valid().filter(digest=wanted).select_related("school_class").first()


def _subject(lesson_code: LessonCode, pupil: Pupil) -> str:
    return f"{lesson_code.id} {pupil.id}"


def is_locked(lesson_code: LessonCode, pupil: Pupil) -> bool:
    return PICTURE_THROTTLE.blocks(_subject(lesson_code, pupil))


def knows_pictures(lesson_code: LessonCode, pupil: Pupil, tapped: Sequence[str]) -> bool:
    subject = _subject(lesson_code, pupil)
    if PICTURE_THROTTLE.admits(subject) and list(tapped) == cards.secret_pictures(pupil):
        PICTURE_THROTTLE.forgive(subject)
        return True
    return False


@transaction.atomic
def knock(lesson_code: LessonCode, pupil: Pupil, device: str) -> None:
    # A new row, so that her tap on an older request cannot let a newer device in.
    Pupil.objects.select_for_update().get(id=pupil.id)
    lesson_code.knocks.filter(pupil=pupil).delete()
    lesson_code.knocks.create(pupil=pupil, device=device, number=10 + secrets.randbelow(90))


def let_in(waiting: Knock) -> None:
    Knock.objects.filter(id=waiting.id).update(let_in=True)
    PICTURE_THROTTLE.forgive(_subject(waiting.lesson_code, waiting.pupil))


@transaction.atomic
def enter(waiting: Knock) -> None:
    """Signs in a child whom the teacher has let in."""
    devices.sign_in(waiting.device, waiting.pupil, waiting.lesson_code)
    waiting.delete()
