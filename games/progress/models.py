"""All of this is derived from the log, and can be deleted and made again."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Pupil
from games.play.models import Table
from games.spec.metrics import Subject
from schoolgames.common.dataclass_json import Encoder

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
    facts = models.JSONField(encoder=Encoder)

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
    mark = models.BigIntegerField(default=0)  # of that evidence; see `history`
    figures = models.JSONField(encoder=Encoder)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil_topic", "period", "setting"], name="once_a_scope"
            )
        ]


class Memo(models.Model):
    """A tally or the figures of some old games, so that their evidence need not be read again."""

    pupil_topic = models.ForeignKey(
        PupilTopic, models.CASCADE, related_name="memos", db_index=False
    )
    mark = models.BigIntegerField()  # of that evidence
    content = models.JSONField(encoder=Encoder)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pupil_topic", "mark"], name="once_a_mark")]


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
    figures = models.JSONField(encoder=Encoder, null=True)  # None if nothing was played then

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
