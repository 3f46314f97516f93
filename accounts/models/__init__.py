from accounts.models.classes import (
    LONGEST_CLASS_NAME,
    Enrolment,
    Pupil,
    PupilQuerySet,
    SchoolClass,
    SchoolClassQuerySet,
)
from accounts.models.passes import SubstitutePass
from accounts.models.schools import LONGEST_NAME, Retention, School
from accounts.models.signing_in import FailedAttempt, Knock, LessonCode, SignIn
from accounts.models.staff import ApiToken, Disclosure, Identity, Invitation, Provider, Staff

__all__ = [
    "LONGEST_CLASS_NAME",
    "LONGEST_NAME",
    "ApiToken",
    "Disclosure",
    "Enrolment",
    "FailedAttempt",
    "Identity",
    "Invitation",
    "Knock",
    "LessonCode",
    "Provider",
    "Pupil",
    "PupilQuerySet",
    "Retention",
    "School",
    "SchoolClass",
    "SchoolClassQuerySet",
    "SignIn",
    "Staff",
    "SubstitutePass",
]
