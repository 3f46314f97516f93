"""How a pupil comes to sit at a table, and how its game starts."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import OuterRef, Subquery

from accounts.models import Pupil
from games.assignments.models import Assignment
from games.play import pace, seating
from games.play.models import UNFINISHED, Place, Setting, Status, Table
from games.play.scenes import Scene
from games.play.sitting import Sitting
from games.rules import GAMES
from games.rules.bots import BotLevel


def commit(sitting: Sitting) -> Scene:
    """Stores a change with its next deadline. The caller publishes the scene once committed."""
    sitting.table.due_at = pace.next_look(sitting)
    sitting.table.failures = 0
    sitting.save()
    return Scene.of(sitting)


def table_for(assignment: Assignment, setting: Setting, bot_level: BotLevel) -> Table:
    return Table(
        school_id=assignment.school_class.school_id,
        assignment=assignment,
        setting=setting,
        game=assignment.game,
        rules_version=GAMES[assignment.game].version,
        options=assignment.options,
        seats=assignment.seats,
        bot_level=bot_level.value,
    )


@transaction.atomic
def play_bots(assignment: Assignment, pupil: Pupil, level: BotLevel) -> Scene:
    if resumed := _resume(assignment, pupil):
        return resumed
    table = table_for(assignment, Setting.HOME, level)
    table.save(force_insert=True)
    sitting = Sitting(table, [Place(table=table, pupil=pupil, seat=0)])
    start(sitting)
    return commit(sitting)


@transaction.atomic
def join_classmates(assignment: Assignment, pupil: Pupil) -> Scene:
    """Seats the pupil where classmates are waiting, or at a new table. A full table starts."""
    if resumed := _resume(assignment, pupil):
        return resumed
    table = assignment.tables.select_for_update().filter(status=Status.WAITING).first()
    if table is None:
        table = table_for(assignment, Setting.CLASS, BotLevel.STEADY)
        table.save(force_insert=True)
    sitting = Sitting.of(table)
    drop_absent(sitting)
    seat = min(set(range(table.seats)) - {place.seat for place in sitting.places})
    sitting.places.append(Place.objects.create(table=table, pupil=pupil, seat=seat))
    sitting.mark_changed()
    if len(sitting.places) == table.seats:
        start(sitting)
    return commit(sitting)


def _resume(assignment: Assignment, pupil: Pupil) -> Scene | None:
    # The lock lines up classmates who tap at once, and one child's double tap.
    Assignment.objects.select_for_update().get(id=assignment.id)
    table = assignment.tables.filter(places__pupil=pupil, status__in=UNFINISHED).first()
    return Scene.of(Sitting.of(table)) if table else None


def stop_waiting(table_id: str, pupil_ids: Sequence[str]) -> Scene:
    with Sitting.locked(table_id) as sitting:
        if sitting.table.status == Status.WAITING:
            _unseat(sitting, sitting.places_of(pupil_ids))
        return commit(sitting)


def drop_absent(sitting: Sitting) -> None:
    _unseat(sitting, [place for place in sitting.places if pace.is_away(sitting, [place])])


def _unseat(sitting: Sitting, places: list[Place]) -> None:
    for place in places:
        sitting.places.remove(place)
        place.delete()
        sitting.mark_changed()


def start(sitting: Sitting) -> None:
    """Deals. Children get other seats than last time, and bots take those that are left."""
    table = sitting.table
    groups = [sitting.places_at(seat) for seat in sorted({p.seat for p in sitting.places})]
    before = _last_seats([str(group[0].pupil_id) for group in groups])
    seats = seating.rotate([before[str(g[0].pupil_id)] for g in groups], table.seats, sitting.rng)
    table.places.all().delete()
    sitting.places = Place.objects.bulk_create(
        Place(table=table, seat=seat, member=place.member, pupil=place.pupil)
        for seat, group in zip(seats, groups, strict=True)
        for place in group
    )
    sitting.deal()


def _last_seats(pupil_ids: list[str]) -> dict[str, int | None]:
    played = Place.objects.filter(pupil=OuterRef("id"), table__started_at__isnull=False)
    last = Subquery(played.order_by("-table__started_at").values("seat")[:1])
    return dict(Pupil.objects.filter(id__in=pupil_ids).values_list("id", last))
