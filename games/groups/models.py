from dataclasses import dataclass
from typing import Self

from django.db import models

from accounts.ids import RandomIdModel
from accounts.models import ClassChange, Enrolment, Pupil, SchoolClass

LONGEST_GROUP_NAME = 40


class TeachingGroupQuerySet(models.QuerySet["TeachingGroup"]):
    def current(self) -> Self:
        return self.filter(ended_at=None)


class TeachingGroup(RandomIdModel):
    """Not a lesson's `Group`, which is one table's worth of children for an hour."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="teaching_groups")
    name = models.CharField(max_length=LONGEST_GROUP_NAME)
    position = models.PositiveSmallIntegerField()  # proposed groups start with the least advanced
    ended_at = models.DateTimeField(null=True)  # with its class's year
    # The year's end that made or ended it, for as long as that can be undone.
    made_by = models.ForeignKey(ClassChange, models.SET_NULL, null=True, related_name="+")
    ended_by = models.ForeignKey(ClassChange, models.SET_NULL, null=True, related_name="+")

    objects = TeachingGroupQuerySet.as_manager()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def pupils(self) -> list[Pupil]:
        enrolments = (membership.enrolment for membership in self.memberships.all())
        present = (each.pupil for each in enrolments if each.ended_on is None)
        return sorted(present, key=lambda pupil: (pupil.sort_key, pupil.id))


class Membership(models.Model):
    """It hangs on the enrolment, so it lapses when a child leaves and is back if that is undone."""

    enrolment = models.OneToOneField(
        Enrolment, models.CASCADE, primary_key=True, related_name="membership"
    )
    group = models.ForeignKey(TeachingGroup, models.CASCADE, related_name="memberships")


@dataclass(frozen=True)
class Division:
    """A whole class by its teaching groups."""

    groups: dict[TeachingGroup, list[Pupil]]
    ungrouped: list[Pupil]


def division_of(school_class: SchoolClass) -> Division:
    groups = list(school_class.teaching_groups.current())
    current = Membership.objects.filter(group__in=groups, enrolment__ended_on=None)
    group_ids = dict(current.values_list("enrolment__pupil", "group"))
    pupils = list(school_class.pupils)
    return Division(
        {group: [p for p in pupils if group_ids.get(p.id) == group.id] for group in groups},
        [pupil for pupil in pupils if pupil.id not in group_ids],
    )
