"""How far pupils have got with what they were set. docs/teachers/homework.md gives the rule."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import Pupil, SchoolClass
from games.assignments.models import Assignment
from games.assignments.sheets import Sheet
from games.play.models import UNFINISHED, Event, Place, Status, Table
from games.rules.records import By
from games.spec.registry import GAMES

# Blind tapping gets about one answer in ten right.
FEWEST_RIGHT, BEYOND_LUCK = 3, 1 / 3
FEWEST_IF_FLAWLESS = 2  # some games ask no more
HARD_FROM = 1 / 3  # of the answers were wrong
THOUGHT_MS = 2000
OWN_SHARE = 0.75  # of a seat's moves, so that a minute without Wi-Fi does not spoil a game


@dataclass(frozen=True)
class Progress:
    """One child's, with one assignment."""

    assignment: Assignment
    today: date
    right: int = 0  # their own right answers
    games: int = 0  # finished games that count
    sheet: Sheet | None = None  # once it is marked, it does the work however much was right
    answers: int = 0  # in the games that count
    wrong: int = 0  # of those

    @property
    def goal(self) -> int:
        """In right answers, or in games where the assignment counts those."""
        return self.assignment.answers or self.assignment.games

    @property
    def done(self) -> int:
        """Of `goal`."""
        return min(self.right if self.assignment.answers else self.games, self.goal)

    @property
    def share(self) -> float:
        """From 0 to 1, for a child's bar. Honest effort moves it too."""
        if self.sheet and self.sheet.done_on:
            return 1
        return min(max(self.done / self.goal, self.games / self.assignment.games), 1)

    @property
    def is_done(self) -> bool:
        return self.share == 1

    @property
    def found_it_hard(self) -> bool:
        """Short of right answers after the most games, and not just for lack of questions."""
        fell_short = self.games >= self.assignment.games and self.done < self.goal
        return fell_short and self.wrong > HARD_FROM * self.answers

    @property
    def is_overdue(self) -> bool:
        """Never on paper, where the sheet may be lying on the teacher's desk."""
        is_late = not self.is_done and self.assignment.is_past_due(self.today)
        return is_late and not self.assignment.on_paper


def homework_of(pupil: Pupil, *, with_paper: bool = False) -> list[Progress]:
    """A child's open work: first what is still to do, the soonest due first."""
    set_for = Assignment.objects.open().set_for(pupil, with_paper=with_paper).filter(game__in=GAMES)
    assignments, today = list(set_for.select_related("school_class")), pupil.school.today()
    counts = _Counts(assignments, pupil)
    found = _without_superseded([counts.progress(each, pupil, today) for each in assignments])
    return sorted(found, key=lambda each: (each.is_done, each.assignment.due_on or date.max))


def _without_superseded(own: list[Progress]) -> list[Progress]:
    """A child who missed a week of sevens comes back to one lot of sevens, not two."""
    current = [each.assignment for each in own if not each.assignment.is_past_due(each.today)]

    def is_superseded(old: Assignment) -> bool:
        is_missed = old.planned_for is not None and old not in current
        return is_missed and any(new.covers(old.game, old.options) for new in current)

    return [each for each in own if not is_superseded(each.assignment)]


def progress_of(
    school_class: SchoolClass, assignments: Sequence[Assignment]
) -> dict[Assignment, dict[Pupil, Progress]]:
    """For those who were set each and are still in the class."""
    pupils, today = list(school_class.pupils), school_class.school.today()
    through = Assignment.chosen.through.objects.filter(assignment__in=assignments)
    chosen, counts = set(through.values_list("assignment", "pupil")), _Counts(assignments)
    return {
        assignment: {
            pupil: counts.progress(assignment, pupil, today)
            for pupil in pupils
            if assignment.whole_class or (assignment.id, pupil.id) in chosen
        }
        for assignment in assignments
    }


def work_set(school_class: SchoolClass) -> dict[str, list[Progress]]:
    """By pupil id, the work that each child has today, on a screen or on paper, done or not."""
    shown = school_class.assignments.open().begun(school_class.school.today())
    found = defaultdict(list)
    for by_pupil in progress_of(school_class, list(shown.filter(game__in=GAMES))).values():
        for pupil, progress in by_pupil.items():
            found[pupil.id].append(progress)
    for own in found.values():
        own[:] = _without_superseded(own)
    return found


def games_under_way(pupil: Pupil) -> QuerySet[Table]:
    """Outside lessons, the latest first. Their assignment may be closed or deleted by now."""
    own = Table.objects.filter(places__pupil=pupil, status=Status.PLAYING, lesson=None)
    return own.filter(game__in=GAMES).order_by("-changed_at")


def withdraw(assignment: Assignment, pupil_ids: Collection[str]) -> set[str]:
    """Takes work back from those who have not begun it and have no sheet, and returns them."""
    begun = Place.objects.filter(table__assignment=assignment).values_list("pupil", flat=True)
    idle = set(pupil_ids).difference(begun, assignment.sheets.values_list("pupil", flat=True))
    Assignment.chosen.through.objects.filter(assignment=assignment, pupil__in=idle).delete()
    return idle


