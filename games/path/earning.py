"""Puts on a child's shelf what they have earned. Pages that are only read never do."""

from accounts.models import Pupil
from games.path import diploma, ladder, medals, parcels, presents
from games.path.awards import Shelf, rung_named
from games.path.goal import effort_of


def hand_out_awards(pupil: Pupil) -> None:
    """The medals that a new record deserves, and then all else."""
    if not pupil.merged_into_id:  # or its figures are still being taken apart
        medals.hand_out(shelf := Shelf(pupil))
        catch_up(shelf)


def catch_up(shelf: Shelf) -> None:
    """Adds whatever the child's games and medals have earned them, however long ago.

    Rungs and parcels come only from here, so no game before the latest is looked at again.
    """
    weekly = parcels.earned(shelf)
    ladder.notice_wins(shelf, since=shelf.last_earned([*weekly, *filter(rung_named, shelf.awards)]))
    diploma.hand_out(shelf)
    presents.hand_out_for_medals(shelf)
    parcels.hand_out(shelf, effort_of(shelf.pupil, since=shelf.last_earned(weekly)))
