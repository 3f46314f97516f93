"""The shapes of a child's figures. The terms are those of docs/metrics.md."""

from __future__ import annotations

from typing import Any

from rest_framework import serializers

from games.progress.figures import MultipleFigures, TopicFigures
from games.progress.metrics.skill import Level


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
    checks_skipped = serializers.IntegerField()
    rushing = serializers.BooleanField()
    hesitation = HesitationSerializer()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # Declared here because serializers have an `errors` attribute of their own.
        return {**super().get_fields(), "errors": serializers.IntegerField()}

    def to_representation(self, instance: MultipleFigures) -> dict[str, Any]:
        return super().to_representation(instance.figures)


class TensFiguresSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    lays = serializers.IntegerField()
    wrong_sums = serializers.IntegerField()
    wrong_sum_rate = serializers.FloatField(allow_null=True)
    sets_held = serializers.IntegerField()
    missed = serializers.IntegerField()
    missed_rate = serializers.FloatField(allow_null=True)

    def to_representation(self, instance: TopicFigures) -> dict[str, Any]:
        return super().to_representation(instance.figures)


class PupilMetricsSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="pupil.id")
    given = serializers.CharField(source="pupil.given")
    family = serializers.CharField(source="pupil.family", allow_blank=True)
    multiples = serializers.DictField(child=MultipleFiguresSerializer())
    tens = serializers.DictField(child=TensFiguresSerializer())


class ClassMetricsSerializer(serializers.Serializer[Any]):
    pupils = PupilMetricsSerializer(many=True)
