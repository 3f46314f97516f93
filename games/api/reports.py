from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games import access
from games.api.errors import Conflict
from games.api.resources import ByClass, OwnClassField, Resource, ScopeSerializer
from games.progress.scope import Scope
from games.reports import files, handouts
from games.reports.models import ClassFile


class ReportSerializer(serializers.Serializer[ClassFile]):
    id = serializers.CharField(read_only=True)
    school_class = OwnClassField()
    kind = serializers.ChoiceField(list(files.KINDS))
    scope = ScopeSerializer(default=dict)
    status = serializers.ChoiceField(["working", "ready", "failed"], read_only=True)
    percent = serializers.IntegerField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)

    def create(self, data: dict[str, Any]) -> ClassFile:
        if not data["school_class"].pupils.exists():
            raise Conflict(_("This class has no pupils yet."))
        staff, scope = self.context["request"].user, Scope.read(data["scope"])
        return files.order(data["school_class"], staff, data["kind"], scope)


class Reports(mixins.CreateModelMixin, Resource):
    """A whole class's reports or moves. They are made in the background and kept for a day."""

    queryset = ClassFile.objects.none()
    serializer_class = ReportSerializer
    filterset_class = ByClass

    def get_queryset(self) -> QuerySet[ClassFile]:
        return access.files_of_teacher(self.staff).defer("content").order_by("-created_at", "id")

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True)
    def file(self, request: Request, **route: str) -> HttpResponse:
        """Once `status` is `ready`."""
        job = self.get_object()
        if job.status != "ready":
            raise Conflict(_("That file is not ready."))
        return handouts.class_file(job, self.staff)
