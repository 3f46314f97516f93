"""What the API's resources have in common."""

import re
from collections.abc import Mapping
from typing import Any, cast

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils.translation import gettext
from django_filters.rest_framework import CharFilter, ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.viewsets import GenericViewSet

from accounts.access.audience import Audience
from accounts.ids import IdConverter
from accounts.models import Pupil, SchoolClass, Staff
from accounts.names import tidy_if_short
from games.api.base import AlwaysJson
from games.progress.scope import EARLIEST, LATEST, Period, Scope, Where
from games.spec.registry import GAMES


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

    def get_fields(self) -> dict[str, Any]:
        about = "With both `from` and `to`, the days that count, in place of `period`."
        limits = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]
        return super().get_fields() | {
            name: serializers.DateField(required=False, help_text=about, validators=limits)
            for name in ("from", "to")
        }

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if ("from" in data) != ("to" in data):
            raise serializers.ValidationError(gettext("Give both a first and a last day."))
        if "from" in data:
            del data["period"]
        return data


class NameField(serializers.CharField):
    max_length: int

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if isinstance(data, str):
            data = tidy_if_short(data, self.max_length)
        return super().run_validation(data)


@extend_schema_field({"type": "string", "pattern": f"^{IdConverter.regex}$"})
class IdField(serializers.PrimaryKeyRelatedField):  # type: ignore[type-arg]
    """Takes the id of a row that the teacher may see, and no other."""

    def __init__(self, **options: Any) -> None:
        super().__init__(pk_field=serializers.CharField(), **options)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str) and not re.fullmatch(IdConverter.regex, data.strip()):
            self.fail("does_not_exist", pk_value=data)  # a database may not even take it
        return super().to_internal_value(data)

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


class ByClass(FilterSet):  # type: ignore[misc]
    school_class = by_class()


def by_game() -> ChoiceFilter:
    return ChoiceFilter(choices=lambda: [(name, name) for name in GAMES])


def refuse_changes(instance: object, data: Mapping[str, Any], *fixed: str) -> None:
    for name in fixed:
        if instance is not None and name in data and data[name] != getattr(instance, name):
            raise serializers.ValidationError({name: gettext("This cannot be changed.")})
