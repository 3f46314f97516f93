from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.ids import RandomIdModel
from accounts.models import LessonCode, Pupil, SchoolClass
from accounts.pupils.lesson_codes import CODE_LASTS
from games.facts.fact import TIMES_TABLES
from games.play.models import Status, Table
from games.spec.drills import Purpose
from games.spec.game import GameSpec
from games.spec.registry import GAMES

# Of a lesson's tables: those being played, and the results that are still up.
ON_SCREENS = Q(status=Status.PLAYING) | Q(desk__isnull=False)


class Layout(models.TextChoices):
    TABLES = "tables", _("Tables of four or five")
    ONE_PILE = "one_pile", _("One pile for the whole class, from their tablets")
    PROJECTOR = "projector", _("One pile on the projector, with real cards and no tablets")


class Seating(models.TextChoices):
    MIXED = "mixed", _("Mixed")
    LEVEL = "level", _("By level")
    HAND = "hand", _("By hand")
    GROUP = "group", _("By your groups")


class Teams(models.TextChoices):
    NONE = "none", _("A seat each: children who share a tablet pass it round")
    TABLET = "tablet", _("Children who share a tablet are a team")
    TWOS = "twos", _("Teams of two, on one tablet or several")
    THREES = "threes", _("Teams of three, on one tablet or several")


LENGTHS = [(minutes, str(minutes)) for minutes in (10, 15, 20, 30, 45)]
USUAL_MINUTES = 15


class LessonQuerySet(models.QuerySet["Lesson"]):
    def open(self) -> Self:
        return self.filter(ended_at=None)

    def on_tablets(self) -> Self:
        """Open, and not played with real cards."""
        return self.open().filter(code__isnull=False)


class Lesson(RandomIdModel):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="lessons")
    code = models.OneToOneField(LessonCode, models.SET_NULL, null=True, related_name="lesson")
    game = models.CharField(max_length=20)
    options = models.JSONField()  # all but the topic
    topics = models.JSONField()  # easiest first, to be shared out over the tables
    group_topics = models.JSONField(default=dict)  # by teaching group, if the plan chose them
    layout = models.CharField(max_length=10, choices=Layout, default=Layout.TABLES)
    seating = models.CharField(max_length=10, choices=Seating, default=Seating.MIXED)
    teams = models.CharField(max_length=10, choices=Teams, default=Teams.NONE)
    bots = models.BooleanField(default=True)  # whether they fill tables up to four
    projector_teams = models.PositiveSmallIntegerField(default=6)
    by_turns = models.BooleanField(
        default=False, help_text="Each sign-in gets one game, and then the tablet is handed on."
    )
    minutes = models.PositiveSmallIntegerField(
        choices=LENGTHS,
        default=USUAL_MINUTES,
        help_text="About how long the class will play. It sets the robot’s finish, and stops "
        "nothing.",
    )

    opened_at = models.DateTimeField(default=timezone.now)
    dealt = models.BooleanField(default=False)  # until then it is a lobby
    paused = models.BooleanField(default=False)
    last_game = models.BooleanField(default=False)
    closing_at = models.DateTimeField(null=True)  # when the closing round began
    closing_facts = models.JSONField(default=list)
    ended_at = models.DateTimeField(null=True)
    devices = models.JSONField(default=list)  # all that took part, to be signed out at the end
    metres = models.PositiveIntegerField(default=0)  # that the robot was pushed, once it has ended

    objects = LessonQuerySet.as_manager()

    class Meta:
        ordering = ["-opened_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["school_class"], condition=Q(ended_at=None), name="one_open_lesson"
            )
        ]

    def __str__(self) -> str:
        if self.spec.drill:
            return self.spec.title_with({**self.options, self.spec.topic_name: self.topics[0]})
        return self.spec.with_way(self.spec.title_for_all(self.topics), self.options)

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.game]

    @property
    def purpose(self) -> Purpose | None:
        """Of the fact round that each tablet has to itself. None while cards are played."""
        if self.closing_at:
            return Purpose.CLOSING
        return self.spec.drill.purpose(self.options) if self.spec.drill else None

    @property
    def is_done_once(self) -> bool:
        """Of the fact rounds, only practice is dealt again and again."""
        return self.purpose not in (None, Purpose.PRACTICE)

    @property
    def is_placement(self) -> bool:
        return self.purpose is Purpose.PLACEMENT

    @property
    def is_timed_check(self) -> bool:
        """Also during its closing round."""
        return self.spec.drill is not None and self.spec.drill.purpose(self.options).is_timed

    @property
    def has_closing_round(self) -> bool:
        """It takes tablets, and a lesson on the times tables."""
        is_on_tables = self.spec.drill or self.game == TIMES_TABLES
        return bool(is_on_tables) and self.layout != Layout.PROJECTOR and not self.is_placement

    @property
    def has_robot(self) -> bool:
        """Real cards tell the server of nobody's stars, and a test is not for cheering at."""
        return self.layout != Layout.PROJECTOR and not (self.is_placement or self.is_timed_check)

    @property
    def expires_at(self) -> datetime:
        return self.opened_at + CODE_LASTS

    @property
    def stage(self) -> str:
        """When it changes, the wall and the projector are loaded again as a whole."""
        if self.ended_at:
            return "over"
        if not self.dealt:
            return "lobby"
        return "tables" if self.layout == Layout.TABLES or self.closing_at else "pile"


def piles_of(lesson_id: str) -> models.QuerySet[Table]:
    """What the projector may show. Once the next game is dealt, the old table is not among them."""
    going_on = Table.objects.filter(lesson__ended_at=None, lesson__closing_at=None)
    return going_on.filter(lesson=lesson_id, desk__isnull=False)


class Desk(models.Model):
    """Where children play game after game together. To the teacher it is table 1, table 2…"""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="desks", db_index=False)
    number = models.PositiveSmallIntegerField()
    topic = models.PositiveSmallIntegerField()
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="desk")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["lesson", "number"], name="one_desk_a_number")
        ]

    @property
    def is_playing(self) -> bool:
        return self.table is not None and self.table.status == Status.PLAYING


class Attendance(models.Model):
    """Where a child sits in a lesson. Deleted when it ends: who was absent is not ours to keep."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="attendances")
    device = models.CharField(max_length=64)
    seen_at = models.DateTimeField(default=timezone.now)
    desk = models.ForeignKey(Desk, models.SET_NULL, null=True, related_name="attendances")
    team = models.CharField(max_length=12)  # shared by those on one seat
    waiting_since = models.DateTimeField(null=True)  # by turns: from signing in to being dealt in
    # The teacher's help, which lasts for this lesson only.
    aid = models.CharField(max_length=20, default="")
    eased_from = models.ForeignKey(Desk, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["lesson", "pupil"], name="once_a_lesson")]
