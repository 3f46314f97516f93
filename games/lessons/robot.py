"""The class against the big robot, whom every star, set and right answer pushes back.

What a push is worth is settled for each game as it is dealt, from who plays it and how long the
lesson is to last. So the robot never gains ground when a child comes or goes, and a metre takes
about as much effort in one lesson as in the next.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Max

from accounts.models import Pupil
from games.lessons import today
from games.lessons.attendance import present
from games.lessons.models import Lesson
from games.play import wall_counts
from games.play.models import Status, Table

FINISH = 100  # metres to the pond, after which the next robot comes
USUAL_FINISHES = 2  # in a lesson, so that a class at half the usual pace still has one

# A usual class, breaks included.
CARD_SECONDS, BOT_SECONDS = 6.5, 2
PASSED_CARD_SECONDS = 11  # on a tablet that has to be handed over first
TABLET_SECONDS = 16  # for a card and its question, or a question and its teaching
PLAYING_BY_TURNS = 0.8  # the share of the time that does not go on signing in


class Pushed(NamedTuple):
    pushes: int
    metres: int
    playing: int  # games that may still add to them


class Scene(NamedTuple):
    pushed: Pushed
    record: int  # 0 if the class has none
    finish: int = FINISH


def scene_of(lesson: Lesson) -> Scene | None:
    """As the projector's page opens. A lesson that ended with nothing to show gets no finale."""
    if not lesson.has_robot or (lesson.ended_at and not lesson.metres):
        return None
    return Scene(pushed(today.games_of(lesson)), _record_before(lesson))


def pushed(games: Iterable[Table]) -> Pushed:
    counted = [(game.wall_counts, game.status) for game in games]
    return Pushed(
        pushes=sum(wall_counts.good_moves(counts) for counts, _status in counted),
        metres=sum(wall_counts.millimetres(counts) for counts, _status in counted) // 1000,
        playing=sum(status == Status.PLAYING for _counts, status in counted),
    )


def millimetres_a_push(lesson: Lesson, table: Table, teams: Sequence[Sequence[Pupil]]) -> int:
    """At the usual pace, a table then does its children's share of the room's distance."""
    if not lesson.has_robot:
        return 0
    device_of = dict(present(lesson).values_list("pupil", "device"))
    children = {pupil.id for team in teams for pupil in team}
    share = len(children) / len(children | set(device_of))
    by_tablet = Counter(device_of.get(team[0].id, team[0].id) for team in teams).values()
    cards = sum(CARD_SECONDS if seats == 1 else seats * PASSED_CARD_SECONDS for seats in by_tablet)
    seconds_a_round = max(
        cards + (table.seats - len(teams)) * BOT_SECONDS,
        max(by_tablet) * TABLET_SECONDS,
    )
    seconds = 60 * lesson.minutes * (PLAYING_BY_TURNS if lesson.by_turns else 1)
    pushes = seconds / seconds_a_round * len(teams) * table.spec.pushes_a_turn(table.options)
    return round(1000 * FINISH * USUAL_FINISHES * share / pushes)


def _record_before(lesson: Lesson) -> int:
    """The class's own, in lessons of this game and length."""
    alike = lesson.school_class.lessons.filter(
        game=lesson.game, minutes=lesson.minutes, opened_at__lt=lesson.opened_at
    )
    return int(alike.aggregate(best=Max("metres", default=0))["best"])
