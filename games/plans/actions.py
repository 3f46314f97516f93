"""Saving, stopping and deleting a plan. A refusal is a ValidationError that names its field."""

from collections.abc import Collection, Sequence
from datetime import date

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.access.school_lock import lock_school
from accounts.classes.actions import Refused
from accounts.models import SchoolClass
from games.assignments.actions import USUAL_ANSWERS
from games.groups.actions import group_made
from games.groups.models import TeachingGroup
from games.plans import autopilot
from games.plans.models import Plan
from games.plans.weeks import MOST_WEEKS, UNGROUPED, WEEK, Week, cell_titles, monday_of
from schoolgames.common.dataclass_json import to_json

GOAL_TABLES = range(2, 13)


def require_near(day: date, today: date) -> None:
    if abs(day - today) > MOST_WEEKS * WEEK:
        raise Refused(_("Choose a day within a year from today."), "starts_on")


@transaction.atomic
def save_plan(
    school_class: SchoolClass,
    *,
    starts_on: date,
    weeks: Sequence[Week],
    goal: Collection[int] = (),
    answers: int = USUAL_ANSWERS,
    medium: str | None = None,
) -> Plan:
    """Makes or replaces the class's plan, and brings this week's work into line at once.

    Without a `medium` it keeps its own.
    """
    lock_school(school_class.school_id)
    plan = school_class.plans.current().first() or Plan(school_class=school_class)
    if starts_on != plan.starts_on:
        require_near(starts_on, school_class.school.today())
    columns = {UNGROUPED, *school_class.teaching_groups.current().values_list("id", flat=True)}
    if any(week.work.keys() - columns for week in weeks):
        raise Refused(_("Choose groups of this class."), "weeks")
    used = {cell for week in weeks for cell in week.work.values()}
    if unknown := used - cell_titles().keys():
        raise Refused(
            _("“%(work)s” is not work that a plan can set.") % {"work": min(unknown)}, "weeks"
        )
    plan.starts_on, plan.grid = monday_of(starts_on), [to_json(week) for week in weeks]
    plan.goal, plan.answers = sorted(set(goal)), answers
    if medium and medium != plan.medium:
        plan.medium = medium
        autopilot.change_medium(plan)
    plan.save()
    autopilot.set_this_week(school_class)
    return plan


@receiver(group_made)
def _give_a_column(group: TeachingGroup, **_signal: object) -> None:
    """Or making groups would throw away what was planned for the whole class."""
    for plan in group.school_class.plans.current():
        for work in (week["work"] for week in plan.grid):
            if UNGROUPED in work:
                work[group.id] = work[UNGROUPED]
        plan.save(update_fields=["grid"])


@transaction.atomic
def stop_plan(school_class: SchoolClass) -> None:
    """Clears the weeks. The goal stays, and so does the work that has been set."""
    lock_school(school_class.school_id)
    school_class.plans.current().update(grid=[])
    autopilot.forget(school_class)


@transaction.atomic
def delete_plan(plan: Plan) -> None:
    """The work that it has set stays."""
    lock_school(plan.school_class.school_id)
    Plan.objects.filter(id=plan.id).delete()
    autopilot.forget(plan.school_class)
