"""Classes and their pupils."""

from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.avatars import Avatar
from accounts.ids import RandomIdModel
from accounts.models.schools import LONGEST_NAME, School, own_language
from accounts.models.staff import Staff
from accounts.names import fold, numbered
from accounts.sorting import LONGEST_KEY, list_key

LONGEST_CLASS_NAME = 60


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def unarchived(self) -> Self:
        return self.filter(archived_at=None)

    def taught_by(self, staff: Staff) -> Self:
        return self.unarchived().filter(teachers=staff).select_related("school")

    def archived_by(self, staff: Staff) -> Self:
        """The archived classes of which they are a teacher."""
        return self.filter(teachers=staff, archived_at__isnull=False).select_related("school")

    def named(self, name: str) -> Self:
        """At most one a school: an archived class gives up its name."""
        return self.unarchived().filter(folded_name=fold(name))


class SchoolClass(RandomIdModel):
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("class name"), max_length=LONGEST_CLASS_NAME)
    # Folding can turn one letter into three.
    folded_name = models.CharField(max_length=3 * LONGEST_CLASS_NAME, editable=False)
    teachers = models.ManyToManyField(Staff, related_name="classes")
    archived_at = models.DateTimeField(null=True, editable=False)
    is_shared = models.BooleanField(default=False)  # coordinators see each child's name and levels

    objects = SchoolClassQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["school", "folded_name"],
                condition=Q(archived_at=None),
                name="one_class_a_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.folded_name = fold(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "folded_name"]
        super().save(**options)

    @property
    def pupils(self) -> "PupilQuerySet":
        return Pupil.objects.filter(enrolments__school_class=self, enrolments__ended_on=None)


class PupilQuerySet(models.QuerySet["Pupil"]):
    def taught_by(self, staff: Staff) -> Self:
        current = Enrolment.objects.filter(school_class__teachers=staff, ended_on=None)
        return self.filter(id__in=current.values("pupil")).select_related("school")

    def leavers(self) -> Self:
        """Those who are in no class."""
        return self.exclude(id__in=Enrolment.objects.filter(ended_on=None).values("pupil"))

    def in_the_care_of(self, staff: Staff) -> Self:
        """Those whom they may export, merge, erase or put in a class.

        These are the pupils whom they teach, and the leavers whose last class they taught when
        the child left and still teach. A leaver with no such teacher falls to the administrators.
        """
        still_teaching = Pupil.last_teachers.through.objects.filter(
            staff__is_active=True, staff__classes=F("pupil__last_class")
        )
        theirs = Q(id__in=still_teaching.filter(staff=staff).values("pupil"))
        if staff.is_administrator:
            theirs |= ~Q(id__in=still_teaching.values("pupil"))
        leavers = Pupil.objects.filter(theirs, school=staff.school_id).leavers()
        return self.filter(Q(id__in=Pupil.objects.taught_by(staff)) | Q(id__in=leavers))


class UnmergedPupils(models.Manager["Pupil"]):
    def get_queryset(self) -> PupilQuerySet:
        return PupilQuerySet(self.model, using=self._db).filter(merged_into=None)


PupilManager = UnmergedPupils.from_queryset(PupilQuerySet)


class Pupil(RandomIdModel):
    school = models.ForeignKey(School, models.CASCADE, related_name="pupils")
    given = models.CharField(_("given name"), max_length=LONGEST_NAME)
    family = models.CharField(_("family name"), max_length=LONGEST_NAME, blank=True)
    namesake_number = models.PositiveSmallIntegerField(default=1, editable=False)
    avatar = models.CharField(_("picture"), max_length=20, choices=Avatar)
    language = own_language(_("the child’s language"))
    family_language = own_language(_("the family’s language"))  # of the parents' report
    sort_key = models.CharField(max_length=LONGEST_KEY)
    card_version = models.PositiveIntegerField(default=1)
    card_digest = models.CharField(max_length=64, unique=True)
    # Noted when the child leaves for no other class, and read only while they are in none.
    last_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    last_teachers = models.ManyToManyField(Staff, related_name="+")
    # A merged record stays, out of sight, so that the merge can be undone. It goes with the child.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    objects = PupilManager()
    with_merged: ClassVar[models.Manager["Pupil"]] = models.Manager()

    class Meta:
        ordering = ["sort_key", "namesake_number", "id"]

    def __str__(self) -> str:
        return self.id  # never the name: this ends up in logs

    def set_sort_key(self) -> None:
        self.sort_key = list_key(self.given, self.family, self.school.language)

    @property
    def full_name(self) -> str:
        """To show, not to compare: it ends in a number for the second of two namesakes."""
        return f"{self.given} {self.numbered_family}".strip()

    @property
    def numbered_family(self) -> str:
        """For where the given and the family name stand apart."""
        return numbered(self.family, self.namesake_number)

    @property
    def report_language(self) -> str:
        return self.family_language or self.school.language

    @property
    def current_enrolment(self) -> "Enrolment | None":
        return self.enrolments.filter(ended_on=None).select_related("school_class").first()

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


class Merge(models.Model):
    """What a merged record handed over to the one that was kept."""

    double = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="merge")
    at = models.DateTimeField(default=timezone.now)
    handed_over = models.JSONField()  # see games/personal_data/belongings.py
    # Where each of the two was. The first is empty if the double had left.
    own_enrolment = models.ForeignKey(Enrolment, models.SET_NULL, null=True, related_name="+")
    kept_enrolment = models.ForeignKey(Enrolment, models.SET_NULL, null=True, related_name="+")
