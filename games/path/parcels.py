"""A week of practice earns a parcel, which becomes the present that the child chooses from three.

A parcel is an award, and its present keeps its day. So each week has one or the other.
"""

from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.models import Pupil
from games.path.awards import Shelf
from games.path.goal import GAMES_FOR_A_PRESENT, Effort
from games.path.presents import WEEKLY, Present, PresentKind
from games.plans.weeks import monday_of

PREFIX = "parcel/"
CHOICES = 3


class Offer(NamedTuple):
    pupil: Pupil
    parcel: str
    presents: list[Present]


def unopened(shelf: Shelf) -> list[str]:
    """Oldest first."""
    return [name for name in shelf.awards if name.startswith(PREFIX)]


def earned(shelf: Shelf) -> list[str]:
    """The awards of all weeks, opened or not."""
    return [*unopened(shelf), *(each.award_name for each in WEEKLY if each.award_name in shelf)]


def can_be_earned(shelf: Shelf, day: date) -> bool:
    """Unless that day's week has had its parcel, or the presents have run out."""
    weeks = [monday_of(shelf.awards[name].earned_on) for name in earned(shelf)]
    return monday_of(day) not in weeks and len(weeks) < len(WEEKLY)


def hand_out(shelf: Shelf, effort: Effort) -> None:
    this_week = [shelf.pupil.school.today()] if effort.this_week >= GAMES_FOR_A_PRESENT else []
    for day in (*effort.earlier_weeks, *this_week):
        if can_be_earned(shelf, day):
            shelf.add([f"{PREFIX}{monday_of(day)}"], earned_on=day)


def offer_on(shelf: Shelf) -> Offer | None:
    """One of each kind while they last, and others than last time. Only choosing changes it."""
    left = [present for present in WEEKLY if present.award_name not in shelf]
    if not (left and (waiting := unopened(shelf))):
        return None
    plain = [present for present in left if not present.is_recoloured]
    kinds = ([present for present in plain if present.kind is kind] for kind in PresentKind)
    chosen_before = len(WEEKLY) - len(left)
    one_of_each = [kind[chosen_before % len(kind)] for kind in kinds if kind]
    return Offer(shelf.pupil, waiting[0], list(dict.fromkeys([*one_of_each, *left]))[:CHOICES])


@transaction.atomic
def open_parcel(pupil: Pupil, parcel: str, wanted: str) -> None:
    """Ignores a parcel that is open already, and a present that is not on offer."""
    Pupil.objects.select_for_update().get(id=pupil.id)
    offer = offer_on(shelf := Shelf(pupil))
    for present in offer.presents if offer and offer.parcel == parcel else ():
        if present.name == wanted:
            shelf.add([present.award_name], earned_on=shelf.awards[parcel].earned_on)
            pupil.awards.filter(name=parcel).delete()
            pupil.favourites.filter(kind=present.kind).delete()  # so that it is used at once
