"""What retention remembers between its rounds."""

from datetime import timedelta

from django.db import models

from accounts.models import Pupil


class Clock(models.Model):
    """One row: the last reading of the server's clock."""

    read_at = models.DateTimeField()
    time_run = models.DurationField(default=timedelta)


class ClockJump(models.Model):
    """Time that the clock skipped, forward or back, and that is not believed yet."""

    skipped = models.DurationField()
    believed_from = models.DurationField()  # on the scale of Clock.time_run


class RetentionMark(models.Model):
    """A child past the school's period, who is either to be erased or has been kept."""

    pupil = models.OneToOneField(
        Pupil, models.CASCADE, primary_key=True, related_name="retention_mark"
    )
    erase_from = models.DurationField(null=True)  # on the scale of Clock.time_run
    kept_at = models.DateTimeField(null=True)  # the period starts again from here
