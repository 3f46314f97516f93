"""How long fact rounds take simulated pupils, and how many real decisions a minute they make.

.venv/bin/python -m benchmarks.fact_round
"""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from games.catalogue.rounds.options import RoundOptions
from games.catalogue.rounds.questions import Form
from games.catalogue.rounds.rules import Answer, Round
from games.facts.learner import Learner

ROUNDS = 500
TYPED, CARD = 3, 4  # seconds, assumed
# The screen's own pauses, from the round's table.js and pond.js and from teaching.js.
PRAISE, AFTER_A_MISS, HOP, FOLLOWED, A_HOP_APPEARS = 0.65, 0.8, 0.38, 1.1, 0.4
SLIPS, STICKS = 0.05, 0.7  # assumed: a known fact goes wrong; a taught one is right on its return

KINDS: dict[str, dict[str, object]] = {
    "practice, 7s": {"times_table": 7},
    "fix three": {"purpose": "fix", "facts": [[6, 7], [8, 7], [9, 7]]},
    "introduction, 7s": {"purpose": "introduction", "times_table": 7},
    "placement": {"purpose": "placement"},
}
PUPILS: dict[str, Collection[int]] = {
    "knows all": (),
    "lacks 6 x, 8 x": (6, 8),
    "lacks 6 to 9 x": (6, 7, 8, 9),
}


@dataclass
class Spent:
    seconds: float = 0
    decisions: int = 0
    followed: int = 0  # answers typed along the number line


def play(options: RoundOptions, lacks: Collection[int], rng: Random, spent: Spent) -> None:
    game = Round.start(options, 1, Round.shuffle(options, rng, [Learner()]))
    taught = set()
    while not game.finished:
        asking = game.asking
        if asking.taught:
            taught.add(asking.times)
            right = True
            spent.followed += 1
            spent.seconds += (
                A_HOP_APPEARS * abs(asking.times - asking.start) + TYPED + FOLLOWED + HOP
            )
        else:
            chance = 1 - SLIPS if asking.times not in lacks else STICKS * (asking.times in taught)
            right = rng.random() < chance
            pause = HOP if options.purpose == "placement" else PRAISE if right else AFTER_A_MISS
            spent.seconds += (CARD if asking.form == Form.CARDS else TYPED) + pause
            spent.decisions += 1
        game = game.apply(0, Answer(asking.answer if right else None))


def main() -> None:
    print(f"| Round | {' | '.join(PUPILS)} |\n{'| --- ' * (len(PUPILS) + 1)}|")
    for kind, chosen in KINDS.items():
        cells = []
        for lacks in PUPILS.values():
            rng, spent = Random(0), Spent()
            for _ in range(ROUNDS):
                play(RoundOptions.read(chosen), lacks, rng, spent)
            pace = 60 * spent.decisions / spent.seconds
            in_all = pace + 60 * spent.followed / spent.seconds
            cells.append(f"{pace:.1f} ({in_all:.1f}), {spent.seconds / ROUNDS:.0f} s")
        print(f"| {kind} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
