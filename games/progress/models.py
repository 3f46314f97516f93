from django.db import models
from django.db.models import F, Q

from accounts.models import Pupil
from games.play.models import Table

OUTDATED = Q(computed_revision__lt=F("revision"))


class Summary(models.Model):
    """A child on one topic of one game (a multiple, or a hand size), and what is still to do."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="summaries", db_index=False)
    game = models.CharField(max_length=20)
    topic = models.PositiveSmallIntegerField()
    revision = models.PositiveIntegerField(default=0)  # rises whenever its evidence changes
    computed_revision = models.PositiveIntegerField(default=0)
    ages_at = models.DateTimeField(null=True, db_index=True)  # when its periods next shift

    class Meta:
        ordering = ["game", "topic"]
        constraints = [
            models.UniqueConstraint(fields=["pupil", "game", "topic"], name="one_summary_a_topic")
        ]
        indexes = [models.Index(fields=["id"], condition=OUTDATED, name="outdated_summaries")]

    def __str__(self) -> str:
        return f"{self.game} {self.topic} of {self.pupil_id}"


class Evidence(models.Model):
    """What one game shows of one child. Rebuildable from the log."""

    summary = models.ForeignKey(Summary, models.CASCADE, related_name="evidence", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="evidence")
    facts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["summary", "table"], name="once_a_table")]

    def __str__(self) -> str:
        return f"evidence from table {self.table_id}"


class Figures(models.Model):
    """A summary's figures in one scope. Rebuildable from the evidence."""

    summary = models.ForeignKey(Summary, models.CASCADE, related_name="figures", db_index=False)
    period = models.CharField(max_length=10)
    setting = models.CharField(max_length=10)
    figures = models.JSONField()
    weeks = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["summary", "period", "setting"], name="once_a_scope")
        ]

    def __str__(self) -> str:
        return f"figures of summary {self.summary_id}"
