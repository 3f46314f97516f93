"""What the API's resources have in common."""

from collections.abc import Mapping
from typing import Any, cast

from django.db.models import QuerySet
from django.utils.translation import gettext
from django_filters import CharFilter
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.viewsets import GenericViewSet

from accounts.access.audience import Audience
from accounts.ids import IdConverter
from accounts.models import Pupil, SchoolClass, Staff
from accounts.names import tidy
from games.api.base import AlwaysJson
from games.play.refusals import explain
from games.progress.scope import Period, Scope, Where
from games.rules import GAMES, multiples, tens
from games.rules.errors import RuleError
from games.rules.fields import Json, Raw


class Resource(mixins.ListModelMixin, mixins.RetrieveModelMixin, GenericViewSet):  # type: ignore[type-arg]
    audience = Audience.STAFF
    http_method_names = ["get", "head", "post", "patch", "delete"]
    content_negotiation_class = AlwaysJson
    lookup_field = "id"
    lookup_value_converter = "id"

    @property
    def staff(self) -> Staff:
        return cast(Staff, self.request.user)

    @property
    def scope(self) -> Scope:
        wanted = ScopeSerializer(data=self.request.query_params)
        wanted.is_valid(raise_exception=True)
        return Scope.read(wanted.validated_data)


class ScopeSerializer(serializers.Serializer[Any]):
    period = serializers.ChoiceField(Period.values, default=Period.ALL.value)
    setting = serializers.ChoiceField(Where.values, default=Where.ALL.value)


class NameField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(tidy(data) if isinstance(data, str) else data)


@extend_schema_field({"type": "string", "pattern": f"^{IdConverter.regex}$"})
class IdField(serializers.PrimaryKeyRelatedField):  # type: ignore[type-arg]
    """Takes the id of a row that the teacher may see, and no other."""

    def __init__(self, **options: Any) -> None:
        super().__init__(pk_field=serializers.CharField(), **options)

    @property
    def staff(self) -> Staff:
        return cast(Staff, self.context["request"].user)


class OwnClassField(IdField):
    def get_queryset(self) -> QuerySet[SchoolClass]:
        return SchoolClass.objects.taught_by(self.staff)


class OwnPupilField(IdField):
    def get_queryset(self) -> QuerySet[Pupil]:
        return Pupil.objects.taught_by(self.staff)


def by_class(lookup: str = "school_class") -> CharFilter:
    return CharFilter(lookup, label="Of this class only.")


def number_field(allowed: range, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=allowed[0], max_value=allowed[-1], **options)


class VariantsSerializer(serializers.Serializer[Any]):
    """The first three are for Multiples, the others for Tens."""

    wrap = serializers.BooleanField(required=False)
    show_total = serializers.BooleanField(required=False)
    checks = serializers.BooleanField(required=False)
    decks = number_field(tens.DECKS, required=False)
    deals = number_field(tens.DEALS, required=False)


class OptionsSerializer(VariantsSerializer):
    """Multiples needs `multiple`. All else has a default."""

    multiple = number_field(multiples.MULTIPLES, required=False)
    hand_size = number_field(tens.HAND_SIZES, required=False)


def checked_options(game: str, options: Raw, seats: int) -> Json:
    try:
        return GAMES[game].read_options(options, seats)
    except RuleError as error:
        raise serializers.ValidationError({"options": explain(error)}) from None


def refuse_changes(instance: object, data: Mapping[str, Any], *fixed: str) -> None:
    for name in fixed:
        if instance is not None and name in data and data[name] != getattr(instance, name):
            raise serializers.ValidationError({name: gettext("This cannot be changed.")})
