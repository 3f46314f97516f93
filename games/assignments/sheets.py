"""A child's page of work on paper. Once it is marked, it is part of the log."""

from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple, Self

from django.db import models
from django.utils import timezone

from accounts.ids import RandomIdModel
from accounts.models import Pupil
from games.assignments.models import Assignment
from games.facts.fact import Fact
from games.facts.paper import MarkedSheet
from games.rules.fields import Json

UNMARKED_KEPT_FOR = timedelta(weeks=8)


class Question(NamedTuple):
    text: str  # with a blank
    answer: int
    times: int  # with `table`, the fact; of a game's own facts, its number and OWN_FACTS
    table: int
    is_shown: bool  # the sheet gives the way to this fact
    is_printed: bool = False  # its answer can be read on the sheet, there or in some example

    @property
    def fact(self) -> Fact:
        return Fact(self.times, self.table)


class SheetQuerySet(models.QuerySet["Sheet"]):
    def marked(self) -> Self:
        return self.filter(done_on__isnull=False)

    def unmarked(self) -> Self:
        return self.filter(done_on=None)

    def homework(self) -> Self:
        return self.filter(extra="")


class Sheet(RandomIdModel):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="sheets")
    week = models.DateField()  # its Monday
    # The work that it does. A plan's is set on its Monday, which may be after the sheet is printed.
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="sheets")
    cell = models.CharField(max_length=30, blank=True)  # of the plan, which it follows until then
    extra = models.CharField(max_length=60, blank=True)  # what was asked for, beside the homework
    created_at = models.DateTimeField(default=timezone.now)

    game = models.CharField(max_length=20)  # whose facts it is on
    topic = models.PositiveSmallIntegerField()
    is_introduction = models.BooleanField(default=False)
    asked = models.JSONField()  # a `Question` for each number on the page
    language = models.CharField(max_length=10)
    words = models.JSONField()  # the ways and the card game, as they were printed

    done_on = models.DateField(null=True)  # None until it has come back and is marked
    wrong = models.JSONField(default=list)  # the numbers of those questions

    objects = SheetQuerySet.as_manager()

    class Meta:
        ordering = ["week", "created_at", "id"]

    @property
    def code(self) -> str:
        """Printed on it, to tell it from another sheet of the same child."""
        return self.id[:4].upper()

    @cached_property
    def questions(self) -> dict[int, Question]:
        """By their numbers on the page."""
        return {number: Question(*each) for number, each in enumerate(self.asked, start=1)}

    @property
    def right(self) -> int:
        return len(self.asked) - len(self.wrong)

    def with_marks(self) -> list[Json]:
        """The questions, each with `is_right`, which is None until the sheet is marked."""
        return [
            {**question._asdict(), "is_right": self.done_on and number not in self.wrong}
            for number, question in self.questions.items()
        ]

    @property
    def missed(self) -> set[Fact]:
        return {self.questions[number].fact for number in self.wrong}

    @property
    def evidence(self) -> MarkedSheet:
        assert self.done_on
        introduces = self.topic if self.is_introduction else None
        return MarkedSheet(self.done_on, self.game, dict(self._outcomes()), introduces)

    def _outcomes(self) -> Iterator[tuple[Fact, bool]]:
        """A fact is wrong if any form of it is. To get right what is printed says nothing."""
        missed = self.missed
        for question in self.questions.values():
            if question.fact in missed or not question.is_printed:
                yield question.fact, question.fact not in missed
