from collections.abc import Iterable
from datetime import date
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.ids import RandomIdModel
from accounts.models import ClassChange, Enrolment, SchoolClass
from games.plans.weeks import UNGROUPED, WEEK, Week


class Medium(models.TextChoices):
    HOME = "home", _("On a screen at home")
    PAPER = "paper", _("On paper")
    CLASS = "class", _("On a screen, in class time")


class PlanQuerySet(models.QuerySet["Plan"]):
    def current(self) -> Self:
        return self.filter(ended_at=None)


class Plan(RandomIdModel):
    """A class has one a year."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="plans")
    goal = models.JSONField(default=list)  # the tables to know by the year's end
    starts_on = models.DateField()  # a Monday
    grid = models.JSONField(default=list)  # a `Week` for each week from then on
    answers = models.PositiveSmallIntegerField()  # a week
    medium = models.CharField(max_length=5, choices=Medium, default=Medium.HOME)
    ended_at = models.DateTimeField(null=True)
    ended_by = models.ForeignKey(ClassChange, models.SET_NULL, null=True, related_name="+")

    objects = PlanQuerySet.as_manager()

    class Meta:
        ordering = ["starts_on", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["school_class"], condition=Q(ended_at=None), name="one_plan_a_class"
            )
        ]

    @property
    def weeks(self) -> list[Week]:
        """Without the cells of groups that have been deleted."""
        keys = {UNGROUPED, *(group.id for group in self.school_class.teaching_groups.all())}
        return [
            Week(week["holiday"], {key: cell for key, cell in week["work"].items() if key in keys})
            for week in self.grid
        ]

    @property
    def by_monday(self) -> dict[date, Week]:
        return {self.starts_on + number * WEEK: week for number, week in enumerate(self.weeks)}


class LatestWeek(models.Model):
    """The cell that the plan last acted on for a child. So work that she deleted stays deleted."""

    enrolment = models.OneToOneField(
        Enrolment, models.CASCADE, primary_key=True, related_name="latest_week"
    )
    monday = models.DateField()
    cell = models.CharField(max_length=30)


def holidays_of(school_class: SchoolClass) -> set[date]:
    """By their Mondays. A week that the plan does not reach is no holiday."""
    plan = school_class.plans.current().first()
    return {monday for monday, week in plan.by_monday.items() if week.holiday} if plan else set()


def has_run_out(school_class: SchoolClass) -> bool:
    """Whether the class has a plan whose last week is over."""
    plan = school_class.plans.current().exclude(grid=[]).first()
    return bool(plan and plan.starts_on + len(plan.grid) * WEEK <= school_class.school.today())


def goals_of(classes: Iterable[SchoolClass]) -> dict[str, list[int]]:
    """By class id. A class that has no goal for the year is left out."""
    plans = Plan.objects.current().filter(school_class__in=classes)
    return {class_id: goal for class_id, goal in plans.values_list("school_class", "goal") if goal}
