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
from games.api.resources import (
    OptionsSerializer,
    OwnClassField,
    OwnPupilField,
    Resource,
    by_class,
    checked_options,
    number_field,
    refuse_changes,
)
from games.assignments.actions import GAMES_SET, NORMAL_SEATS, set_open, set_terms
from games.assignments.models import Assignment
from games.play.homework import games_done
from games.rules import GAMES
from games.rules.multiples import Multiples


class AssignmentSerializer(serializers.Serializer[Assignment]):
    id = serializers.CharField(read_only=True)
    school_class = OwnClassField()
    game = serializers.ChoiceField(list(GAMES))
    options = OptionsSerializer()
    games = number_field(GAMES_SET, default=3)
    seats = number_field(Multiples.seat_counts, default=NORMAL_SEATS)
    pupils = serializers.ListField(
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

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        edited = self.instance
        refuse_changes(edited, sent, "school_class", "game")
        names = [str(field.source) for field in self._writable_fields]
        data = {name: getattr(edited, name) for name in names if edited} | sent
        options = (edited.options if edited else {}) | data["options"]
        data["options"] = checked_options(data["game"], options, data["seats"])
        if edited and data["options"][GAMES[edited.game].topic_option] != edited.topic:
            raise serializers.ValidationError({"options": _("This cannot be changed.")})
        chosen = sent.get("chosen_pupils")
        if chosen is not None and not (chosen and set(chosen) <= set(data["school_class"].pupils)):
            raise serializers.ValidationError({"pupils": _("Choose pupils of this class.")})
        if data["opens_on"] and data["due_on"] and data["due_on"] < data["opens_on"]:
            too_soon = _("That is before the day on which it opens.")
            raise serializers.ValidationError({"due_on": too_soon})
        return data

    def create(self, data: dict[str, Any]) -> Assignment:
        return self.update(Assignment(school_class=data["school_class"], game=data["game"]), data)

    @transaction.atomic
    def update(self, assignment: Assignment, data: dict[str, Any]) -> Assignment:
        terms = {name: data[name] for name in ("options", "games", "seats", "opens_on", "due_on")}
        set_terms(assignment, pupils=data["chosen_pupils"], **terms)
        if data["is_open"] != assignment.is_open:
            set_open(assignment, is_open=data["is_open"])
        return assignment


class DoneSerializer(serializers.Serializer[Any]):
    games_done = serializers.DictField(child=serializers.IntegerField(), help_text="By pupil id.")


class AssignmentFilter(filters.FilterSet):  # type: ignore[misc]
    school_class = by_class()
    game = filters.ChoiceFilter(choices=[(name, name) for name in GAMES])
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
