"""What the big Play button starts: a game under way, homework, due facts, then the next table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from enum import StrEnum
from functools import partial

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Pupil
from games.assignments.models import Assignment
from games.facts.fact import TIMES_TABLES
from games.facts.knowledge import Level, Mastery
from games.facts.learner import Learner
from games.facts.what_next import Why, what_next
from games.path import ladder
from games.path.awards import Shelf
from games.path.introductions import is_new, table_to_introduce
from games.path.stops import Stop, other_stops
from games.plans.models import holidays_of
from games.plans.next_work import game_for
from games.plans.weeks import monday_of
from games.play import robots
from games.play.homework import Progress, games_under_way, places_played
from games.play.models import Place, Status, Table, aids_of
from games.play.table_state import TableState
from games.play.tables import play_bots, start_round
from games.spec.drills import MIXED, Purpose
from games.spec.registry import fact_round, round_options
from games.spec.what_next import for_child, new_table_title

CARRIED_ON_FOR = timedelta(weeks=1)  # nothing ends a game that was left, and they add up


class Kind(StrEnum):
    UNDER_WAY = "under_way"
    HOMEWORK = "homework"
    DUE_FACTS = "due_facts"
    INTRODUCTION = "introduction"
    ROUND = "round"
    LADDER = "ladder"


@dataclass(frozen=True)
class Choice:
    kind: Kind
    title: str
    sign: str  # for the card beside the button
    start: Callable[[], TableState]
    cannot_wait: bool = False  # so the child is not told that today has been enough
    detour: Stop | None = None  # where on the map it is, if not at the next table


def choose(shelf: Shelf, learner: Learner, homework: Sequence[Progress]) -> Choice:
    pupil = shelf.pupil
    if table := _to_carry_on(pupil):
        sign, start = sign_for(table.game, table.topic), partial(TableState.read, table.id)
        return Choice(Kind.UNDER_WAY, table.title, sign, start, cannot_wait=True)
    resting = on_hold(homework)
    to_do = (each.assignment for each in homework if not each.is_done and each not in resting)
    if work := next(to_do, None):
        is_urgent = bool(work.due_on and work.due_on <= learner.today + timedelta(days=1))
        if new := table_to_introduce(work, pupil, learner):
            return replace(_introduction(pupil, new), cannot_wait=is_urgent)
        start = partial(play_homework, work, pupil)
        return Choice(Kind.HOMEWORK, str(work), sign_for(work.game, work.topic), start, is_urgent)
    # One round a day, or a child with many due facts would never get to the next table.
    if (due := _due_facts(learner)) and not _has_practised_today(pupil):
        is_tricky = any(fact.is_weak for fact in due)
        title = _("Your tricky facts") if is_tricky else _("Your facts for today")
        return Choice(Kind.DUE_FACTS, title, "×", partial(start_round, pupil, Purpose.PRACTICE))

    return _on_the_next_table(shelf, learner)


def _on_the_next_table(shelf: Shelf, learner: Learner) -> Choice:
    pupil, step = shelf.pupil, what_next(learner)
    if is_new(step.table, pupil, learner):
        return _introduction(pupil, step.table)
    stop = Stop(TIMES_TABLES, step.table)
    is_for_rounds = is_learnt_in_rounds(stop, learner)
    if step.why is Why.KEEP_BY_HEART and not is_for_rounds:
        rung = ladder.rung_for(shelf, stop, learner)
        start = partial(ladder.play, pupil, stop, rung)
        return Choice(Kind.LADDER, f"{stop.title} · {rung.label}", stop.sign, start)
    title = for_child(replace(step, begins_with_introduction=False))
    if is_for_rounds and (first := _beginners_card_game(pupil, learner)):
        start = partial(_play_at, shelf, first, learner)
        return Choice(Kind.LADDER, first.title, first.sign, start, detour=first)
    # Aided cards show nothing of the facts, so only a round can move such a child on.
    is_aided = bool(learner.few) or not set(aids_of(pupil)).isdisjoint(stop.spec.working_aids)
    if is_for_rounds or (is_aided and not _has_practised_today(pupil, step.table)):
        start = partial(start_round, pupil, Purpose.PRACTICE, step.table)
        return Choice(Kind.ROUND, title, stop.sign, start)
    return Choice(Kind.LADDER, title, stop.sign, partial(_play_at, shelf, stop, learner))


def is_learnt_in_rounds(stop: Stop, learner: Learner) -> bool:
    """A child who has every table by heart goes up the ladders, as due facts come back anyway."""
    if not stop.is_table or what_next(learner).why is Why.KEEP_BY_HEART:
        return not stop.has_ladder
    return game_for(stop.topic, learner) != TIMES_TABLES


def _beginners_card_game(pupil: Pupil, learner: Learner) -> Stop | None:
    """The map's first stop, once a day and after a round, until some times table is secure."""
    if any(known.level is Level.SECURE for known in learner.record.tables.values()):
        return None
    played = set(_finished_today(pupil).values_list("game", flat=True))
    to_play = (stop for stop in other_stops()[:1] if stop.game not in played)
    return next(to_play, None) if fact_round().name in played else None


def _play_at(shelf: Shelf, stop: Stop, learner: Learner) -> TableState:
    return ladder.play(shelf.pupil, stop, ladder.rung_for(shelf, stop, learner))


def play_homework(work: Assignment, pupil: Pupil) -> TableState:
    return play_bots(work, pupil, robots.matched(pupil, work.game, work.options))


def _introduction(pupil: Pupil, table: int) -> Choice:
    start = partial(start_round, pupil, Purpose.INTRODUCTION, table)
    return Choice(Kind.INTRODUCTION, new_table_title(table), sign_for(TIMES_TABLES, table), start)


def _to_carry_on(pupil: Pupil) -> Table | None:
    """Not a game that the child only looked at before they chose another."""
    lately = timezone.now() - CARRIED_ON_FOR
    has_played = Exists(places_played().filter(pupil=pupil, table=OuterRef("id")))
    later = Place.objects.filter(
        pupil=pupil, table__lesson=None, table__started_at__gt=OuterRef("changed_at")
    )
    wanted = has_played | ~Exists(later)
    return games_under_way(pupil).filter(wanted, changed_at__gte=lately).first()


def on_hold(homework: Sequence[Progress]) -> list[Progress]:
    """Overdue work, while the class's plan has a holiday. It stays on the child's list."""
    return [
        each
        for each in homework
        if each.is_overdue and monday_of(each.today) in holidays_of(each.assignment.school_class)
    ]


def sign_for(game: str, topic: int) -> str:
    if stop := Stop.of(game, topic):
        return stop.sign
    return f"×{topic or ''}" if game == fact_round().name else str(topic)


def _due_facts(learner: Learner) -> list[Mastery]:
    """A fact that was only met in a placement waits for its table."""
    begun = (known for known in learner.record.tables.values() if known.is_begun)
    return [fact for known in begun for fact in known.facts.values() if fact.is_due(learner.today)]


def _finished_today(pupil: Pupil) -> QuerySet[Table]:
    midnight = datetime.combine(pupil.school.today(), time(), pupil.school.zone)
    finished = Table.objects.filter(places__pupil=pupil, status=Status.FINISHED)
    return finished.filter(changed_at__gte=midnight)


def _has_practised_today(pupil: Pupil, table: int = MIXED) -> bool:
    """Only a mixed round reaches the due facts of every table."""
    done = _finished_today(pupil).filter(game=fact_round().name)
    return round_options(Purpose.PRACTICE, table, ()) in done.values_list("options", flat=True)
