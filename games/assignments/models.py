from datetime import date
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.ids import RandomIdModel
from accounts.models import Pupil, SchoolClass
from games.rules.options import Options, StoredOptions
from games.spec.drills import Purpose
from games.spec.game import GameSpec
from games.spec.registry import GAMES


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def begun(self, today: date) -> Self:
        return self.filter(Q(opens_on=None) | Q(opens_on__lte=today))

    def not_overdue(self, today: date) -> Self:
        return self.filter(Q(due_on=None) | Q(due_on__gte=today))

    def set_for(self, pupil: Pupil, *, with_paper: bool = False) -> Self:
        chosen = Assignment.chosen.through.objects.filter(pupil=pupil.id)
        return self.begun(pupil.school.today()).filter(
            Q(whole_class=True) | Q(id__in=chosen.values("assignment")),
            on_paper__in={False, with_paper},
            school_class__enrolments__pupil=pupil.id,
            school_class__enrolments__ended_on=None,
        )


class Assignment(RandomIdModel):
    """Right answers, or a number of games, that a class, or some of its pupils, have been set."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    game = models.CharField(max_length=20)
    options = models.JSONField()  # as chosen; what depends on a table's size is pinned there
    seats = models.PositiveSmallIntegerField()
    answers = models.PositiveSmallIntegerField(null=True)  # None where only games are counted
    games = models.PositiveSmallIntegerField()  # with `answers`, the most that a child must play
    # Days in the school's time zone, not instants, so that no change of the clocks moves them.
    opens_on = models.DateField(null=True)
    due_on = models.DateField(null=True)
    whole_class = models.BooleanField()  # pupils who join the class later get it too
    chosen = models.ManyToManyField(Pupil, related_name="chosen_for")
    # `chosen` then follows its members.
    group = models.ForeignKey(
        "games.TeachingGroup", models.SET_NULL, null=True, related_name="assignments"
    )
    on_paper = models.BooleanField(default=False)  # then a marked sheet does it, and no game
    planned_for = models.DateField(null=True)  # the Monday of the week, if a plan set it
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.spec.title_with(self.options)

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.game]

    @property
    def topic(self) -> int:
        return int(self.options[self.spec.topic_name])

    @property
    def table_options(self) -> Options:
        """What a game that starts now is played with."""
        options: Options = self.spec.rules.read_options(self.options, self.seats)
        return options

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def purpose(self) -> Purpose | None:
        """None for a card game."""
        return self.spec.drill.purpose(self.options) if self.spec.drill else None

    @property
    def is_placement(self) -> bool:
        return self.purpose is Purpose.PLACEMENT

    @property
    def is_timed_check(self) -> bool:
        return self.purpose is not None and self.purpose.is_timed

    def is_past_due(self, today: date) -> bool:
        return self.due_on is not None and self.due_on < today

    def covers(self, game: str, options: StoredOptions) -> bool:
        """Whether it is work of that game with these options, whatever its other ones."""
        if game != self.game:
            return False
        own = self.table_options.dump()
        return all(_includes(own.get(name, 0), value) for name, value in options.items())

    @property
    def chosen_pupils(self) -> list[Pupil] | None:
        """None for the whole class."""
        return None if self.whole_class else list(self.chosen.all())


def _includes(own: object, asked: object) -> bool:
    """Work on some facts includes work on fewer of them."""
    if isinstance(own, list) and isinstance(asked, list):
        return all(fact in own for fact in asked)
    return own == asked
