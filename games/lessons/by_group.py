"""A lesson for the class's teaching groups: each sits together, and plays a topic of its own."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from accounts.models import Pupil, SchoolClass
from games.facts.fact import TIMES_TABLES
from games.facts.what_next import what_next
from games.groups.models import division_of
from games.lessons.models import Lesson
from games.plans.next_work import ALL_LUCK_AT_CARDS
from games.plans.weeks import UNGROUPED, Week, monday_of, topic_cells
from games.play.learners import learners
from games.spec.game import GameSpec


class Slot(NamedTuple):
    """Those with the same slot sit together. The easiest sorts first."""

    topic_rank: int
    group_rank: int
    topic: int


def placing(lesson: Lesson) -> Callable[[Iterable[str]], Slot]:
    """Gives a tablet's slot from its pupils' ids. Children of two groups play the easier topic.

    Topics that the teacher chose herself are shared out over the groups, in their order.
    """
    members = _members(lesson.school_class)
    slots: dict[str, Slot] = {}
    named = [key for key in members if key != UNGROUPED]
    for rank, (key, pupils) in enumerate(members.items()):
        share = rank * len(lesson.topics) // len(named) if key in named else 0
        topic = lesson.group_topics.get(key, lesson.topics[share])
        slot = Slot(lesson.topics.index(topic), rank, topic)
        slots |= {pupil.id: slot for pupil in pupils}
    first = Slot(0, 0, lesson.topics[0])  # for a child who has left the class this very moment
    return lambda pupil_ids: min((slots[id_] for id_ in pupil_ids if id_ in slots), default=first)


def gets_rounds(lesson: Lesson, topic: int | None) -> bool:
    """Unless the teacher chose them herself, the 2s are fact rounds, with a desk to each tablet."""
    return bool(lesson.group_topics) and lesson.game == TIMES_TABLES and topic == ALL_LUCK_AT_CARDS


def planned_topics(school_class: SchoolClass, spec: GameSpec) -> dict[str, int]:
    """By group: what this week of the plan names for that game, or else its next times table."""
    plan, monday = school_class.plans.current().first(), monday_of(school_class.school.today())
    week, cells, topics = plan and plan.by_monday.get(monday), topic_cells(), {}
    for key, pupils in (_members(school_class) or {UNGROUPED: []}).items():
        game, topic = cells.get((week or Week()).work_for(key), ("", 0))
        topics[key] = topic if game == spec.name else _usual_topic(school_class, spec, pupils)
    return topics


def _usual_topic(school_class: SchoolClass, spec: GameSpec, pupils: Sequence[Pupil]) -> int:
    if spec.name != TIMES_TABLES:
        return int(spec.topic.default or spec.topic.allowed[0])
    order = list(school_class.school.table_order)
    known = learners(school_class.school, [pupil.id for pupil in pupils]).values()
    return int(order[median_low([order.index(what_next(each).table) for each in known] or [0])])


def _members(school_class: SchoolClass) -> dict[str, list[Pupil]]:
    """By group id, without empty groups."""
    division = division_of(school_class)
    found = {group.id: pupils for group, pupils in division.groups.items()}
    found[UNGROUPED] = division.ungrouped
    return {key: pupils for key, pupils in found.items() if pupils}
