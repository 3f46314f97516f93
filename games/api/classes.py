from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.classes.actions import create_class, rename_class
from accounts.models import LONGEST_CLASS_NAME, SchoolClass
from games.api.figures import ClassMetricsSerializer
from games.api.resources import NameField, Resource, ScopeSerializer
from games.progress.figures import figures_of


class ClassSerializer(serializers.ModelSerializer[SchoolClass]):
    name = NameField(max_length=LONGEST_CLASS_NAME)

    class Meta:
        model = SchoolClass
        fields = ["id", "name"]

    def create(self, data: dict[str, Any]) -> SchoolClass:
        return create_class(self.context["request"].user, data["name"], [])

    def update(self, school_class: SchoolClass, data: dict[str, Any]) -> SchoolClass:
        if "name" in data:
            rename_class(school_class, data["name"])
        return school_class


class Classes(mixins.CreateModelMixin, mixins.UpdateModelMixin, Resource):
    """The classes that you teach."""

    queryset = SchoolClass.objects.none()  # tells the schema generator the model
    serializer_class = ClassSerializer

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return SchoolClass.objects.taught_by(self.staff)

    @extend_schema(parameters=[ScopeSerializer], responses=ClassMetricsSerializer)
    @action(detail=True)
    def metrics(self, request: Request, **route: str) -> Response:
        """The dashboard's figures, for every pupil in the class."""
        children = figures_of(self.get_object().pupils, self.scope)
        return Response(ClassMetricsSerializer({"pupils": children}).data)
