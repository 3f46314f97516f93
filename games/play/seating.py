"""Who sits where. Pure: callers hand in what is known of the children."""

from collections.abc import Sequence
from random import Random


def rotate(last_seats: Sequence[int | None], seats: int, rng: Random) -> list[int]:
    """A seat for each, other than their last where that can be.

    Seats are not equal: on 5s the last card of a faultless game must bust.
    """
    chosen = rng.sample(range(seats), seats)
    last = [*last_seats, *[None] * (seats - len(last_seats))]
    for stuck in range(len(last_seats)):
        for other in range(seats):
            if chosen[stuck] == last[stuck] != last[other]:
                chosen[stuck], chosen[other] = chosen[other], chosen[stuck]
    return chosen[: len(last_seats)]
