"""What a lesson's games add up to so far: who keeps missing what."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from games.facts.fact import TABLES, TIMES, Fact
from games.lessons.models import Lesson
from games.play import wall_counts
from games.play.models import Place, Table
from games.play.wall_counts import MISSED, RECALLED
from games.spec.drills import MIXED

# By the name under which a table counts them, beside facts of other kinds such as bonds to ten.
TIMES_FACTS = {str(Fact(times, table)): Fact(times, table) for times in TIMES for table in TABLES}
MISSES_FOR_A_MARK = 2
PUT_RIGHT = RECALLED * 2  # at the end of a fact's tries, this takes its mark away
CLOSING_FACTS = 3
HARD_FOR_MOST = 7  # the table to draw on in a lesson that has none

Tries = dict[str, str]  # by fact, in the letters of `wall_counts`


@dataclass(frozen=True)
class Outcome:
    """How the class did on one fact of the closing round."""

    fact: Fact
    asked: int
    at_once: int
    in_the_end: int  # with help, or when it came back

    @property
    def percents(self) -> tuple[int, int]:
        of = self.asked or 1
        return 100 * self.at_once // of, 100 * (self.at_once + self.in_the_end) // of


def games_of(lesson: Lesson) -> list[Table]:
    """The oldest first, with no more than it takes to add them up."""
    counted = Table.objects.filter(lesson=lesson, wall_counts__isnull=False).order_by("started_at")
    return list(counted.only("started_at", "status", "wall_counts"))


def places_in(lesson: Lesson) -> list[Place]:
    return list(Place.objects.filter(table__lesson=lesson, pupil__isnull=False))


def tries_by_child(games: Iterable[Table], places: Iterable[Place]) -> dict[str, Tries]:
    """By pupil id, in the order of `games`. 7 x 8 and 8 x 7 are one, named as it was last asked."""
    at_table: defaultdict[str, list[Place]] = defaultdict(list)
    for place in places:
        at_table[place.table_id].append(place)
    found: defaultdict[str, Tries] = defaultdict(dict)
    for game in games:
        for place in at_table[game.id]:
            own = found[str(place.pupil_id)]
            for fact, tries in wall_counts.tries_at(
                game.wall_counts, place.seat, place.member
            ).items():
                own[fact] = own.pop(_turned(fact), own.get(fact, "")) + tries
    return found


def _turned(written: str) -> str:
    fact = TIMES_FACTS.get(written)
    return str(Fact(fact.table, fact.times)) if fact else written


def trouble(tries: Tries, times_up_to: int) -> list[tuple[str, int]]:
    """The facts that earn a child a mark, with their misses, the most missed first."""
    missed = [
        (fact, misses)
        for fact, each in tries.items()
        if (misses := each.count(MISSED)) >= MISSES_FOR_A_MARK
        and not each.endswith(PUT_RIGHT)
        and not ((given := TIMES_FACTS.get(fact)) and given.times > times_up_to)
    ]
    return sorted(missed, key=lambda each: (-each[1], each[0]))


def hardest_facts(lesson: Lesson) -> list[Fact]:
    """Those that most children missed. Facts that are known to be hard make up the number."""
    children, misses = Counter[Fact](), Counter[Fact]()  # either way round
    as_asked = set[Fact]()
    for tries in tries_by_child(games_of(lesson), places_in(lesson)).values():
        own = [
            fact
            for written, each in tries.items()
            if (fact := TIMES_FACTS.get(written))
            for _miss in range(each.count(MISSED))
        ]
        as_asked.update(own)
        children.update({fact.either_way for fact in own})
        misses.update(fact.either_way for fact in own)
    up_to = lesson.school_class.school.times_up_to
    tables = [HARD_FOR_MOST if topic == MIXED else topic for topic in reversed(lesson.topics)]
    in_lesson = [Fact(times, table) for table in tables for times in range(1, up_to + 1)]
    ranked = sorted(
        [*sorted(fact for fact in as_asked if fact.times <= up_to), *in_lesson],
        key=lambda fact: (-children[fact.either_way], -misses[fact.either_way], fact.ease),
    )
    distinct: dict[Fact, Fact] = {}  # 7 x 8 would give 8 x 7 away
    for fact in ranked:
        distinct.setdefault(fact.either_way, fact)
    return list(distinct.values())[:CLOSING_FACTS]


def outcomes(lesson: Lesson, in_closing: Mapping[str, Tries]) -> list[Outcome]:
    found = []
    for fact in (Fact(*each) for each in lesson.closing_facts):
        asked = [tries[str(fact)] for tries in in_closing.values() if str(fact) in tries]
        at_once = sum(each.startswith(RECALLED) for each in asked)
        at_last = sum(not each.endswith(MISSED) for each in asked)
        found.append(Outcome(fact, len(asked), at_once, at_last - at_once))
    return found
