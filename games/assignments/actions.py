from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts.models import Pupil, SchoolClass
from games.assignments.models import Assignment
from games.rules import GAMES
from games.rules.fields import Raw

NORMAL_SEATS = 4


@transaction.atomic
def assign(
    school_class: SchoolClass,
    *,
    game: str,
    options: Raw,
    games: int,
    seats: int = NORMAL_SEATS,
    due_on: date | None = None,
    pupils: Collection[Pupil] | None = None,
) -> Assignment:
    """Sets the games for the given pupils or, with None, for the whole class."""
    assignment = Assignment.objects.create(
        school_class=school_class,
        game=game,
        options=GAMES[game].read_options(options, seats),
        seats=seats,
        games=games,
        due_on=due_on,
        whole_class=pupils is None,
    )
    assignment.chosen.set(pupils or ())
    return assignment


def set_open(assignment: Assignment, *, is_open: bool) -> None:
    """A closed assignment leaves the pupils' pages. Games under way can still be finished."""
    assignment.closed_at = None if is_open else timezone.now()
    assignment.save(update_fields=["closed_at"])
