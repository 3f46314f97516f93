from django.db import models
from django.utils import timezone

from accounts.ids import RandomIdModel
from accounts.models import Pupil, SchoolClass, Staff

LONGEST_NOTE = 600


class Note(models.Model):
    """The teacher's own words on a child's report."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="note")
    text = models.CharField(max_length=LONGEST_NOTE)

    def __str__(self) -> str:
        return f"note on {self.pupil_id}"


def note_on(pupil: Pupil) -> str:
    return pupil.note.text if hasattr(pupil, "note") else ""


class ClassFile(RandomIdModel):
    """A file too slow for a page to make. The row is the job, and then holds the result."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="files")
    teacher = models.ForeignKey(Staff, models.CASCADE, related_name="files")
    kind = models.CharField(max_length=20)
    scope = models.JSONField()
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)

    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None when over
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    content = models.BinaryField(null=True)

    def __str__(self) -> str:
        return f"file {self.id}"

    @property
    def status(self) -> str:
        return "working" if self.due_at else "ready" if self.percent == 100 else "failed"


class ParentLink(models.Model):
    """One frozen report, for whoever holds the link. Withdrawing it deletes the report too."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="parent_link")
    issuer = models.ForeignKey(Staff, models.SET_NULL, null=True, related_name="+")  # None in 1.0.0
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    pdf = models.BinaryField()

    def __str__(self) -> str:
        return f"link for {self.pupil_id}"
