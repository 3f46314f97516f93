from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from accounts.audience import Audience
from accounts.models import SchoolClass, Staff
from games.api.serializers import ClassMetricsSerializer, ClassSerializer, ScopeSerializer
from games.progress.figures import figures_of
from games.progress.scope import Scope


class ClassViewSet(ReadOnlyModelViewSet):  # type: ignore[type-arg]
    """The classes that you teach."""

    audience = Audience.STAFF
    queryset = SchoolClass.objects.none()  # tells the schema generator the model
    serializer_class = ClassSerializer
    lookup_url_kwarg = "class_id"
    lookup_value_converter = "id"

    def get_queryset(self) -> QuerySet[SchoolClass]:
        return SchoolClass.objects.taught_by(cast(Staff, self.request.user))

    @extend_schema(parameters=[ScopeSerializer], responses=ClassMetricsSerializer)
    @action(detail=True)
    def metrics(self, request: Request, **route: Any) -> Response:
        """The dashboard's figures, for every pupil in the class."""
        school_class, wanted = self.get_object(), ScopeSerializer(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        children = figures_of(school_class.pupils, Scope.read(wanted.validated_data))
        return Response(ClassMetricsSerializer({"pupils": children}).data)
