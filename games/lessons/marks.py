"""The children who keep missing a fact, for the teacher's eyes only."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.lessons import helping, today
from games.lessons.models import Attendance, Lesson
from games.lessons.today import Tries

MOST_FACTS_NAMED = 3


@dataclass(frozen=True)
class Mark:
    pupil_id: str
    name: str
    avatar: str
    facts: list[tuple[str, int]]  # each with its misses
    topic: int | None  # of their next game
    friends: list[str]  # on the same tablet, who would move to an easier table with them
    has_aid: bool
    is_eased: bool
    may_get_aid: bool
    may_be_eased: bool

    @property
    def is_open(self) -> bool:
        return bool(self.facts) and not self.has_aid

    @property
    def misses(self) -> int:
        return sum(misses for _fact, misses in self.facts)


def marks_of(
    lesson: Lesson,
    signed_in: Mapping[str, Attendance],
    names: Mapping[str, str],
    avatars: Mapping[str, str],
    tries: Mapping[str, Tries],
) -> Iterator[Mark]:
    """In the order of `names`. A child who was helped keeps a mark, so that it can be undone."""
    for row in filter(None, map(signed_in.get, names)):
        topic, is_eased = row.desk.topic if row.desk else None, bool(row.eased_from_id)
        facts = today.trouble(tries.get(row.pupil_id, {}), lesson.school_class.school.times_up_to)
        if is_eased and not lesson.closing_at:  # the table that was too hard is dealt with
            facts = [each for each in facts if _table_of(each[0]) == topic]
        if facts or row.aid or is_eased:
            sharing = (each.pupil_id for each in signed_in.values() if each.device == row.device)
            yield Mark(
                row.pupil_id,
                names[row.pupil_id],
                avatars[row.pupil_id],
                facts[:MOST_FACTS_NAMED],
                topic,
                friends=[names[each] for each in sharing if each != row.pupil_id],
                has_aid=bool(row.aid),
                is_eased=is_eased,
                may_get_aid=bool(helping.aid_for(lesson)) and not row.aid,
                may_be_eased=bool(topic and helping.easier_topics(lesson, topic)),
            )


def _table_of(written: str) -> int | None:
    fact = today.TIMES_FACTS.get(written)
    return fact.table if fact else None
