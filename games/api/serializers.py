"""The API's shapes. The terms are those of docs/metrics.md."""

from __future__ import annotations

from typing import Any

from rest_framework import serializers

from accounts.models import SchoolClass
from games.progress.figures import MultipleFigures
from games.progress.metrics.skill import Level


class ClassSerializer(serializers.ModelSerializer[SchoolClass]):
    class Meta:
        model = SchoolClass
        fields = ["id", "name"]


class SkillSerializer(serializers.Serializer[Any]):
    mean = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class HesitationSerializer(serializers.Serializer[Any]):
    safe_ms = serializers.FloatField(allow_null=True)
    non_safe_ms = serializers.FloatField(allow_null=True)
    safe_moves = serializers.IntegerField()
    non_safe_moves = serializers.IntegerField()
    ratio = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)


class MultipleFiguresSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    choices = serializers.IntegerField()
    error_rate = serializers.FloatField(allow_null=True)
    chance_rate = serializers.FloatField(allow_null=True)
    skill = SkillSerializer(allow_null=True)
    level = serializers.ChoiceField([level.value for level in Level])
    checks = serializers.IntegerField()
    checks_right = serializers.IntegerField()
    hesitation = HesitationSerializer()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # Declared here because serializers have an `errors` attribute of their own.
        return {**super().get_fields(), "errors": serializers.IntegerField()}

    def to_representation(self, instance: MultipleFigures) -> dict[str, Any]:
        return super().to_representation(instance.figures)


class PupilMetricsSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="pupil.id")
    given = serializers.CharField(source="pupil.given")
    family = serializers.CharField(source="pupil.family", allow_blank=True)
    multiples = serializers.DictField(child=MultipleFiguresSerializer())


class ClassMetricsSerializer(serializers.Serializer[Any]):
    pupils = PupilMetricsSerializer(many=True)
