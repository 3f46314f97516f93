"""All that the projector shows of a lesson. Its page is given this, and never the wall."""

from dataclasses import dataclass

from accounts.models import Knock
from games.facts.fact import Fact
from games.lessons.models import Lesson, Seating
from games.lessons.today import Outcome
from games.lessons.wall import Child, Round, Wall

# Under any other seating, who sits together tells of their level.
SEATINGS_SHOWN = (Seating.MIXED, Seating.HAND)


@dataclass(frozen=True)
class Board:
    knocks: list[tuple[Knock, Child]]
    missing: list[Child]  # until play begins, or until their turn
    here: int
    class_size: int
    seating: list[tuple[int, list[Child]]]  # by table number
    round: Round | None
    facts: list[Fact]  # of the closing round
    outcomes: list[Outcome]


def board_of(lesson: Lesson, wall: Wall) -> Board:
    # Once a game has ended, a child who was given an easier table could be seen to move.
    shows_seating = lesson.seating in SEATINGS_SHOWN and wall.is_first_game and not lesson.by_turns
    # Not as answers come in: that would give them away, and show how the last child did.
    is_revealed = lesson.paused or lesson.ended_at or (wall.round and wall.round.is_over)
    return Board(
        knocks=wall.knocks,
        missing=[] if lesson.dealt and not lesson.by_turns else wall.missing,
        here=0 if lesson.dealt else len(wall.here),
        class_size=wall.class_size,
        seating=[
            (each.number, [Child(child.name, child.avatar) for child in each.children])
            for each in wall.tables
            if each.number and shows_seating
        ],
        round=wall.round,
        facts=[each.fact for each in wall.outcomes],
        outcomes=wall.outcomes if is_revealed else [],
    )
