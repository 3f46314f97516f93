from datetime import date
from typing import Any, ClassVar, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.avatars import Avatar
from accounts.ids import RandomIdModel
from accounts.sorting import LONGEST_KEY, list_key

LONGEST_NAME = 100
LONGEST_CLASS_NAME = 60


def _own_language(label: Any) -> "models.CharField[str, str]":
    choices = [("", _("The school’s language")), *settings.LANGUAGES]
    return models.CharField(label, max_length=10, choices=choices, blank=True)


class School(RandomIdModel):
    name = models.CharField(_("school name"), max_length=LONGEST_NAME)
    time_zone = models.CharField(_("time zone"), max_length=64)
    language = models.CharField(
        _("the school’s language"), max_length=10, choices=settings.LANGUAGES, default="en"
    )

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class StaffManager(BaseUserManager["Staff"]):
    def get_by_natural_key(self, username: str | None) -> "Staff":
        return self.get(email=(username or "").lower())


class Staff(RandomIdModel, AbstractBaseUser):
    """A teacher or administrator. Pupils are not Django users."""

    school = models.ForeignKey(School, models.CASCADE, related_name="staff")
    email = models.EmailField(_("e-mail address"), unique=True)  # in lower case
    name = models.CharField(_("your name"), max_length=LONGEST_NAME)
    language = _own_language(_("your language"))
    is_administrator = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)

    USERNAME_FIELD = "email"
    objects: ClassVar[StaffManager] = StaffManager()


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def taught_by(self, staff: Staff) -> Self:
        return self.filter(teachers=staff).select_related("school")


class SchoolClass(RandomIdModel):
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("class name"), max_length=LONGEST_CLASS_NAME)
    teachers = models.ManyToManyField(Staff, related_name="classes")

    objects = SchoolClassQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def pupils(self) -> "PupilQuerySet":
        return Pupil.objects.filter(enrolments__school_class=self, enrolments__ended_on=None)


class PupilQuerySet(models.QuerySet["Pupil"]):
    def taught_by(self, staff: Staff) -> Self:
        current = Enrolment.objects.filter(school_class__teachers=staff, ended_on=None)
        return self.filter(id__in=current.values("pupil")).select_related("school")

    def in_the_care_of(self, staff: Staff) -> Self:
        """Those they teach, and those who left their class for no other."""
        ever = Enrolment.objects.filter(school_class__teachers=staff).values("pupil")
        elsewhere = Enrolment.objects.filter(ended_on=None).exclude(school_class__teachers=staff)
        return self.filter(id__in=ever).exclude(id__in=elsewhere.values("pupil"))


class Pupil(RandomIdModel):
    school = models.ForeignKey(School, models.CASCADE, related_name="pupils")
    given = models.CharField(_("given name"), max_length=LONGEST_NAME)
    family = models.CharField(_("family name"), max_length=LONGEST_NAME, blank=True)
    avatar = models.CharField(_("picture"), max_length=20, choices=Avatar)
    language = _own_language(_("the child’s language"))
    family_language = _own_language(_("the family’s language"))  # of the parents' report
    sort_key = models.CharField(max_length=LONGEST_KEY)
    card_version = models.PositiveIntegerField(default=1)
    card_digest = models.CharField(max_length=64, unique=True)

    objects = PupilQuerySet.as_manager()

    class Meta:
        ordering = ["sort_key", "id"]

    def __str__(self) -> str:
        return self.id  # never the name: this ends up in logs

    def set_sort_key(self) -> None:
        self.sort_key = list_key(self.given, self.family, self.school.language)

    @property
    def full_name(self) -> str:
        return f"{self.given} {self.family}".strip()

    @property
    def current_class(self) -> SchoolClass:
        return SchoolClass.objects.get(enrolments__pupil=self, enrolments__ended_on=None)


class Enrolment(models.Model):
    """A pupil's time in a class. A pupil is in one class at a time."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    started_on = models.DateField()
    ended_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil"], condition=Q(ended_on=None), name="one_class_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.pupil_id} in {self.school_class_id}"


class LessonCodeQuerySet(models.QuerySet["LessonCode"]):
    def valid(self) -> Self:
        return self.filter(expires_at__gt=timezone.now())


class LessonCode(RandomIdModel):
    """While it exists, a class can sign in by name and pictures. Those sign-ins go with it."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="lesson_codes")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    objects = LessonCodeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"lesson code {self.id}"


class Knock(RandomIdModel):
    """A child at a device, asking the teacher to be let in without their pictures."""

    lesson_code = models.ForeignKey(LessonCode, models.CASCADE, related_name="knocks")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="knocks")
    device = models.CharField(max_length=64)
    number = models.PositiveSmallIntegerField()  # on both screens, so she knows which tablet asks
    let_in = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lesson_code", "pupil"], name="one_knock_a_pupil")
        ]

    def __str__(self) -> str:
        return f"knock {self.id}"


class SignInQuerySet(models.QuerySet["SignIn"]):
    def valid(self) -> Self:
        return self.filter(expires_at__gt=timezone.now())


class SignIn(models.Model):
    """A pupil signed in on a device. Deleting the row signs them out and closes their socket."""

    device = models.CharField(max_length=64)  # the digest of the device's cookie
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="sign_ins")
    lesson_code = models.ForeignKey(LessonCode, models.CASCADE, null=True, related_name="sign_ins")
    expires_at = models.DateTimeField()

    objects = SignInQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "pupil"], name="once_a_device")]

    def __str__(self) -> str:
        return f"sign-in of {self.pupil_id}"


class Invitation(models.Model):
    """A one-time link: for a new password, else for a colleague at a school, else for a school."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="invitations")
    staff = models.ForeignKey(Staff, models.CASCADE, null=True, related_name="invitations")

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Disclosure(models.Model):
    """Who took children's data out of the system, or erased it. It holds no child's name."""

    class Kind(models.TextChoices):
        CHILD_EXPORTED = "child_exported", _("Exported a child")
        CHILD_ERASED = "child_erased", _("Erased a child")
        CLASS_EXPORTED = "class_exported", _("Exported a class")
        REPORT = "report", _("Made a report")

    school = models.ForeignKey(School, models.CASCADE, related_name="disclosures")
    staff = models.ForeignKey(Staff, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    subject = models.CharField(max_length=12)  # a pupil's or a class's id
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"

    @classmethod
    def note(cls, staff: Staff, kind: Kind, subject: str) -> None:
        cls.objects.create(school=staff.school, staff=staff, kind=kind, subject=subject)


class FailedAttempt(models.Model):
    """A wrong guess at a secret, kept for as long as it counts against a limit."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"failed attempt {self.pk}"
