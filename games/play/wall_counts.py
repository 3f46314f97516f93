"""A running count on each table of a lesson, so that its wall never has to read the log.

It is written with the table's row, and like the log it names places and not pupils:
`{"good": 12, "2.0": {"6 × 7": "xxo"}}` says that the first child on seat 2 missed 6 x 7 twice.
Each good move pushes the class's robot back by the table's `"step"`, in millimetres.
"""

from games.rules.fields import Json

MISSED, RECALLED, HELPED = "x", "o", "-"


def at_the_deal(step: int) -> Json:
    return {"step": step}


def note(
    counts: Json, place: tuple[int, int | None], met: dict[str, bool], *, helped: bool, good: bool
) -> None:
    """A team's move has no member, and tells nothing of any one child."""
    counts["good"] = good_moves(counts) + good
    seat, member = place
    if met and member is not None:
        own = counts.setdefault(f"{seat}.{member}", {})
        for fact, right in met.items():
            own[fact] = own.get(fact, "") + ((HELPED if helped else RECALLED) if right else MISSED)


def good_moves(counts: Json) -> int:
    return int(counts.get("good", 0))


def millimetres(counts: Json) -> int:
    return good_moves(counts) * int(counts.get("step", 0))


def tries_at(counts: Json, seat: int, member: int) -> dict[str, str]:
    """By fact, a letter for each time that it came up."""
    tries: dict[str, str] = counts.get(f"{seat}.{member}", {})
    return tries
