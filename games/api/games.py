from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Pupil, SchoolClass
from games import access
from games.api.resources import Resource, by_game
from games.api.shapes import Fields, GameField, OptionsSerializer, field_for, fields_of
from games.personal_data.export import without_others
from games.play.export import record_of, records, tables_of
from games.play.models import Setting, Status, Table
from games.rules.fields import Json
from games.rules.game import AnyGame
from games.rules.records import By, Flag, outcome
from games.spec.registry import GAMES, replay


def _all_rules() -> list[type[AnyGame]]:
    return [rules for spec in GAMES.values() for rules in spec.all_rules]


class EventSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    member = serializers.IntegerField(required=False, allow_null=True)
    by = serializers.ChoiceField(list(By))
    think_ms = serializers.IntegerField(required=False, allow_null=True)
    flags = serializers.ListField(child=serializers.ChoiceField(list(Flag)), required=False)

    def get_fields(self) -> Fields:
        moves = [move for rules in _all_rules() for move in rules.move_types]
        verdicts = [verdict.value for rules in _all_rules() for verdict in rules.verdicts]
        return {
            **{k: v for move in moves for k, v in fields_of(move, required=False).items()},
            **super().get_fields(),
            "type": serializers.ChoiceField([move.type for move in moves]),
            "verdict": serializers.ChoiceField(verdicts),
        }


class PinnedOptionsSerializer(OptionsSerializer):
    """As the game was played."""

    def get_fields(self) -> Fields:
        return super().get_fields() | {"times_up_to": field_for(int | None, required=False)}


class GameSerializer(serializers.Serializer[Any]):
    """A game record, with the rules' verdicts. Pupils whom you do not teach are null."""

    format = serializers.IntegerField()
    id = serializers.CharField()
    game = GameField()
    rules_version = serializers.IntegerField()
    started = serializers.DateTimeField()
    setting = serializers.ChoiceField(Setting.values)
    status = serializers.ChoiceField(Status.values[1:])
    options = PinnedOptionsSerializer()
    seats = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField(allow_null=True))
    )
    events = EventSerializer(many=True)
    scores = field_for(list[int])
    stars = field_for(list[int], required=False)
    winners = field_for(list[int])

    def get_fields(self) -> Fields:
        shuffled = (each for rules in _all_rules() for each in rules.shuffled_types.items())
        return super().get_fields() | {k: field_for(kind, required=False) for k, kind in shuffled}


class GameFilter(filters.FilterSet):  # type: ignore[misc]
    school_class = filters.CharFilter(method="of_class", label="Of this class’s present pupils.")
    pupil = filters.CharFilter(method="of_pupil", label="Of this pupil.")
    assignment = filters.CharFilter()
    lesson = filters.CharFilter()
    game = by_game()
    setting = filters.ChoiceFilter(choices=Setting.choices)
    status = filters.ChoiceFilter(choices=Status.choices[1:])
    started_after = filters.IsoDateTimeFilter("started_at", "gte")
    started_before = filters.IsoDateTimeFilter("started_at", "lt")

    # Both go through the teacher's own rows, so that another's id tells nothing.

    def of_class(self, tables: QuerySet[Table], name: str, value: str) -> QuerySet[Table]:
        own = SchoolClass.objects.taught_by(self.request.user).filter(id=value).first()
        return tables & tables_of(own) if own else tables.none()

    def of_pupil(self, tables: QuerySet[Table], name: str, value: str) -> QuerySet[Table]:
        own = Pupil.objects.taught_by(self.request.user).filter(id=value)
        return tables.filter(places__pupil__in=own)


@extend_schema(responses=GameSerializer)
class Games(Resource):
    """Your pupils' games with every move, oldest first."""

    queryset = Table.objects.none()
    serializer_class = GameSerializer
    filterset_class = GameFilter

    def get_queryset(self) -> QuerySet[Table]:
        return access.tables_of_teacher(self.staff).order_by("started_at", "id")

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset()).only("id"))
        found = records(Table.objects.filter(id__in=[table.id for table in page or ()]))
        own = self._own_pupil_ids()
        return self.get_paginated_response([_judged(record, own) for record in found])

    def retrieve(self, request: Request, *args: Any, **route: Any) -> Response:
        return Response(_judged(record_of(self.get_object()), self._own_pupil_ids()))

    def _own_pupil_ids(self) -> set[str]:
        return set(Pupil.objects.taught_by(self.staff).values_list("id", flat=True))


def _judged(record: Json, pupil_ids: set[str]) -> Json:
    result = outcome(replay(record))
    if record["status"] != Status.FINISHED:  # the last answers may be still to come
        result["winners"] = []
    events = [
        {**event, "verdict": verdict}
        for event, verdict in zip(record["events"], result["verdicts"], strict=True)
    ]
    standing: Json = {key: result[key] for key in ("scores", "stars", "winners") if key in result}
    return without_others({**record, "events": events, **standing}, pupil_ids)
