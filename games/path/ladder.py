"""The robots to beat at each stop. Winning on one rung opens the next."""

from datetime import date, datetime, time
from typing import NamedTuple

from accounts.models import Pupil
from games.facts.knowledge import Level
from games.facts.learner import Learner
from games.path.awards import Shelf, rung_name
from games.path.stops import Stop
from games.play import robots, tables
from games.play.homework import games_under_way, places_played
from games.play.models import Setting, Status, Table
from games.play.table_state import TableState
from games.rules.fields import Raw
from games.spec.path import Rung
from games.spec.registry import GAMES


class Step(NamedTuple):
    rung: Rung
    is_beaten: bool
    is_open: bool
    is_suggested: bool


def steps(shelf: Shelf, stop: Stop, learner: Learner) -> list[Step]:
    """A stop without a ladder still shows the rungs that were once won there."""
    reached, suggested = _reached(shelf, stop, learner), rung_for(shelf, stop, learner)
    up_to_suggested = stop.path.ladder[: stop.path.ladder.index(suggested) + 1]
    easier = [rung for rung in up_to_suggested if not rung.is_challenge]
    found = [
        Step(
            rung,
            shelf.has_beaten(stop, rung),
            is_open=rung in (*reached, *easier, suggested),
            is_suggested=rung == suggested,
        )
        for rung in stop.path.ladder
    ]
    return [step for step in found if stop.has_ladder or step.is_beaten]


def _reached(shelf: Shelf, stop: Stop, learner: Learner) -> list[Rung]:
    """Up to the one above the highest that is won, or all for a child who has it by heart."""
    known, ladder = learner.knows(stop.game, stop.topic), stop.path.ladder
    won = [number for number, rung in enumerate(ladder, start=1) if shelf.has_beaten(stop, rung)]
    rungs = ladder if known.by_heart else ladder[: max(won, default=0) + 1]
    return [rung for rung in rungs if rung.is_for(known)]


def rung_for(shelf: Shelf, stop: Stop, learner: Learner) -> Rung:
    """The challenges in turn for a child who is secure, and else the robots that match them."""
    is_secure = learner.knows(stop.game, stop.topic).level is Level.SECURE and not learner.few
    challenges = [rung for rung in _reached(shelf, stop, learner) if rung.is_challenge]
    if is_secure and challenges:
        if (last := _last_rung(shelf.pupil, stop.game)) in challenges:
            return challenges[(challenges.index(last) + 1) % len(challenges)]
        return min(challenges, key=lambda rung: shelf.has_beaten(stop, rung))
    plain = [rung for rung in stop.path.ladder if not rung.options]
    level = robots.matched(shelf.pupil, stop.game, _options(stop, plain[0]))
    return next((rung for rung in plain if rung.robots == level), plain[-1])


def _last_rung(pupil: Pupil, game: str) -> Rung | None:
    """At any stop, since a child who has finished goes from table to table."""
    own = Table.objects.filter(places__pupil=pupil, game=game, assignment=None, lesson=None)
    last = own.filter(status=Status.FINISHED).order_by("changed_at").last()
    place = place_of(last) if last else None
    return place[1] if place else None


def under_way(pupil: Pupil, stop: Stop) -> dict[str, str]:
    """The ids of the games that wait for the child, by their rungs' names."""
    return {
        place[1].name: table.id
        for table in games_under_way(pupil).filter(game=stop.game)
        if (place := place_of(table)) and place[0] == stop
    }


def play(pupil: Pupil, stop: Stop, rung: Rung) -> TableState:
    if table_id := under_way(pupil, stop).get(rung.name):  # whichever robots match by now
        return TableState.read(table_id)
    level = rung.robots or robots.matched(pupil, stop.game, _options(stop, rung))
    return tables.practise(
        pupil, stop.game, stop.topic, level, seats=rung.seats, options=rung.options
    )


def _options(stop: Stop, rung: Rung) -> Raw:
    return tables.practice_options(stop.game, stop.topic, rung.seats, rung.options)


def place_of(table: Table) -> tuple[Stop, Rung] | None:
    """None unless it is free practice on the very terms of a rung, by today's rules."""
    stop = Stop.of(table.game, table.topic)
    if stop is None or table.assignment_id or table.lesson_id or table.setting != Setting.HOME:
        return None
    for rung in stop.path.ladder if table.rules is stop.spec.rules else ():
        has_its_robots = rung.robots in (None, table.bot_level) and table.seats == rung.seats
        if has_its_robots and table.options == _options(stop, rung):
            return stop, rung
    return None


def notice_wins(shelf: Shelf, since: date) -> None:
    played_alone = places_played().filter(
        pupil=shelf.pupil,
        table__status=Status.FINISHED,
        table__assignment=None,
        table__lesson=None,
        table__game__in=[name for name, spec in GAMES.items() if spec.on_the_path],
        table__changed_at__gte=datetime.combine(since, time(), shelf.pupil.school.zone),
    )
    for place in played_alone.select_related("table").order_by("id"):
        found = place_of(place.table)
        if found and not shelf.has_beaten(*found) and robots.has_won(place):
            shelf.add([rung_name(*found)])
