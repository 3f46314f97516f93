"""Classes and their pupils."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.avatars import Avatar
from accounts.ids import RandomIdModel
from accounts.models.schools import LONGEST_NAME, School, own_language
from accounts.models.staff import Staff
from accounts.sorting import LONGEST_KEY, list_key

LONGEST_CLASS_NAME = 60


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
    language = own_language(_("the child’s language"))
    family_language = own_language(_("the family’s language"))  # of the parents' report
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
