from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from rest_framework import mixins, serializers

from games import access
from games.api.resources import (
    ByClass,
    IdField,
    NameField,
    OwnClassField,
    OwnPupilField,
    Resource,
    refuse_changes,
)
from games.api.shapes import BoundedList
from games.groups import actions
from games.groups.models import LONGEST_GROUP_NAME, Membership, TeachingGroup
from games.plans import autopilot


class OwnGroupField(IdField):
    def get_queryset(self) -> QuerySet[TeachingGroup]:
        return access.groups_of_teacher(self.staff)


class GroupSerializer(serializers.Serializer[TeachingGroup]):
    id = serializers.CharField(read_only=True)
    school_class = OwnClassField()
    name = NameField(max_length=LONGEST_GROUP_NAME)
    pupils = BoundedList(
        child=OwnPupilField(),
        default=list,
        max_length=200,
        help_text="A pupil is in one group at most, and so leaves any other.",
    )

    @transaction.atomic
    def create(self, sent: dict[str, Any]) -> TeachingGroup:
        group = actions.create_group(sent["school_class"], sent["name"], sent["pupils"])
        autopilot.set_this_week(group.school_class)
        return group

    @transaction.atomic
    def update(self, group: TeachingGroup, sent: dict[str, Any]) -> TeachingGroup:
        refuse_changes(group, sent, "school_class")
        if "name" in sent:
            actions.rename_groups(group.school_class, {group: sent["name"]})
        if "pupils" in sent:
            actions.place(group.school_class, set(group.pupils) - set(sent["pupils"]), None)
            actions.place(group.school_class, sent["pupils"], group)
            autopilot.set_this_week(group.school_class)
        return group


class Groups(mixins.CreateModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, Resource):
    """The named groups of your classes. Children never see them."""

    queryset = TeachingGroup.objects.none()
    serializer_class = GroupSerializer
    filterset_class = ByClass

    def get_queryset(self) -> QuerySet[TeachingGroup]:
        members = Prefetch("memberships", Membership.objects.select_related("enrolment__pupil"))
        return access.groups_of_teacher(self.staff).prefetch_related(members)

    def perform_destroy(self, group: TeachingGroup) -> None:
        actions.delete_group(group)
