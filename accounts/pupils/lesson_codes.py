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
KNOCK_LASTS = timedelta(minutes=5)
# For one child in one lesson: five of 504 orders. The card and the teacher still let them in.
PICTURE_THROTTLE = Throttle("pictures", limit=5, window=CODE_LASTS)


class LessonOver(Exception):
    """The code was withdrawn, or the child left its class, while they were signing in."""


def issue(school_class: SchoolClass) -> LessonCode:
    lesson_code = LessonCode(school_class=school_class, expires_at=timezone.now() + CODE_LASTS)
    lesson_code.digest = digest("lesson-code-lookup", code_of(lesson_code))
    lesson_code.save(force_insert=True)
    return lesson_code


@transaction.atomic
def withdraw(lesson_code: LessonCode) -> None:
    """Its sign-ins go with it. The lock keeps new ones from being made meanwhile."""
    for locked in LessonCode.objects.filter(id=lesson_code.id).select_for_update():
        locked.delete()


def _hold_open(lesson_code: LessonCode, pupil: Pupil) -> None:
    """Until the transaction ends, the code cannot be withdrawn or the child erased."""
    code = LessonCode.objects.filter(id=lesson_code.id).select_for_update(no_key=True)
    child = Pupil.objects.filter(id=pupil.id).select_for_update(no_key=True)
    if not (code and child and lesson_code.school_class.pupils.contains(pupil)):
        raise LessonOver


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
def sign_in(lesson_code: LessonCode, pupil: Pupil, device: str) -> None:
    _hold_open(lesson_code, pupil)
    devices.sign_in(device, pupil, lesson_code)
    lesson_code.knocks.filter(pupil=pupil).delete()


@transaction.atomic
def knock(lesson_code: LessonCode, pupil: Pupil, device: str) -> None:
    _hold_open(lesson_code, pupil)
    # A new row, so that her tap on an older request cannot let a newer device in.
    lesson_code.knocks.filter(pupil=pupil).delete()
    number, expires_at = 10 + secrets.randbelow(90), timezone.now() + KNOCK_LASTS
    lesson_code.knocks.create(pupil=pupil, device=device, number=number, expires_at=expires_at)


def let_in(waiting: Knock) -> None:
    """The tablet signs in when it next asks, for which it gets the full time again."""
    unexpired = Knock.objects.valid().filter(id=waiting.id)
    if unexpired.update(let_in=True, expires_at=timezone.now() + KNOCK_LASTS):
        PICTURE_THROTTLE.forgive(_subject(waiting.lesson_code, waiting.pupil))


def decline(waiting: Knock) -> None:
    Knock.objects.filter(id=waiting.id).delete()
