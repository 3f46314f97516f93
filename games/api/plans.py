from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import mixins, serializers

from accounts.access.school_lock import lock_school
from games import access
from games.api.errors import Conflict
from games.api.resources import ByClass, OwnClassField, Resource, refuse_changes
from games.api.shapes import BoundedList, number_field
from games.assignments.actions import ANSWERS_SET, USUAL_ANSWERS
from games.groups.actions import MOST_GROUPS
from games.plans.actions import GOAL_TABLES, delete_plan, save_plan
from games.plans.models import Medium, Plan
from games.plans.templates import TEMPLATES, fill, require_long_enough_tables
from games.plans.weeks import MOST_WEEKS, NEXT_TABLE, Week


class WeekSerializer(serializers.Serializer[Week]):
    holiday = serializers.BooleanField(default=False)
    work = serializers.DictField(
        child=serializers.CharField(max_length=30),
        default=dict,
        help_text=(
            "By group id, or `ungrouped`: `next` for each child's next table, `nothing`, a game "
            "and topic as `GAME/7`, the same with a preset as `GAME/7/big_totals` or "
            "`GAME/7/classic`, `division/7`, or over the tables that each child has met "
            "`division` or `mixed` (× and ÷). A group that is not named gets `next`."
        ),
    )

    def validate_work(self, work: dict[str, str]) -> dict[str, str]:
        if len(work) > MOST_GROUPS + 1:
            raise serializers.ValidationError(_("Choose groups of this class."))
        return work


class PlanSerializer(serializers.Serializer[Plan]):
    id = serializers.CharField(read_only=True)
    school_class = OwnClassField()
    starts_on = serializers.DateField(help_text="Any day of the first week. Its Monday is stored.")
    weeks = BoundedList(child=WeekSerializer(), max_length=MOST_WEEKS)
    template = serializers.ChoiceField(
        [NEXT_TABLE, *TEMPLATES],
        write_only=True,
        required=False,
        help_text=(
            "Fills every week that is no holiday, in the school's order of tables, and the goal "
            "unless that is given."
        ),
    )
    goal = BoundedList(
        child=number_field(GOAL_TABLES),
        required=False,
        max_length=len(GOAL_TABLES),
        help_text="The times tables to know by the end of the year.",
    )
    answers = number_field(ANSWERS_SET, default=USUAL_ANSWERS, help_text="Right answers a week.")
    medium = serializers.ChoiceField(
        Medium.values,
        required=False,
        help_text="On a screen at `home` (the default) or in `class` time, or on `paper`.",
    )

    @transaction.atomic
    def create(self, sent: dict[str, Any]) -> Plan:
        lock_school(sent["school_class"].school_id)
        if sent["school_class"].plans.current().exists():
            raise Conflict(_("This class already has a plan."))
        return self._save(Plan(school_class=sent["school_class"]), sent)

    @transaction.atomic
    def update(self, plan: Plan, sent: dict[str, Any]) -> Plan:
        refuse_changes(plan, sent, "school_class")
        lock_school(plan.school_class.school_id)
        return self._save(get_object_or_404(Plan.objects.current(), id=plan.id), sent)

    def _save(self, plan: Plan, sent: dict[str, Any]) -> Plan:
        school = plan.school_class.school
        weeks = [Week(**week) for week in sent["weeks"]] if "weeks" in sent else plan.weeks
        if template := sent.get("template"):
            require_long_enough_tables(template, school)
            weeks = fill(plan.school_class, template, weeks)
        goal = TEMPLATES[template].goal(school) if template in TEMPLATES else plan.goal
        return save_plan(
            plan.school_class,
            starts_on=sent.get("starts_on", plan.starts_on),
            weeks=weeks,
            goal=sent.get("goal", goal),
            answers=sent.get("answers", plan.answers),
            medium=sent.get("medium"),
        )


class Plans(mixins.CreateModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, Resource):
    """A class's plan for this year, from which each week's homework sets itself."""

    queryset = Plan.objects.none()
    serializer_class = PlanSerializer
    filterset_class = ByClass

    def get_queryset(self) -> QuerySet[Plan]:
        return access.plans_of_teacher(self.staff)

    def perform_destroy(self, plan: Plan) -> None:
        delete_plan(plan)
