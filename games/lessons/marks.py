"""The children who keep missing a fact, for the teacher's eyes only."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.lessons import helping, today
from games.lessons.models import Lesson
from games.lessons.register import Entry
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
    entries: Mapping[str, Entry],
    names: Mapping[str, str],
    tries: Mapping[str, Tries],
) -> Iterator[Mark]:
    """In the order of `names`. A child who was helped keeps a mark, so that it can be undone."""
    for pupil_id, name in names.items():
        entry = entries[pupil_id]
        facts = today.trouble(tries.get(pupil_id, {}), entry.times_up_to)
        if entry.is_eased and not lesson.closing_at:  # the table that was too hard is dealt with
            facts = [each for each in facts if _table_of(each[0]) == entry.topic]
        if entry.is_signed_in and (facts or entry.aid or entry.is_eased):
            sharing = (
                e.id for e in entries.values() if e.device == entry.device and e.is_signed_in
            )
            yield Mark(
                pupil_id,
                name,
                entry.avatar,
                facts[:MOST_FACTS_NAMED],
                entry.topic,
                friends=[names[each] for each in sharing if each != pupil_id],
                has_aid=bool(entry.aid),
                is_eased=bool(entry.is_eased),
                may_get_aid=bool(helping.aid_for(lesson)) and not entry.aid,
                may_be_eased=bool(entry.topic and helping.easier_topics(lesson, entry.topic)),
            )


def _table_of(written: str) -> int | None:
    fact = today.times_fact(written)
    return fact.table if fact else None
