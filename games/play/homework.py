"""How far pupils have got with what they were set."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, QuerySet

from accounts.models import Pupil
from games.assignments.models import Assignment
from games.play.models import Event, Place, Status
from games.rules.records import By


def places_played() -> QuerySet[Place]:
    """Places on a seat that made a move of its own, and not only through a bot."""
    moves = Event.objects.filter(table=OuterRef("table"), seat=OuterRef("seat"))
    return Place.objects.filter(Exists(moves.exclude(by=By.BOT)))


def games_done(
    assignments: Iterable[Assignment], pupil: Pupil | None = None
) -> Counter[tuple[str, str]]:
    """By assignment id and pupil id. A game left wholly to a stand-in is not done."""
    places = places_played().filter(
        table__assignment__in=assignments,
        table__status=Status.FINISHED,
    )
    if pupil is not None:
        places = places.filter(pupil=pupil)
    counted = places.order_by().values_list("table__assignment", "pupil").annotate(Count("id"))
    return Counter({(assignment, child): games for assignment, child, games in counted})
