from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Pupil, SchoolClass
from games.assignments.models import Assignment
from games.rules import GAMES
from games.rules.fields import Raw

NORMAL_SEATS = 4
GAMES_SET = range(1, 31)


def assign(school_class: SchoolClass, *, game: str, **terms: Any) -> Assignment:
    return set_terms(Assignment(school_class=school_class, game=game), **terms)


@transaction.atomic
def set_terms(
    assignment: Assignment,
    *,
    options: Raw,
    games: int,
    seats: int = NORMAL_SEATS,
    opens_on: date | None = None,
    due_on: date | None = None,
    pupils: Collection[Pupil] | None = None,
) -> Assignment:
    """For the given pupils or, with None, the whole class. Games under way keep their options."""
    assignment.options = GAMES[assignment.game].read_options(options, seats)
    assignment.games, assignment.seats = games, seats
    assignment.opens_on, assignment.due_on = opens_on, due_on
    assignment.whole_class = pupils is None
    assignment.save()
    assignment.chosen.set(pupils or ())
    return assignment


def set_open(assignment: Assignment, *, is_open: bool) -> None:
    """A closed assignment leaves the pupils' pages. Games under way can still be finished."""
    assignment.closed_at = None if is_open else timezone.now()
    assignment.save(update_fields=["closed_at"])
