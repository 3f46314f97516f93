"""Deals a lesson's games. Callers hold the lesson's lock, which comes before any table's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom

from django.db import transaction
from django.db.models import Count, Max, QuerySet

from accounts.models import Pupil
from games.lessons import by_group, robot, today
from games.lessons.attendance import due_a_seat, places_held
from games.lessons.bell import ring
from games.lessons.dividing import MOST_SEATS, USUAL_SEATS
from games.lessons.models import Desk, Layout, Lesson
from games.play import tables, wall_counts
from games.play.models import Setting, Table
from games.play.robots import matched
from games.rules.fields import Raw
from games.spec.drills import Purpose
from games.spec.registry import fact_round, round_options


@contextmanager
def locked(lesson_id: str) -> Iterator[Lesson]:
    lessons = Lesson.objects.select_related("school_class__school")
    with transaction.atomic():
        yield lessons.select_for_update(of=["self"], no_key=True).get(id=lesson_id)


def deal_game(
    lesson: Lesson, game: str, options: Raw, seats: int, teams: Sequence[Sequence[Pupil]]
) -> Table:
    table = tables.new_table(
        game,
        options,
        seats,
        school=lesson.school_class.school,
        lesson=lesson,
        school_class=lesson.school_class,
        setting=Setting.PROJECTOR if lesson.layout == Layout.PROJECTOR else Setting.CLASS,
        paused=lesson.paused,
    )
    if len(alone := [pupil for team in teams for pupil in team]) == 1:
        table.bot_level = matched(alone[0], game, table.options).value
    table.wall_counts = wall_counts.at_the_deal(robot.millimetres_a_push(lesson, table, teams))
    lent_aids = dict(lesson.attendances.exclude(aid="").values_list("pupil", "aid"))
    tables.deal_for(table, teams, lent_aids)
    if lesson.by_turns:
        dealt_in = [pupil for team in teams for pupil in team]
        lesson.attendances.filter(pupil__in=dealt_in).update(waiting_since=None)
    return table


def deal_table(lesson: Lesson, topic: int, teams: Sequence[Sequence[Pupil]]) -> Table:
    pupils = [pupil for team in teams for pupil in team]
    if by_group.gets_rounds(lesson, topic) and _share_a_tablet(lesson, pupils):
        table = deal_round(lesson, round_options(Purpose.PRACTICE, topic), pupils)
    else:
        table = _deal_cards(lesson, topic, teams)
    ring(lesson)
    return table


def deal_round(lesson: Lesson, options: Raw, pupils: Sequence[Pupil]) -> Table:
    return deal_game(lesson, fact_round().name, options, len(pupils), [[each] for each in pupils])


def _deal_cards(lesson: Lesson, topic: int, teams: Sequence[Sequence[Pupil]]) -> Table:
    fewest = USUAL_SEATS if lesson.bots else lesson.spec.rules.seat_counts[0]
    seats = lesson.projector_teams if lesson.layout == Layout.PROJECTOR else max(len(teams), fewest)
    options = {**lesson.options, lesson.spec.topic_name: topic}
    return deal_game(lesson, lesson.game, options, seats, _least_asked_first(lesson, teams))


def _share_a_tablet(lesson: Lesson, pupils: Sequence[Pupil]) -> bool:
    """A round is answered one child after the other, so a second tablet would only wait."""
    return lesson.attendances.filter(pupil__in=pupils).values("device").distinct().count() == 1


def _least_asked_first(
    lesson: Lesson, teams: Sequence[Sequence[Pupil]]
) -> Sequence[Sequence[Pupil]]:
    """A team's questions go round from its first member, and one game may not get all the way."""
    if all(len(team) == 1 for team in teams):
        return teams
    tries = today.tries_by_child(today.games_of(lesson), today.places_in(lesson))
    asked = Counter({pupil_id: len("".join(own.values())) for pupil_id, own in tries.items()})
    drawn = (SystemRandom().sample(team, len(team)) for team in teams)
    return [sorted(team, key=lambda pupil: asked[pupil.id]) for team in drawn]


def deal_desk(lesson: Lesson, desk: Desk) -> None:
    """The desk's next game, for those of it who are here and not at another desk's table."""
    if lesson.purpose or desk.is_playing:
        return
    teams = [] if lesson.layout == Layout.PROJECTOR else _free_teams(lesson, desk)
    if teams or lesson.layout == Layout.PROJECTOR:
        desk.table = deal_table(lesson, desk.topic, teams)
        desk.save(update_fields=["table"])


def deal_desks(lesson: Lesson, desk_ids: list[int]) -> None:
    if not lesson.ended_at:
        for desk in lesson.desks.filter(id__in=desk_ids).select_related("table"):
            deal_desk(lesson, desk)


def desks_on(lesson: Lesson, topic: int | None) -> QuerySet[Desk]:
    """Without a topic, all but those to which a child was moved for an easier one."""
    if topic is None:
        eased = lesson.attendances.filter(eased_from__isnull=False, desk__isnull=False)
        return lesson.desks.exclude(id__in=eased.values("desk"))
    return lesson.desks.filter(topic=topic)


def desk_with_room(lesson: Lesson, seats: int, topic: int | None = None) -> Desk:
    """The emptiest one, or else a new one."""
    most = MOST_SEATS if lesson.layout == Layout.TABLES else lesson.spec.rules.seat_counts[-1]
    roomy = desks_on(lesson, topic).annotate(taken=Count("attendances__team", distinct=True))
    most_taken = 0 if by_group.gets_rounds(lesson, topic) else most - seats
    if desk := roomy.filter(taken__lte=most_taken).order_by("taken", "number").first():
        return desk
    number = lesson.desks.aggregate(last=Max("number", default=0))["last"] + 1
    return lesson.desks.create(number=number, topic=lesson.topics[0] if topic is None else topic)


def _free_teams(lesson: Lesson, desk: Desk) -> list[list[Pupil]]:
    by_team: defaultdict[str, list[Pupil]] = defaultdict(list)
    due = due_a_seat(desk)
    for attendance in due.exclude(waiting_since=None) if lesson.by_turns else due:
        by_team[attendance.team].append(attendance.pupil)
    teams = list(by_team.values())[: lesson.spec.rules.seat_counts[-1]]

    # A latecomer's game against bots was only for passing the time.
    dealt_in = [pupil.id for team in teams for pupil in team]
    for table_id in {place.table_id for place in places_held(lesson.id, dealt_in)}:
        tables.stop(table_id)
    return teams
