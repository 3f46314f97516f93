"""Is the game fair, brisk and worth planning, and does it teach? Each function gives one table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.learning.levels import Rows, naming_of
from benchmarks.learning.pupils import at_real_pace, some
from benchmarks.learning.table import SEATS, Child, Game, do_round, play
from games.catalogue.multiples.matching import robots_for
from games.catalogue.multiples.simulated import Habit, MultiplesPupil
from games.play.robots import GAMES_LOOKED_AT
from games.rules.bots import BotLevel

TABLES = range(3, 13)
GAMES_IN_A_ROW = 8  # of one child against the robots that she is given

Kind = Callable[[Random, int], MultiplesPupil]  # on a table


def _kind(lacking: int = 0, **more: Any) -> Kind:
    return lambda rng, table: at_real_pace(rng, lacks=some(lacking, rng, table), **more)


PLANS, AVOIDS, BLIND = _kind(habit=Habit.PLANS), _kind(), _kind(care=0)
USES_HELP = _kind(4, asks_for_help=1)


def _games(
    kind: Kind, table: int, size: int, level: BotLevel = BotLevel.STEADY, children: int = 1
) -> Iterator[Game]:
    rng = Random(f"{table} {level} {children}")
    for _ in range(size):
        yield Game([Child(kind(rng, table), multiple=table) for _ in range(children)], rng, level)


def fairness(size: int) -> Rows:
    """Four like children."""
    yield "Table", "One winner", "A seat's share of those", "Questions a child", "Only watching"
    by_table = {table: list(_games(AVOIDS, table, size, children=SEATS)) for table in TABLES}
    for table, games in (*by_table.items(), ("All", [*chain(*by_table.values())])):
        alone = [won[0] for game in games if len(won := game.loaded.game.winners) == 1]
        shares = [alone.count(seat) / len(alone) for seat in range(SEATS)]
        sittings = [sitting for game in games for sitting in game.sittings]
        yield (
            table,
            f"{len(alone) / len(games):.0%}",
            f"{min(shares):.0%} to {max(shares):.0%}",
            f"{fmean(each.questions for each in sittings):.1f}",
            f"{1 - fmean(s.busy for s in sittings) / fmean(g.seconds for g in games):.0%}",
        )


def planning(size: int) -> Rows:
    yield "Table, against Clever", "Plans her jumps", "Only avoids busts"
    for table in range(6, 10):
        games = (_games(kind, table, size, BotLevel.SHARP) for kind in (PLANS, AVOIDS))
        yield table, *(f"{fmean(game.is_won for game in each):.0%}" for each in games)


def _matched(kind: Kind, table: int, size: int) -> list[Game]:
    """Each child does a round, and then plays a game a day."""
    rng, games = Random(f"matched {table}"), []
    for _ in range(max(size // GAMES_IN_A_ROW, 1)):
        child = Child(kind(rng, table), multiple=table)
        recent: list[tuple[BotLevel, bool]] = []
        do_round(child, rng, times_table=table)
        for _ in range(GAMES_IN_A_ROW):
            level = robots_for(child.known, table, recent[-GAMES_LOOKED_AT:])
            games.append(game := Game([child], rng, level))
            game.analyse()
            recent.append((level, game.is_won))
            child.day += 1
    return games


def matched(size: int) -> Rows:
    """Wins against the robots that Play gives."""
    kinds = {"Plans": PLANS, "Avoids busts": AVOIDS, "Lacks four facts, uses help": USES_HELP}
    yield "Table", *kinds, "Taps blindly", "Minutes, with help"
    for table in TABLES:
        played = [_matched(kind, table, size) for kind in (*kinds.values(), BLIND)]
        shares = (f"{fmean(game.is_won for game in games):.0%}" for games in played)
        yield table, *shares, f"{fmean(game.seconds for game in played[2]) / 60:.1f}"


def after_two_games_and_a_round(kind: Kind, table: int, size: int) -> Sequence[Child]:
    rng = Random(f"naming {table}")
    children = [Child(kind(rng, table), multiple=table) for _ in range(size)]
    play(children, 2, rng)
    for child in children:
        do_round(child, rng, times_table=table)
    return children


def naming(size: int) -> Rows:
    """Of children who do not learn."""
    yield "Facts lacking", "Named after two games and a round", "Others so named, a child"
    kinds = {"1": _kind(1), "2": _kind(2), "4": _kind(4), "4, and uses help": USES_HELP}
    for name, kind in kinds.items():
        children = [
            child
            for table in TABLES
            for child in after_two_games_and_a_round(kind, table, max(size // len(TABLES), SEATS))
        ]
        named, wrongly = naming_of(children)
        yield name, f"{named:.0%}", f"{wrongly:.2f}"
