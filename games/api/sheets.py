from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Enrolment
from games import access
from games.api.resources import Resource
from games.assignments.sheets import Sheet


class SheetQuestionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="With a blank.")
    answer = serializers.IntegerField()
    is_printed = serializers.BooleanField(
        help_text="The sheet gives the answer away, so it counts only if it is wrong."
    )
    is_right = serializers.BooleanField(allow_null=True, help_text="Null until it is marked.")


class SheetSerializer(serializers.Serializer[Sheet]):
    id = serializers.CharField()
    code = serializers.CharField(help_text="As printed on it.")
    pupil = serializers.CharField(source="pupil_id")
    assignment = serializers.CharField(
        source="assignment_id", allow_null=True, help_text="The work that it does, if any."
    )
    week = serializers.DateField(help_text="Its Monday.")
    game = serializers.CharField()
    topic = serializers.IntegerField(help_text="0 for mixed times tables.")
    language = serializers.CharField()
    done_on = serializers.DateField(allow_null=True, help_text="Null until it is marked.")
    questions = serializers.SerializerMethodField(help_text="In the order of the page.")

    @extend_schema_field(SheetQuestionSerializer(many=True))
    def get_questions(self, sheet: Sheet) -> Any:
        return SheetQuestionSerializer(sheet.with_marks(), many=True).data


class SheetFilter(filters.FilterSet):  # type: ignore[misc]
    school_class = filters.CharFilter(method="of_class", label="Of this class's pupils only.")
    pupil = filters.CharFilter("pupil")
    assignment = filters.CharFilter("assignment")
    week = filters.DateFilter("week", label="Its Monday.")
    is_marked = filters.BooleanFilter("done_on", "isnull", exclude=True, label="Is marked.")

    def of_class(self, sheets: QuerySet[Sheet], name: str, class_id: str) -> QuerySet[Sheet]:
        enrolled = Enrolment.objects.filter(school_class=class_id, ended_on=None)
        return sheets.filter(pupil__in=enrolled.values("pupil"))


class Sheets(Resource):
    """Your pupils' work on paper. It is printed and marked on the pages."""

    queryset = Sheet.objects.none()
    serializer_class = SheetSerializer
    filterset_class = SheetFilter

    def get_queryset(self) -> QuerySet[Sheet]:
        return access.sheets_of_teacher(self.staff).defer("words")
