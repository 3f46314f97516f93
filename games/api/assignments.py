from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games import access
from games.api.groups import OwnGroupField
from games.api.resources import (
    ByClass,
    OwnClassField,
    OwnPupilField,
    Resource,
    by_game,
    refuse_changes,
)
from games.api.shapes import BoundedList, GameField, OptionsSerializer, number_field
from games.assignments import actions
from games.assignments.actions import (
    ANSWERS_SET,
    GAMES_SET,
    NORMAL_SEATS,
    Terms,
    most_games_for,
    set_open,
    set_terms,
)
from games.assignments.models import Assignment
from games.play.homework import progress_of
from games.spec.registry import seat_counts


class AssignmentSerializer(serializers.Serializer[Assignment]):
    id = serializers.CharField(read_only=True)
    title = serializers.CharField(
        source="__str__", read_only=True, help_text="As on the pages, in the teacher’s language."
    )
    school_class = OwnClassField()
    game = GameField()
    options = OptionsSerializer()
    answers = number_field(
        ANSWERS_SET,
        default=None,
        allow_null=True,
        help_text="The child's own right answers that do the work. Null to count finished games.",
    )
    games = number_field(
        GAMES_SET,
        required=False,
        help_text="By default 3. With `answers`, the most that a child who tries has to play.",
    )
    seats = number_field(seat_counts(), default=NORMAL_SEATS)
    pupils = BoundedList(
        child=OwnPupilField(),
        source="chosen_pupils",
        default=None,
        allow_null=True,
        max_length=200,
        help_text="Null for the whole class.",
    )
    group = OwnGroupField(
        default=None, allow_null=True, help_text="In place of `pupils`, which then follows it."
    )
    opens_on = serializers.DateField(default=None, allow_null=True)
    due_on = serializers.DateField(default=None, allow_null=True)
    on_paper = serializers.BooleanField(
        required=False, help_text="Then a marked sheet does it, and no child's page shows it."
    )
    is_open = serializers.BooleanField(default=True)
    planned_for = serializers.DateField(
        read_only=True, allow_null=True, help_text="The Monday of its week, if a plan set it."
    )
    created_at = serializers.DateTimeField(read_only=True)

    def to_representation(self, assignment: Assignment) -> dict[str, Any]:
        shown = super().to_representation(assignment)
        return shown | {"options": assignment.table_options.dump()}  # with every default

    def create(self, sent: dict[str, Any]) -> Assignment:
        blank = Assignment(
            school_class=sent["school_class"], game=sent["game"], options={}, games=3
        )
        return self.update(blank, sent)

    @transaction.atomic
    def update(self, assignment: Assignment, sent: dict[str, Any]) -> Assignment:
        refuse_changes(assignment, sent, "school_class", "game")
        actions.lock_and_reread(assignment)

        def wanted(name: str) -> Any:
            return sent[name] if name in sent else getattr(assignment, name)

        if sent.get("answers") and "games" not in sent:
            sent["games"] = most_games_for(sent["answers"])
        if (group := sent.get("group")) and group.school_class != assignment.school_class:
            raise serializers.ValidationError({"group": _("Choose groups of this class.")})
        if group and group != assignment.group:
            sent["chosen_pupils"] = group.pupils
        elif assignment.group and {*(wanted("chosen_pupils") or ())} != {*assignment.chosen.all()}:
            sent["group"] = None  # a program that knows no groups has chosen other pupils
        terms = Terms(
            group_id=wanted("group") and wanted("group").id,
            options=assignment.options | sent.get("options", {}),
            pupils=wanted("chosen_pupils"),
            on_paper=wanted("on_paper"),
            **{name: wanted(name) for name in ("answers", "games", "seats", "opens_on", "due_on")},
        )
        set_open(set_terms(assignment, terms), is_open=wanted("is_open"))
        return assignment


class DoneSerializer(serializers.Serializer[Any]):
    games_done = serializers.DictField(child=serializers.IntegerField(), help_text="By pupil id.")
    right_answers = serializers.DictField(
        child=serializers.IntegerField(), help_text="By pupil id. Empty where games are counted."
    )
    done = serializers.ListField(child=serializers.CharField(), help_text="Pupil ids.")
    overdue = serializers.ListField(child=serializers.CharField(), help_text="Pupil ids.")


class AssignmentFilter(ByClass):
    game = by_game()
    is_open = filters.BooleanFilter("closed_at", "isnull", label="Has not been closed.")


class Assignments(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, Resource
):
    """The games that your classes have been set. Class, game and topic cannot be changed."""

    queryset = Assignment.objects.none()
    serializer_class = AssignmentSerializer
    filterset_class = AssignmentFilter

    def get_queryset(self) -> QuerySet[Assignment]:
        return access.assignments_of_teacher(self.staff).prefetch_related("chosen")

    def perform_destroy(self, assignment: Assignment) -> None:
        actions.delete(assignment)

    @extend_schema(responses=DoneSerializer)
    @action(detail=True)
    def progress(self, request: Request, **route: str) -> Response:
        """How far each pupil has got."""
        assignment = self.get_object()
        by_pupil = progress_of(assignment.school_class, [assignment])[assignment]
        found = {pupil.id: progress for pupil, progress in by_pupil.items()}
        return Response(
            {
                "games_done": {id_: each.games for id_, each in found.items()},
                "right_answers": {
                    id_: each.right for id_, each in found.items() if assignment.answers
                },
                "done": [id_ for id_, each in found.items() if each.is_done],
                "overdue": [id_ for id_, each in found.items() if each.is_overdue],
            }
        )
