"""The column check's sums: five one-digit numbers, with or without a hidden group of ten."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

HEIGHT = 5
COLUMNS_IN_A_PART = 40  # more than any child adds in a minute

Column = list[int]


def groups_of_ten(column: Sequence[int]) -> list[tuple[int, ...]]:
    """The positions of every pair or triple that makes 10 or 20."""
    spots = (group for size in (2, 3) for group in combinations(range(len(column)), size))
    return [group for group in spots if sum(column[index] for index in group) in (10, 20)]


def hides_a_group(column: Sequence[int]) -> bool:
    """It has one, and none that a child who adds from the top would simply run into."""
    groups = groups_of_ten(column)
    return bool(groups) and all(group[-1] - group[0] >= len(group) for group in groups)


def make_form(rng: Random) -> dict[str, list[Column]]:
    """Two parts with the same totals, in different orders so that answers cannot be recalled."""
    spare: dict[int, Column] = {}
    grouped: list[Column] = []
    plain: list[Column] = []
    while len(grouped) < COLUMNS_IN_A_PART:
        column = [rng.randint(1, 9) for _ in range(HEIGHT)]
        if not groups_of_ten(column):
            spare[sum(column)] = column
        elif hides_a_group(column) and sum(column) in spare:
            grouped.append(column)
            plain.append(spare.pop(sum(column)))
    # Shuffled in fours: a child who gets through a dozen still meets the same totals in both.
    blocks = (plain[first : first + 4] for first in range(0, len(plain), 4))
    return {"grouped": grouped, "plain": [c for block in blocks for c in rng.sample(block, 4)]}
