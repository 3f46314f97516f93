from typing import Self

from django.db import models
from django.utils import timezone

from accounts.ids import RandomIdModel
from accounts.models import Pupil, PupilQuerySet, SchoolClass
from games.column_study.items import Column

# The check asks about these two games, and so it may name them.
TENS, MULTIPLES = "tens", "multiples"
KINDS = ("grouped", "plain")


class Phase(models.TextChoices):
    BEFORE = "before"
    PLAYING = "playing"
    AFTER = "after"
    DONE = "done"


TESTING = (Phase.BEFORE, Phase.AFTER)


class StudyQuerySet(models.QuerySet["Study"]):
    def running(self) -> Self:
        return self.exclude(phase=Phase.DONE)


class Study(RandomIdModel):
    """A class's column check, before and after some weeks of play.

    While it runs it moves up with its children, so `school_class` can change.
    """

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="studies")
    split = models.BooleanField()  # a random half plays Tens and the other half Multiples
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.BEFORE)
    forms = models.JSONField()  # the two sets of sums, stored so that answers can always be marked
    created_at = models.DateTimeField(default=timezone.now)

    objects = StudyQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def pupils_playing(self, game: str) -> PupilQuerySet:
        """Of those who are in the class now."""
        half = self.entries.filter(plays=game)
        return self.school_class.pupils.filter(id__in=half.values("pupil"))


class Entry(models.Model):
    """One child in a study."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="entries", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="column_entries")
    plays = models.CharField(max_length=20)  # the game of this child's half
    first_form = models.PositiveSmallIntegerField()
    grouped_first = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "pupil"], name="once_a_study")]

    def columns(self, phase: str, kind: str) -> list[Column]:
        form = (self.first_form + (phase == Phase.AFTER)) % 2
        columns: list[Column] = self.study.forms[form][kind]
        return columns


class Part(models.Model):
    """One minute of sums."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="parts", db_index=False)
    phase = models.CharField(max_length=10, choices=Phase)
    kind = models.CharField(max_length=10)
    started_at = models.DateTimeField(default=timezone.now)
    answers = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "phase", "kind"], name="once_a_part")
        ]