def places_played() -> QuerySet[Place]:
    """Places on a seat that made a move of its own, and not only through a bot."""
    moves = Event.objects.filter(table=OuterRef("table"), seat=OuterRef("seat"))
    return Place.objects.filter(Exists(moves.exclude(by=By.BOT)))


def games_done(
    assignments: Iterable[Assignment], pupil: Pupil | None = None
) -> Counter[tuple[str, str]]:
    """By assignment id and pupil id. A game left wholly to a stand-in is not done."""
    places = places_played().filter(
        table__assignment__in=assignments,
        table__status=Status.FINISHED,
    )
    if pupil is not None:
        places = places.filter(pupil=pupil)
    counted = places.order_by().values_list("table__assignment", "pupil").annotate(Count("id"))
    return Counter({(assignment, child): games for assignment, child, games in counted})


@dataclass
class _Effort:
    """What one child did in one game."""

    is_finished: bool
    seat_moves: int = 0
    own_moves: int = 0
    answers: int = 0
    right: int = 0
    slow_moves: int = 0
    slow_answers: int = 0

    @property
    def beats_luck(self) -> bool:
        is_flawless = self.right == self.answers >= FEWEST_IF_FLAWLESS
        return is_flawless or self.right >= max(FEWEST_RIGHT, BEYOND_LUCK * self.answers)

    @property
    def took_time(self) -> bool:
        """Over half of the answers, or of the cards in a game that happened to ask nothing."""
        if self.answers:
            return 2 * self.slow_answers >= self.answers
        return 2 * self.slow_moves >= self.own_moves

    @property
    def is_honest(self) -> bool:
        """Only the time that they take tells a child who knows nothing yet from one who taps."""
        stayed = self.is_finished and self.own_moves >= max(OWN_SHARE * self.seat_moves, 1)
        return stayed and (self.beats_luck or self.took_time)


class _Counts:
    """Right answers, games and sheets, by assignment id and pupil id, in four queries at most."""

    def __init__(self, assignments: Sequence[Assignment], pupil: Pupil | None = None) -> None:
        self.games = games_done([each for each in assignments if not each.answers], pupil)
        self.right: Counter[tuple[str, str]] = Counter()
        self.answers: Counter[tuple[str, str]] = Counter()
        self.wrong: Counter[tuple[str, str]] = Counter()
        for key, effort in _efforts([each for each in assignments if each.answers], pupil):
            self.right[key] += effort.right if effort.beats_luck else 0
            if effort.is_honest:
                self.games[key] += 1
                self.answers[key] += effort.answers
                self.wrong[key] += effort.answers - effort.right
        sheets = Sheet.objects.filter(assignment__in=assignments).defer("words")
        # Two merged records may both have had one. A marked one then comes last, and stays.
        sheets = sheets.order_by(F("done_on").asc(nulls_first=True))
        self.sheets = {
            (each.assignment_id, each.pupil_id): each
            for each in (sheets.filter(pupil=pupil) if pupil else sheets)
        }

    def progress(self, assignment: Assignment, pupil: Pupil, today: date) -> Progress:
        key = assignment.id, pupil.id
        return Progress(
            assignment,
            today,
            self.right[key],
            self.games[key],
            self.sheets.get(key),
            self.answers[key],
            self.wrong[key],
        )


def _efforts(
    assignments: Sequence[Assignment], pupil: Pupil | None
) -> Iterator[tuple[tuple[str, str], _Effort]]:
    """Only games that are over, since luck is judged on a whole game."""
    places = Place.objects.filter(table__assignment__in=assignments, pupil__isnull=False)
    places = places.exclude(table__status__in=UNFINISHED).order_by()
    if pupil is not None:
        places = places.filter(pupil=pupil)
    moves = defaultdict(list)
    for table, seat, *counted in (
        Event.objects.filter(table__in=places.values("table"))
        .filter(Exists(Place.objects.filter(table=OuterRef("table"), seat=OuterRef("seat"))))
        .order_by()
        .values_list("table", "seat", "member", "by", "verdict")
        .annotate(count=Count("id"), slow=Count("id", filter=Q(think_ms__gte=THOUGHT_MS)))
    ):
        moves[table, seat].append(counted)

    rules = {each.id: each.spec.rules for each in assignments}
    for assignment, child, table, status, seat, own_member in places.values_list(
        "table__assignment", "pupil", "table", "table__status", "seat", "member"
    ):
        effort = _Effort(is_finished=status == Status.FINISHED)
        for member, by, verdict, count, slow in moves[table, seat]:
            effort.seat_moves += count
            if by != By.SOLO or (member or 0) != own_member:
                continue
            effort.own_moves += count
            effort.slow_moves += slow
            is_right = verdict in rules[assignment].right_verdicts
            if is_right or verdict in rules[assignment].wrong_verdicts:
                effort.answers += count
                effort.right += count * is_right
                effort.slow_answers += slow
        yield (assignment, child), effort
