from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games import access
from games.api.resources import (
    OwnClassField,
    OwnPupilField,
    Resource,
    by_class,
    by_game,
    refuse_changes,
)
from games.api.shapes import (
    BoundedList,
    GameField,
    OptionsSerializer,
    number_field,
)
from games.assignments.actions import GAMES_SET, NORMAL_SEATS, Terms, set_open, set_terms
from games.assignments.models import Assignment
from games.play.homework import games_done
from games.spec.registry import seat_counts


class AssignmentSerializer(serializers.Serializer[Assignment]):
    id = serializers.CharField(read_only=True)
    school_class = OwnClassField()
    game = GameField()
    options = OptionsSerializer()
    games = number_field(GAMES_SET, default=3)
    seats = number_field(seat_counts(), default=NORMAL_SEATS)
    pupils = BoundedList(
        child=OwnPupilField(),
        source="chosen_pupils",
        default=None,
        allow_null=True,
        max_length=200,
        help_text="Null for the whole class.",
    )
    opens_on = serializers.DateField(default=None, allow_null=True)
    due_on = serializers.DateField(default=None, allow_null=True)
    is_open = serializers.BooleanField(default=True)
    created_at = serializers.DateTimeField(read_only=True)

    def to_representation(self, assignment: Assignment) -> dict[str, Any]:
        shown = super().to_representation(assignment)
        return shown | {"options": assignment.table_options.dump()}  # with every default

    def create(self, sent: dict[str, Any]) -> Assignment:
        blank = Assignment(school_class=sent["school_class"], game=sent["game"], options={})
        return self.update(blank, sent)

    @transaction.atomic
    def update(self, assignment: Assignment, sent: dict[str, Any]) -> Assignment:
        refuse_changes(assignment, sent, "school_class", "game")

        def wanted(name: str) -> Any:
            return sent[name] if name in sent else getattr(assignment, name)

        terms = Terms(
            options=assignment.options | sent.get("options", {}),
            pupils=wanted("chosen_pupils"),
            **{name: wanted(name) for name in ("games", "seats", "opens_on", "due_on")},
        )
        set_open(set_terms(assignment, terms), is_open=wanted("is_open"))
        return assignment


class DoneSerializer(serializers.Serializer[Any]):
    games_done = serializers.DictField(child=serializers.IntegerField(), help_text="By pupil id.")


class AssignmentFilter(filters.FilterSet):  # type: ignore[misc]
    school_class = by_class()
    game = by_game()
    is_open = filters.BooleanFilter("closed_at", "isnull", label="Has not been closed.")


class Assignments(mixins.CreateModelMixin, mixins.UpdateModelMixin, Resource):
    """The games that your classes have been set. Class, game and topic cannot be changed."""

    queryset = Assignment.objects.none()
    serializer_class = AssignmentSerializer
    filterset_class = AssignmentFilter

    def get_queryset(self) -> QuerySet[Assignment]:
        return access.assignments_of_teacher(self.staff).prefetch_related("chosen")

    @extend_schema(responses=DoneSerializer)
    @action(detail=True)
    def progress(self, request: Request, **route: str) -> Response:
        """How many games each pupil has finished."""
        assignment = self.get_object()
        chosen, done = assignment.chosen_pupils, games_done([assignment])
        pupils = [p for p in assignment.school_class.pupils if chosen is None or p in chosen]
        return Response({"games_done": {p.id: done[assignment.id, p.id] for p in pupils}})
