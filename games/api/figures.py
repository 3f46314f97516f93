"""The shapes of a child's figures, from each game's metrics. docs/metrics.md has the terms."""

from typing import Any

from rest_framework import serializers

from games.api.shapes import Fields, serializer_for
from games.progress.figures import PupilFigures
from games.spec.registry import GAMES


class PupilMetricsSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="pupil.id")
    given = serializers.CharField(source="pupil.given")
    family = serializers.CharField(source="pupil.family", allow_blank=True)

    def get_fields(self) -> Fields:
        fields = super().get_fields()
        for game, spec in GAMES.items():
            shape: type = spec.metrics.figures_type
            child = serializer_for(shape, tuple(spec.metrics.in_api))
            fields[game] = serializers.DictField(child=child())
        return fields

    def to_representation(self, instance: PupilFigures) -> dict[str, Any]:
        by_key = {
            game: {found.subject.key: found.figures for found in played}
            for game, played in instance.games.items()
        }
        return super().to_representation({"pupil": instance.pupil, **by_key})


class ClassMetricsSerializer(serializers.Serializer[Any]):
    pupils = PupilMetricsSerializer(many=True)
