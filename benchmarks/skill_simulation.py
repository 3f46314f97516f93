"""Do the metrics find the skill that simulated pupils were given? Prints a Markdown table.

Run it with `.venv/bin/python benchmarks/skill_simulation.py`. It is seeded, and needs no database.
"""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

import numpy as np

from games.catalogue.multiples.evidence import Evidence, observe
from games.catalogue.multiples.metrics import summarise
from games.catalogue.multiples.options import MultiplesOptions
from games.catalogue.multiples.rules import Multiples
from games.catalogue.multiples.simulated import Habit, MultiplesPupil
from games.rules.fields import Json
from games.rules.records import FORMAT
from games.spec.metrics import Played
from games.spec.registry import replay

PUPILS = 400
SEATS = 4
MULTIPLES = (3, 7, 9)
GAMES = 10
STARTED = datetime(2026, 1, 5, tzinfo=UTC)

# A child's skill in one game, from their skill at game three, the game's index, and chance.
Course = Callable[[float, int, Random], float]


class Kind(NamedTuple):
    name: str
    habit: Habit = Habit.NONE
    course: Course = lambda skill, game, rng: skill


KINDS = (
    Kind("No habit"),
    Kind("Safe cards first", Habit.SAFE_FIRST),
    Kind("Safe cards last", Habit.SAFE_LAST),
    Kind("Cards in order", Habit.IN_ORDER),
    Kind("Rushing", Habit.RUSHING),
    Kind("Learning", course=lambda skill, game, rng: skill + 0.05 * (game - 2)),
    Kind("Varying by day", course=lambda skill, game, rng: rng.gauss(skill, 0.2)),
)


def play(minds: dict[str, MultiplesPupil], multiple: int, rng: Random) -> Json:
    game, events = Multiples.start(MultiplesOptions(multiple=multiple), SEATS, {}), []
    seated = list(minds.values())
    while (seat := game.turn) is not None:
        move, think_ms = seated[seat].act(game.view(seat), None, rng)
        events.append({"seat": seat, "by": "solo", "think_ms": think_ms, **move.dump()})
        game = game.apply(seat, game.read_move(move.dump()))
        if question := game.question(seat, [0], rng):
            answer, _ = seated[seat].act(game.view(seat), question, rng)
            events.append({"seat": seat, "by": "solo", **answer.dump()})
            game = game.apply(seat, game.read_move(answer.dump()))
    return {
        "format": FORMAT,
        "id": "simulated",
        "game": Multiples.name,
        "rules_version": Multiples.version,
        "started": STARTED.isoformat(),
        "options": {"multiple": multiple},
        "seats": [[pupil] for pupil in minds],
        "events": events,
    }


class Child(NamedTuple):
    skill: float
    games: list[Played[Evidence]]


def simulate(kind: Kind, multiple: int) -> list[Child]:
    rng = Random(f"{kind.name} {multiple}")
    children = {str(n): Child(n / (PUPILS - 1), []) for n in range(PUPILS)}
    for game in range(GAMES):
        order = rng.sample(list(children), PUPILS)
        for first in range(0, PUPILS, SEATS):
            minds = {
                pupil: MultiplesPupil(kind.course(children[pupil].skill, game, rng), kind.habit)
                for pupil in order[first : first + SEATS]
            }
            for pupil, facts in observe(replay(play(minds, multiple, rng))).items():
                children[pupil].games.append(Played(STARTED, facts))
    return list(children.values())


def rank_correlation(first: list[float], second: list[float]) -> float:
    def ranks(values: list[float]) -> list[float]:
        _, positions, counts = np.unique(values, return_inverse=True, return_counts=True)
        return list((np.cumsum(counts) - (counts - 1) / 2)[positions])

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def is_badly_wrong(skill: float, level: str) -> bool:
    return (skill <= 0.5 and level == "secure") or (skill >= 0.8 and level == "needs_help")


def row(kind: Kind) -> Iterator[str]:
    by_skill, by_busts, wrong_at_three, ever_wrong, rushing = [], [], 0, 0, 0
    for multiple in MULTIPLES:
        children = simulate(kind, multiple)
        truth = [child.skill for child in children]
        estimates, busts = [], []
        for child in children:
            after = [summarise(multiple, child.games[:n]) for n in range(3, GAMES + 1)]
            estimates.append(after[0].strength or 0)
            busts.append(-sum(turn.bust for game in child.games[:3] for turn in game.evidence.own))
            now = [kind.course(child.skill, n, Random(0)) for n in range(2, GAMES)]
            if kind.name != "Learning":  # a child who varies is judged by their average
                now = [child.skill] * len(after)
            wrong = [is_badly_wrong(k, found.level) for k, found in zip(now, after, strict=True)]
            wrong_at_three += wrong[0]
            ever_wrong += any(wrong)
            rushing += after[-1].rushing
        by_skill.append(rank_correlation(truth, estimates))
        by_busts.append(rank_correlation(truth, list(map(float, busts))))
    yield kind.name
    yield from (" / ".join(f"{r:.2f}" for r in found) for found in (by_skill, by_busts))
    yield from (
        f"{n / (PUPILS * len(MULTIPLES)):.1%}" for n in (wrong_at_three, ever_wrong, rushing)
    )


def main() -> None:
    print("| Pupils | Skill | Busts per move | Mislabelled at 3 | Ever, 3 to 10 | Called rushing |")
    print("| --- | --- | --- | --- | --- | --- |")
    for kind in KINDS:
        print(f"| {' | '.join(row(kind))} |", flush=True)


if __name__ == "__main__":
    main()
