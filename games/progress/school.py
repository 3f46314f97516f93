"""A school's classes by times tables, for its coordinators. It counts, and names no child."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from accounts.models import Enrolment, School, SchoolClass
from games.facts.knowledge import Level
from games.plans.models import goals_of
from games.progress.models import PupilTopic
from games.progress.standing import WEEK
from games.spec.registry import times_table_game

FEWEST_PUPILS = 3  # the totals of a smaller class would tell of one child
CLASS = "pupil__enrolments__school_class"


@dataclass(frozen=True)
class ClassTotals:
    school_class: SchoolClass
    size: int
    goal: Sequence[int]  # the tables to know by the year's end; empty if none was set
    secure: dict[int, int]  # children, for each table that any of them has played
    secure_a_month_ago: int  # over all tables
    played_this_week: int

    @property
    def is_too_small(self) -> bool:
        return not self.size or (self.size < FEWEST_PUPILS and not self.school_class.is_shared)

    @property
    def goal_reached(self) -> float | None:
        """The share of all children's goal tables that are secure."""
        whole = self.size * len(self.goal)
        return sum(self.secure.get(table, 0) for table in self.goal) / whole if whole else None

    @property
    def growth(self) -> float:
        """In secure tables a child, over the last 30 days."""
        return (sum(self.secure.values()) - self.secure_a_month_ago) / max(self.size, 1)


def totals_of(school: School) -> list[ClassTotals]:
    classes = list(school.classes.unarchived().prefetch_related("teachers"))
    enrolled = Enrolment.objects.filter(school_class__in=classes, ended_on=None).order_by()
    sizes = dict(enrolled.values_list("school_class").annotate(Count("id")))
    topics = _topics_of(classes)
    recent = topics.filter(last_played_on__gt=school.today() - WEEK)
    played = dict(recent.values_list(CLASS).annotate(Count("pupil", distinct=True)))

    secure: defaultdict[str, dict[int, int]] = defaultdict(dict)
    before: defaultdict[str, int] = defaultdict(int)
    for class_id, table, now, then in (
        _tables(topics)
        .values_list(CLASS, "topic")
        .annotate(
            now=Count("id", filter=Q(level=Level.SECURE)),
            then=Count("id", filter=Q(level_a_month_ago=Level.SECURE)),
        )
    ):
        secure[class_id][table] = now
        before[class_id] += then
    goals = goals_of(classes)
    return [
        ClassTotals(
            each,
            sizes.get(each.id, 0),
            goals.get(each.id, ()),
            secure[each.id],
            before[each.id],
            played.get(each.id, 0),
        )
        for each in classes
    ]


def levels_in(school_class: SchoolClass) -> dict[tuple[str, int], Level]:
    """By pupil id and table."""
    rows = _tables(_topics_of([school_class])).values_list("pupil", "topic", "level")
    return {(pupil, table): Level(level) for pupil, table, level in rows}


def _topics_of(classes: Sequence[SchoolClass]) -> QuerySet[PupilTopic]:
    current = {f"{CLASS}__in": classes, "pupil__enrolments__ended_on": None}
    return PupilTopic.objects.filter(**current).order_by()


def _tables(topics: QuerySet[PupilTopic]) -> QuerySet[PupilTopic]:
    return topics.filter(game=times_table_game().name, variant="").exclude(level="")
