"""What analysis costs, in CPU time of this process, on a database in memory."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import cache
from random import Random
from time import process_time

from django.db import connection
from django.utils import timezone

from accounts.classes.actions import create_class
from accounts.classes.rosters.roster import Entry
from accounts.models import Pupil, Staff
from accounts.staff import invitations
from benchmarks.learning.levels import Rows
from benchmarks.learning.table import SEATS
from games.assignments.actions import Terms, assign
from games.demo.simulation import simulate, store
from games.play.export import records
from games.play.models import Setting, Table
from games.play.tables import table_for
from games.progress import analysis
from games.progress.from_records import analyse
from games.rules.bots import BotLevel
from games.spec.demo import Aptitude
from games.spec.registry import replay

PASTS = (0, 10, 30, 100, 300)
MEASURED_GAMES = 10
GAMES_A_WEEK, GAMES_A_TABLE = 6, 12


@cache
def _teacher() -> Staff:
    connection.settings_dict["TEST"]["MIGRATE"] = False
    connection.creation.create_test_db(verbosity=0, serialize=False)
    return invitations.create_school(
        school="School", time_zone="UTC", name="Teacher", email="t@school.example", password="pw"
    )


class Foursome:
    """Four children who play 7s together."""

    def __init__(self, name: str, *, stars: bool) -> None:
        self.rng = Random(name)
        school_class = create_class(_teacher(), name, [Entry(f"P{n}", name) for n in range(SEATS)])
        self.pupils: Sequence[Pupil] = list(school_class.pupils)
        self.aptitudes = {pupil.id: Aptitude(self.rng.random()) for pupil in self.pupils}
        terms = Terms(options={"multiple": 7, "stars": stars}, games=1)
        self.work = assign(school_class, "multiples", terms)

    def play(self, days_ago: Iterator[float]) -> None:
        starts = (timezone.now() - timedelta(days=days) for days in days_ago)
        tables = ((table_for(self.work, Setting.CLASS, BotLevel.STEADY), at) for at in starts)
        store([simulate(table, self.pupils, self.aptitudes, at, self.rng) for table, at in tables])

    def play_past(self, games: int) -> None:
        self.play(7 * back / GAMES_A_WEEK for back in range(games, 0, -1))


def _seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


def _catch_up() -> None:
    list(analysis.catch_up())


def speed(size: int) -> Rows:
    yield "Games of four children, a second", "`analyse`", "Rebuilding stored figures"
    for name, stars in (("Classic", False), ("With stars", True)):
        foursomes = [Foursome(f"{name} {n}", stars=stars) for n in range(size // GAMES_A_TABLE)]
        for foursome in foursomes:
            foursome.play_past(GAMES_A_TABLE)
        tables = Table.objects.filter(assignment__in=[each.work for each in foursomes])
        lines = list(map(json.dumps, records(tables)))
        from_file = _seconds(lambda: analyse(replay(json.loads(line)) for line in lines))  # noqa: B023
        yield name, *(f"{len(lines) / each:.0f}" for each in (from_file, _seconds(_catch_up)))


def past(size: int) -> Rows:
    yield "The worker's milliseconds for one more game, after so many", *PASTS
    costs = []
    for games in PASTS:
        foursome, spent = Foursome(f"After {games}", stars=True), 0.0
        foursome.play_past(games)
        _catch_up()
        for _ in range(MEASURED_GAMES):
            foursome.play(iter([0]))
            spent += _seconds(_catch_up)
        costs.append(f"{1000 * spent / MEASURED_GAMES:.0f}")
    yield "Four children on one table, with stars", *costs
