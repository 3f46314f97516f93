from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.ids import RandomIdModel
from accounts.models import Pupil, School, SchoolClass
from games.assignments.models import Assignment
from games.rules.game import AnyGame
from games.rules.options import Options
from games.spec.game import GameSpec
from games.spec.registry import GAMES

UNANALYSED = Q(analysed_seq__lt=F("seq"))


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    STOPPED = "stopped"


class Setting(models.TextChoices):
    CLASS = "class"
    HOME = "home"
    PROJECTOR = "projector"


UNFINISHED = (Status.WAITING, Status.PLAYING)


class Table(RandomIdModel):
    """One game, from the wait for its players to its end."""

    school = models.ForeignKey(School, models.CASCADE, related_name="tables")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="tables")
    lesson = models.ForeignKey("games.Lesson", models.SET_NULL, null=True, related_name="tables")
    # The lesson's. Nobody waits for a child who has left it.
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    setting = models.CharField(max_length=10, choices=Setting)

    # Pinned, so that the log can always be replayed.
    game = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seats = models.PositiveSmallIntegerField()
    shuffled = models.JSONField(default=dict)
    bot_level = models.CharField(max_length=10)
    started_at = models.DateTimeField(null=True, db_index=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    paused = models.BooleanField(default=False)
    seq = models.PositiveIntegerField(default=0)  # rises with every change that a seat can see
    analysed_seq = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    state = models.JSONField(null=True)  # a cache of the log
    turn_number = models.PositiveIntegerField(default=0)
    turn_started_at = models.DateTimeField(default=timezone.now)
    turn_notes = models.JSONField(default=dict)  # see circumstances.py
    questions = models.JSONField(default=dict)  # by seat, asked and not yet answered
    wall_counts = models.JSONField(null=True)  # in a lesson; see wall_counts.py

    due_at = models.DateTimeField(null=True)  # the ticker's next look; None while nobody is here
    woken_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="due_tables"),
            models.Index(
                fields=["school", "changed_at"], condition=UNANALYSED, name="unanalysed_tables"
            ),
        ]

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.game]

    @property
    def rules(self) -> type[AnyGame]:
        return self.spec.versions[self.rules_version]

    @property
    def pinned_options(self) -> Options:
        return self.rules.options_type.read(self.options)

    @property
    def title(self) -> str:
        if (
            self.spec.presets and self.rules is not self.spec.rules
        ):  # they name today's ways to play
            return self.short_title
        return self.spec.title_with(self.pinned_options.dump())

    @property
    def short_title(self) -> str:
        return self.spec.title_for(self.topic)

    @property
    def topic(self) -> int:
        return self.pinned_options.topic

    @property
    def is_projected(self) -> bool:
        """Teams hold real cards, and the teacher enters what they play."""
        return self.setting == Setting.PROJECTOR

    @property
    def needs_ticking(self) -> bool:
        return self.status in UNFINISHED and not self.paused and not self.is_projected


class Place(models.Model):
    """A pupil's place on a seat. The only link between a child and the log."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="places", db_index=False)
    seat = models.PositiveSmallIntegerField()
    member = models.PositiveSmallIntegerField(default=0)  # in order of arrival at the seat
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="places")
    seen_at = models.DateTimeField(default=timezone.now)
    lent_aid = models.CharField(max_length=20, default="")  # by a lesson, until the game is over

    class Meta:
        ordering = ["seat", "member"]
        constraints = [
            models.UniqueConstraint(fields=["table", "seat", "member"], name="one_pupil_a_place"),
            models.UniqueConstraint(fields=["table", "pupil"], name="one_place_a_pupil"),
        ]


class PupilAids(models.Model):
    """The private aids that a teacher has turned on for a child. No reason is stored."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="aids")
    names = models.JSONField(default=list)


def aids_of(pupil: Pupil) -> list[str]:
    return list(pupil.aids.names) if hasattr(pupil, "aids") else []


class StoredRecord(models.Model):
    """A child's record of facts after the last game of one week. Derived from the log."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="records", db_index=False)
    first_day = models.DateField()  # that of the game
    last_day = models.DateField()  # before the next row's first, or else the last day there is
    packed = models.BinaryField()
    # For graphs, which need no more.
    facts_known = models.PositiveSmallIntegerField()
    facts_by_heart = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pupil", "last_day"], name="one_on_a_day")]


class Pin(models.Model):
    """What a child knew as they sat down. It goes when the game ends, or with the child."""

    place = models.OneToOneField(Place, models.CASCADE, primary_key=True, related_name="pin")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="pins")
    notes = models.JSONField()


class Event(models.Model):
    """A line of the append-only log. It names a seat and a place in it, never a pupil."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    member = models.PositiveSmallIntegerField(null=True)  # on solo events only
    by = models.CharField(max_length=4)
    move = models.JSONField()
    verdict = models.CharField(max_length=10)
    think_ms = models.PositiveIntegerField(null=True)
    interrupted = models.BooleanField(default=False)
    aided = models.BooleanField(default=False)
    at = models.DateTimeField()
    move_id = models.CharField(max_length=64, default="")  # the client's; empty for bots

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["table", "seq"], name="one_event_a_seq")]
