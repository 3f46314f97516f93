"""How a pupil comes to sit at a table, and how its game starts."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import Pupil
from games.assignments.actions import NORMAL_SEATS
from games.assignments.models import Assignment
from games.play import pace, seating, storage
from games.play.models import Place, Setting, Status, Table
from games.play.scenes import Scene, announce
from games.play.sitters import Sitter
from games.play.sitting import Sitting
from games.rules import GAMES
from games.rules.bots import BotLevel
from games.rules.fields import Raw


def commit(sitting: Sitting) -> Scene:
    """Stores a change with its next deadline. The caller publishes the scene once committed."""
    sitting.table.due_at = pace.next_look(sitting)
    sitting.table.failures = 0
    sitting.save()
    return Scene.of(sitting)


def new_table(game: str, options: Raw, seats: int, **fields: Any) -> Table:
    """Not yet stored. Pins the rules' version, and the options with their defaults."""
    rules = GAMES[game]
    pinned = {"rules_version": rules.version, "options": rules.read_options(options, seats)}
    return Table(game=game, seats=seats, **pinned, **{"bot_level": BotLevel.STEADY.value, **fields})


def table_for(assignment: Assignment, setting: Setting, bot_level: BotLevel) -> Table:
    return new_table(
        assignment.game,
        assignment.options,
        assignment.seats,
        school_id=assignment.school_class.school_id,
        assignment=assignment,
        setting=setting,
        bot_level=bot_level.value,
    )


def deal_for(table: Table, teams: Sequence[Sequence[Pupil]]) -> Scene:
    """Stores a new table and starts its game, with each team (often of one) on a seat."""
    table.save(force_insert=True)
    sitting = Sitting(table, [])
    _seat_and_deal(sitting, [[pupil.id for pupil in team] for team in teams])
    return commit(sitting)


@transaction.atomic
def play_bots(assignment: Assignment, pupil: Pupil, level: BotLevel) -> Scene:
    resumed = _own(storage.lock_assignment(assignment.id, pupil.id))
    return resumed or deal_for(table_for(assignment, Setting.HOME, level), [[pupil]])


def practice_tables(pupil: Pupil) -> QuerySet[Table]:
    unfinished = Table.objects.filter(places__pupil=pupil, status=Status.PLAYING)
    return unfinished.filter(assignment=None, lesson=None, setting=Setting.HOME)


@transaction.atomic
def practise(pupil: Pupil, game: str, topic: int, level: BotLevel) -> Scene:
    """Free play against bots. It takes the place of any other unfinished practice game."""
    Pupil.objects.select_for_update().get(id=pupil.id)
    for table in practice_tables(pupil):
        if (table.game, table.topic, table.bot_level) == (game, topic, level):
            return Scene.of(Sitting.read(table.id))
        announce(stop(table.id))
    table = new_table(
        game,
        {GAMES[game].topic_option: topic},
        NORMAL_SEATS,
        school_id=pupil.school_id,
        setting=Setting.HOME,
        bot_level=level.value,
    )
    return deal_for(table, [[pupil]])


def stop(table_id: str) -> Scene:
    with Sitting.locked(table_id) as sitting:
        if sitting.table.status == Status.PLAYING:
            sitting.stop()
        return commit(sitting)


def set_paused(table_id: str, paused: bool) -> Scene:
    with Sitting.locked(table_id) as sitting:
        if sitting.table.status == Status.PLAYING:
            sitting.set_paused(paused)
        return commit(sitting)


def bot_seats(sitting: Sitting) -> list[int]:
    return [seat for seat in range(sitting.table.seats) if not sitting.at_seat(seat)]


def sit_down(sitting: Sitting, seat: int, pupil: Pupil) -> None:
    """Puts a pupil on a seat that is empty or a bot's, or beside a teammate."""
    storage.add_place(sitting.table.id, seat, pupil.id, sitting.now)
    sitting.sitters = storage.read_sitters(sitting.table.id, "", sitting.now)
    sitting.mark_changed()


@transaction.atomic
def join_classmates(assignment: Assignment, pupil: Pupil) -> Scene:
    """Seats the pupil where classmates are waiting, or at a new table. A full table starts."""
    unfinished = storage.lock_assignment(assignment.id, pupil.id)
    if own := _own(unfinished):
        return own
    terms = (Status.WAITING, assignment.options, assignment.seats)  # she may have changed them
    table_id = next(
        (row.id for row in unfinished if (row.status, row.options, row.seats) == terms), None
    )
    sitting = table_id and Sitting.read(table_id, lock=True)
    if not sitting or sitting.table.status != Status.WAITING:  # someone has just started it
        sitting = Sitting(table_for(assignment, Setting.CLASS, BotLevel.STEADY), [])
        sitting.table.save(force_insert=True)
    drop_absent(sitting)
    sit_down(sitting, bot_seats(sitting)[0], pupil)
    if len(sitting.sitters) == sitting.table.seats:
        start(sitting)
    return commit(sitting)


def _own(unfinished: list[storage.Unfinished]) -> Scene | None:
    return next((Scene.of(Sitting.read(row.id)) for row in unfinished if row.is_own), None)


def stop_waiting(table_id: str, device: str) -> Scene:
    with Sitting.locked(table_id, device) as sitting:
        if sitting.table.status == Status.WAITING:
            _unseat(sitting, sitting.own)
        return commit(sitting)


def drop_absent(sitting: Sitting) -> None:
    _unseat(sitting, [sitter for sitter in sitting.sitters if pace.is_away(sitting, [sitter])])


def _unseat(sitting: Sitting, sitters: list[Sitter]) -> None:
    for sitter in sitters:
        sitting.sitters.remove(sitter)
        Place.objects.filter(id=sitter.place_id).delete()
        sitting.mark_changed()


def start(sitting: Sitting) -> None:
    """Deals to those who were waiting."""
    sitting.table.places.all().delete()
    _seat_and_deal(sitting, [[sitter.id] for sitter in sitting.sitters])


def _seat_and_deal(sitting: Sitting, teams: Sequence[Sequence[str]]) -> None:
    """Children get other seats than last time, and bots take those that are left."""
    table = sitting.table
    before = _last_seats([team[0] for team in teams])
    seats = seating.rotate([before[team[0]] for team in teams], table.seats, sitting.rng)
    Place.objects.bulk_create(
        Place(table=table, seat=seat, member=member, pupil_id=pupil_id)
        for seat, team in zip(seats, teams, strict=True)
        for member, pupil_id in enumerate(team)
    )
    sitting.sitters = storage.read_sitters(table.id, "", sitting.now)
    sitting.deal()
    if table.shuffled:
        table.save(update_fields=["shuffled"])


def _last_seats(pupil_ids: list[str]) -> dict[str, int | None]:
    played = Place.objects.filter(pupil=OuterRef("id"), table__started_at__isnull=False)
    last = Subquery(played.order_by("-table__started_at").values("seat")[:1])
    return dict(Pupil.objects.filter(id__in=pupil_ids).values_list("id", last))
