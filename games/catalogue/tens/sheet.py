"""A fact of Tens on a printed sheet."""

from games.catalogue.tens.facts import BONDS
from games.catalogue.tens.wording import added, examples, known_neighbour, name_of, sum_of
from games.facts.knowledge import Knowledge
from games.spec.teachers import BLANK, Exercise, FactSheet


def _bond(low: int, known: Knowledge) -> Exercise:
    high, near = 10 - low, known_neighbour(low, known)
    start = sum_of(examples(near)[0]) if near else "●" * low + "○" * high
    sums = [
        f"{high} + {BLANK} = 10",
        f"10 − {low} = {BLANK}",
        f"{10 + low} + {BLANK} = 20",
        f"{low} + {high - 1} + {high} = {BLANK}",
    ]
    return Exercise(name_of(low), [start, f"{low} + {BLANK} = 10"], sums)


def _larger_set(fact: int) -> Exercise:
    first, *others = examples(fact)
    way = [f"{added(first[:-1])} = {BLANK}", f"{sum(first[:-1])} + {BLANK} = {sum(first)}"]
    sums = [f"{added(cards[:-1])} + {BLANK} = {sum(cards)}" for cards in (*others, first)]
    return Exercise(name_of(fact), way, sums)


FACT_SHEET = FactSheet(
    name=lambda hand_size, fact: name_of(fact),
    exercise=lambda _, fact, known: _bond(fact, known) if fact in BONDS else _larger_set(fact),
)
