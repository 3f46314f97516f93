"""All of this is derived from the log, and can be deleted and made again."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Pupil
from games.play.models import Table
from games.spec.metrics import Subject

OUTDATED = Q(computed_revision__lt=F("revision"))


class Retried(models.Model):
    """Background work that waits longer after each failure."""

    failures = models.PositiveIntegerField(default=0)  # in a row
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class PupilTopic(Retried):
    """A child on one subject, and whether their figures on it are up to date."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="topics", db_index=False)
    game = models.CharField(max_length=20)
    topic = models.PositiveSmallIntegerField()
    variant = models.CharField(max_length=200, default="")
    revision = models.PositiveIntegerField(default=0)  # rises whenever its evidence changes
    computed_revision = models.PositiveIntegerField(default=0)
    ages_at = models.DateTimeField(null=True, db_index=True)  # when its periods next shift
    # From all play, for pages that count or compare many children. See `standing`.
    last_played_on = models.DateField(null=True)
    level = models.CharField(max_length=10, default="")
    level_a_week_ago = models.CharField(max_length=10, default="")  # empty if not played by then
    level_a_month_ago = models.CharField(max_length=10, default="")
    levels_by_mark = models.JSONField(default=dict)  # the same three, for `history` to use again

    class Meta:
        ordering = ["game", "topic", "variant"]
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "game", "topic", "variant"], name="once_a_subject"
            )
        ]
        indexes = [models.Index(fields=["id"], condition=OUTDATED, name="outdated_topics")]

    def __str__(self) -> str:
        return f"{self.game} {self.subject.key} of {self.pupil_id}"

    @property
    def subject(self) -> Subject:
        return Subject(self.game, self.topic, self.variant)


class Evidence(models.Model):
    """What one game shows of one child."""

    pupil_topic = models.ForeignKey(
        PupilTopic, models.CASCADE, related_name="evidence", db_index=False
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="evidence")
    metrics_version = models.PositiveSmallIntegerField(default=0)  # 0 if made by release 1.0.0
    facts = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil_topic", "table"], name="once_a_table")
        ]


class Figures(models.Model):
    """What a child's evidence on one subject adds up to, in one scope."""

    pupil_topic = models.ForeignKey(
        PupilTopic, models.CASCADE, related_name="figures", db_index=False
    )
    period = models.CharField(max_length=10)
    setting = models.CharField(max_length=10)
    metrics_version = models.PositiveSmallIntegerField(default=0)
    figures = models.JSONField()
    weeks = models.JSONField(default=list)  # each with what differs from its `Week`

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil_topic", "period", "setting"], name="once_a_scope"
            )
        ]


class Week(models.Model):
    """The figures of one whole week in one setting, which all periods share."""

    pupil_topic = models.ForeignKey(
        PupilTopic, models.CASCADE, related_name="weeks", db_index=False
    )
    setting = models.CharField(max_length=10)
    monday = models.DateField()
    mark = models.BigIntegerField()  # of all the evidence up to its end; see `history`
    figures = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil_topic", "setting", "monday"], name="once_a_week")
        ]


class Stretch(models.Model):
    """The tally of some games in a row, so that their evidence need not be read again."""

    pupil_topic = models.ForeignKey(
        PupilTopic, models.CASCADE, related_name="stretches", db_index=False
    )
    mark = models.BigIntegerField()  # of that evidence
    tally = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil_topic", "mark"], name="once_a_stretch")
        ]


class DatedFigures(Retried):
    """Figures between two days that a teacher chose. Asking for them makes the row, still empty."""

    pupil_topic = models.ForeignKey(
        PupilTopic, models.CASCADE, related_name="dated_figures", db_index=False
    )
    first_day = models.DateField()
    last_day = models.DateField()
    setting = models.CharField(max_length=10)
    expires_at = models.DateTimeField()
    revision = models.PositiveIntegerField(null=True)  # the topic's, when they were last made
    metrics_version = models.PositiveSmallIntegerField(default=0)
    figures = models.JSONField(null=True)  # None if nothing was played then
    weeks = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil_topic", "first_day", "last_day", "setting"], name="once_for_dates"
            )
        ]

    def __str__(self) -> str:
        return f"dated figures of pupil topic {self.pupil_topic_id}"


class FailedAnalysis(Retried):
    """A table whose analysis raised, until one succeeds."""

    table = models.OneToOneField(
        Table, models.CASCADE, primary_key=True, related_name="failed_analysis"
    )

    def __str__(self) -> str:
        return f"failed analysis of table {self.table_id}"


class MetricsVersion(models.Model):
    """The version for which a game's tables were last queued, so that a change is noticed."""

    game = models.CharField(max_length=20, primary_key=True)
    version = models.PositiveSmallIntegerField()
