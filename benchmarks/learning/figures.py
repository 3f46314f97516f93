"""Each function gives one Markdown table, a row at a time."""

from collections.abc import Callable, Collection, Iterator
from contextlib import nullcontext
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

from benchmarks.learning.pupils import MEMORIES, NEVER_LEARNS, LearningChild, Memory, lacking
from benchmarks.learning.table import SEATS, Child, Game
from games.catalogue.multiples.simulated import MultiplesPupil
from games.catalogue.multiples.star_questions import Chooser
from games.catalogue.multiples.star_sheet import STARS_ON_OFFER
from games.facts.knowledge import FactState
from games.rules.bots import BotLevel

Rows = Iterator[tuple[object, ...]]

TEACHING_SECONDS = 8
GAMES_A_DAY = 2
MOST_DAYS = 30


def heart(size: int) -> Rows:
    """The share of questions that earn a star."""
    yield (
        "Table",
        "Facts lacking",
        "Never learns, games 1 and 2",
        "3 to 6",
        "Learns, games 1 and 2",
        "3 to 6",
    )
    for multiple, count in ((7, 0), (7, 2), (7, 4), (3, 4)):
        shares = []
        for memory in (NEVER_LEARNS, MEMORIES[1]):
            rng = Random(f"heart {multiple} {count} {memory.name}")
            stars = [0] * 6
            for _ in range(size // SEATS):
                children = [
                    LearningChild(lacking(count, rng), multiple, memory=memory)
                    for _ in range(SEATS)
                ]
                for number in range(6):
                    game = Game(children, rng, day=number // GAMES_A_DAY)
                    game.analyse()
                    stars[number] += sum(game.loaded.game.stars)
                    for child in children if number % GAMES_A_DAY else ():
                        child.sleep(rng)
            shares += [fmean(part) / (size * STARS_ON_OFFER) for part in (stars[:2], stars[2:])]
        yield multiple, count, *(f"{share:.0%}" for share in shares)


def naming(size: int) -> Rows:
    """Children who do not learn, over their first three games."""
    yield "Table", "Facts lacking", "Named after one game", "Two", "Three", "Others so named"
    for multiple, count in ((7, 0), (7, 1), (7, 2), (7, 4), (7, 5), (3, 4), (4, 4), (8, 4)):
        rng = Random(f"naming {multiple} {count}")
        children = [Child(lacking(count, rng), multiple) for _ in range(size)]
        named, wrongly = [], []
        for day in range(3):
            for first in range(0, size, SEATS):
                game = Game(children[first : first + SEATS], rng, day=day)
                game.analyse()
            named.append(fmean(len(_missing(c) & c.mind.lacks) for c in children))
            wrongly.append(fmean(len(_missing(c) - c.mind.lacks) for c in children))
        shares = (f"{found / count:.0%}" if count else "" for found in named)
        yield multiple, count, *shares, f"{wrongly[1]:.2f}"


def _missing(child: Child) -> set[int]:
    facts = child.knowledge.facts if child.knowledge else {}
    return {times for times, fact in facts.items() if fact.state is FactState.MISSING}


def pace(size: int) -> Rows:
    yield "Game on 7s", "Against", "Minutes", "Decisions a minute", "Only watching"
    for stars in (False, True):
        for against, count in (
            ("Robots", 1),
            ("A classmate and robots", 2),
            ("Three classmates", 4),
        ):
            rng = Random(f"pace {stars} {count}")
            games = [
                Game([Child(lacking(2, rng)) for _ in range(count)], rng, stars=stars)
                for _ in range(size)
            ]
            seconds = fmean(game.seconds for game in games)
            sittings = [sitting for game in games for sitting in game.sittings]
            yield (
                "With stars" if stars else "Classic",
                against,
                f"{seconds / 60:.1f}",
                f"{60 * fmean(each.decisions for each in sittings) / seconds:.1f}",
                f"{1 - fmean(each.busy for each in sittings) / seconds:.0%}",
            )


def wins(size: int) -> Rows:
    minds: dict[str, Callable[[Random], MultiplesPupil]] = {
        "Flawless": lambda rng: MultiplesPupil(1),
        "Lacks four facts": lambda rng: lacking(4, rng),
        "Taps blindly": lambda rng: MultiplesPupil(0),
    }
    yield "Child on 7s", "Classic, against Steady", "Stars, against Wobbly", "Steady", "Clever"
    tables = [(False, BotLevel.STEADY), *((True, level) for level in BotLevel)]
    for name, mind in minds.items():
        shares = []
        for stars, level in tables:
            rng = Random(f"wins {name} {stars} {level}")
            games = (
                Game([Child(mind(rng))], rng, stars=stars, level=level) for _ in range(2 * size)
            )
            shares.append(fmean(g.loaded.game.winners == (g.sittings[0].seat,) for g in games))
        yield name, *(f"{share:.0%}" for share in shares)


def learning(size: int) -> Rows:
    yield "Assumed learner", "Chosen questions", "Random questions", "Time saved"
    for memory in MEMORIES:
        chosen, random = (_minutes_to_know(memory, size // 2, is_chosen=c) for c in (True, False))
        yield memory.name, _mean(chosen), _mean(random), f"{1 - fmean(chosen) / fmean(random):.0%}"


def _mean(minutes: list[float]) -> str:
    return f"{fmean(minutes):.0f} ± {1.96 * stdev(minutes) / len(minutes) ** 0.5:.0f}"


def _minutes_to_know(memory: Memory, size: int, *, is_chosen: bool) -> list[float]:
    """Until a child who lacked four facts on 7s wakes up knowing them all, or MOST_DAYS."""
    rng, found = Random(f"learning {memory.name} {is_chosen}"), []
    with nullcontext() if is_chosen else patch.object(Chooser, "next_fact", _any_fact):
        for _ in range(size):
            child, seconds = LearningChild(lacking(4, rng), memory=memory), 0.0
            for day in range(MOST_DAYS):
                for _ in range(GAMES_A_DAY):
                    game = Game([child], rng, day=day)
                    seconds += game.seconds
                    if is_chosen:
                        game.analyse()
                child.sleep(rng)
                if not child.mind.lacks:
                    break
            found.append((seconds + TEACHING_SECONDS * child.misses) / 60)
    return found


def _any_fact(chooser: Chooser, rng: Random, among: Collection[int] = (), **_: object) -> int:
    return rng.choice(list(among or chooser.facts))


TABLES = {table.__name__: table for table in (naming, heart, pace, wins, learning)}
