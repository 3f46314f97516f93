"""Groups follow their children into the next school year, and back if that is undone."""

from collections.abc import Collection

from django.utils import timezone

from accounts.models import ClassChange, SchoolClass
from accounts.names import fold
from games.groups.actions import MOST_GROUPS, create_group, place
from games.groups.models import TeachingGroup


def move_up(change: ClassChange, classes: Collection[SchoolClass]) -> None:
    """The groups of `classes` end, and start again wherever their children have gone."""
    ending = list(TeachingGroup.objects.current().filter(school_class__in=classes))
    TeachingGroup.objects.filter(id__in=[each.id for each in ending]).update(
        ended_at=timezone.now(), ended_by=change
    )
    for old in ending:
        steps = change.pupil_changes.filter(ended__membership__group=old)
        arrived = [
            step.started
            for step in steps.select_related("started__school_class__school", "started__pupil")
            if step.started
        ]
        for school_class in {each.school_class for each in arrived}:
            pupils = [each.pupil for each in arrived if each.school_class == school_class]
            place(school_class, pupils, _successor(old, school_class, change))


def _successor(
    old: TeachingGroup, school_class: SchoolClass, change: ClassChange
) -> TeachingGroup | None:
    there = {fold(each.name): each for each in school_class.teaching_groups.current()}
    if fold(old.name) in there or len(there) >= MOST_GROUPS:
        return there.get(fold(old.name))
    group = create_group(school_class, old.name)
    group.made_by = change
    group.save(update_fields=["made_by"])
    return group


def move_back(change: ClassChange, rejoined: Collection[SchoolClass], going: list[int]) -> None:
    """`going` holds the ids of the enrolments that are about to be undone."""
    for group in TeachingGroup.objects.filter(made_by=change):
        if not group.memberships.exclude(enrolment__in=going).exists():
            group.delete()
    ended = TeachingGroup.objects.filter(ended_by=change, school_class__in=rejoined)
    ended.update(ended_at=None, ended_by=None)
