"""How a pupil comes to sit at a table, and how its game starts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import Pupil
from games.assignments.actions import NORMAL_SEATS
from games.assignments.models import Assignment
from games.play import circumstances, pace, pinning, questions, robots, seating, storage
from games.play.loaded_table import LoadedTable
from games.play.models import UNFINISHED, Place, Setting, Status, Table
from games.play.storage import Player
from games.play.table_state import TableState, announce
from games.rules.bots import BotLevel
from games.rules.fields import Raw
from games.spec.drills import MIXED, Purpose
from games.spec.registry import GAMES, fact_round, round_options


def store(loaded: LoadedTable) -> TableState:
    """Writes a change with its next deadline. The caller publishes the state once committed."""
    questions.keep_up(loaded)
    if loaded.table.status == Status.PLAYING:
        circumstances.note_aids(loaded)
    loaded.table.due_at = pace.next_deadline(loaded)
    loaded.table.failures = 0
    loaded.save()
    return TableState.of(loaded)


@contextmanager
def changing(table_id: str, device: str = "") -> Iterator[LoadedTable]:
    """For a change that is no move. On leaving it is stored, and the table's sockets hear of it."""
    with LoadedTable.locked(table_id, device) as loaded:
        yield loaded
        announce(store(loaded))


def new_table(game: str, options: Raw, seats: int, **fields: Any) -> Table:
    """Not yet stored. Pins the rules' version, and the options with their defaults."""
    rules = GAMES[game].rules
    pinned = {"rules_version": rules.version, "options": rules.read_options(options, seats).dump()}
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


def deal_for(
    table: Table, teams: Sequence[Sequence[Pupil]], lent_aids: Mapping[str, str] | None = None
) -> TableState:
    """Stores a new table and starts its game, with each team (often of one) on a seat."""
    table.save(force_insert=True)
    loaded = LoadedTable(table, [])
    _seat_and_deal(loaded, [[pupil.id for pupil in team] for team in teams], lent_aids or {})
    return store(loaded)


@transaction.atomic
def play_bots(assignment: Assignment, pupil: Pupil, level: BotLevel) -> TableState:
    resumed = _own(_lock_resumable(assignment), pupil)
    return resumed or deal_for(table_for(assignment, Setting.HOME, level), [[pupil]])


def practice_options(game: str, topic: int, seats: int, options: Raw) -> Raw:
    """As a practice table pins them."""
    spec = GAMES[game]
    chosen = {spec.topic_name: topic, **spec.rules.options_type.usual, **options}
    pinned: Raw = spec.rules.read_options(chosen, seats).dump()
    return pinned


def practise(
    pupil: Pupil,
    game: str,
    topic: int,
    level: BotLevel,
    *,
    seats: int = NORMAL_SEATS,
    options: Raw | None = None,
) -> TableState:
    """Free play against bots."""
    seats = GAMES[game].seats_for(seats)
    pinned = practice_options(game, topic, seats, options or {})
    terms = {"game": game, "options": pinned, "seats": seats, "bot_level": level.value}
    return _resume_or_deal(pupil, terms)


def start_round(
    pupil: Pupil, purpose: Purpose, table: int = MIXED, facts: Sequence[Sequence[int]] = ()
) -> TableState:
    """A fact round of the child's own. Raises Unreadable."""
    game = fact_round().name
    terms = {"game": game, "options": round_options(purpose, table, facts), "seats": 1}
    return _resume_or_deal(pupil, terms)


@transaction.atomic
def _resume_or_deal(pupil: Pupil, terms: dict[str, Any]) -> TableState:
    """The child's practice game on the same terms is resumed, and any other keeps."""
    Pupil.objects.select_for_update().get(id=pupil.id)
    unfinished = Table.objects.filter(places__pupil=pupil, status=Status.PLAYING)
    for table in unfinished.filter(assignment=None, lesson=None, setting=Setting.HOME):
        if all(getattr(table, name) == value for name, value in terms.items()):
            return TableState.read(table.id)
    return deal_for(new_table(**terms, school_id=pupil.school_id, setting=Setting.HOME), [[pupil]])


def stop(table_id: str) -> None:
    with changing(table_id) as loaded:
        table = loaded.table
        for seat in range(table.seats) if table.status == Status.PLAYING else ():
            circumstances.pass_after_help(loaded, seat)
        if table.status == Status.PLAYING:  # unless that pass was the last move
            table.status, table.paused = Status.STOPPED, False
            table.questions, table.turn_notes = {}, {}
            loaded.mark_changed()


def set_paused(table_id: str, paused: bool) -> None:
    """A finished table too, since its children are still looking at it."""
    with changing(table_id) as loaded:
        if loaded.table.paused != paused:
            loaded.table.paused, loaded.table.woken_at = paused, loaded.now
            loaded.mark_changed()


def refresh(chosen: QuerySet[Table]) -> None:
    """Works out their deadlines again after a change from outside, such as a child leaving."""
    for table_id in in_locking_order(chosen):
        with changing(table_id) as loaded:
            loaded.mark_changed()


def lend_aid(chosen: QuerySet[Table], pupil_id: str, aid: str) -> None:
    """For the rest of the child's games among these. An empty one takes it back."""
    for table_id in in_locking_order(chosen.filter(status=Status.PLAYING, places__pupil=pupil_id)):
        with changing(table_id) as loaded:
            if loaded.table.status == Status.PLAYING:  # still, now that it is locked
                loaded.table.places.filter(pupil=pupil_id).update(lent_aid=aid)
                loaded.players = storage.read_players(table_id, "", loaded.now)
                loaded.mark_changed()


def show_aids(pupil: Pupil) -> None:
    """After a change to them. A table that sleeps reads them as it wakes."""
    refresh(Table.objects.filter(places__pupil=pupil, status=Status.PLAYING, due_at__isnull=False))


def in_locking_order(chosen: QuerySet[Table]) -> list[str]:
    return list(chosen.order_by("id").values_list("id", flat=True).distinct())


def pupils_at(table_id: str) -> QuerySet[Place, str | None]:
    return Place.objects.filter(table=table_id).values_list("pupil", flat=True)


def bot_seats(loaded: LoadedTable) -> list[int]:
    return [seat for seat in range(loaded.table.seats) if not loaded.at_seat(seat)]


def sit_down(loaded: LoadedTable, seat: int, pupil: Pupil, lent_aid: str = "") -> None:
    """Puts a pupil on a seat that is empty or a bot's, or beside a teammate."""
    places = loaded.table.places
    member = places.filter(seat=seat).count()  # an erased child keeps their number
    places.create(seat=seat, member=member, pupil=pupil, seen_at=loaded.now, lent_aid=lent_aid)
    loaded.players = storage.read_players(loaded.table.id, "", loaded.now)
    if loaded.table.status == Status.PLAYING:
        pinning.pin(loaded.table, [player for player in loaded.players if player.id == pupil.id])
    loaded.mark_changed()


@transaction.atomic
def join_classmates(assignment: Assignment, pupil: Pupil) -> TableState:
    """Seats the pupil where classmates are waiting, or at a new table. A full table starts."""
    resumable = _lock_resumable(assignment)
    if own := _own(resumable, pupil):
        return own
    terms = (assignment.table_options.dump(), assignment.seats)  # which may have been edited
    waiting = resumable.filter(status=Status.WAITING).values_list("id", "options", "seats")
    table_id = next((id_ for id_, options, seats in waiting if (options, seats) == terms), None)
    loaded = table_id and LoadedTable.read(table_id, lock=True)
    if not loaded or loaded.table.status != Status.WAITING:  # someone has just started it
        loaded = LoadedTable(table_for(assignment, Setting.CLASS, BotLevel.STEADY), [])
        loaded.table.save(force_insert=True)
    drop_absent(loaded)
    sit_down(loaded, bot_seats(loaded)[0], pupil)
    if len(loaded.players) == loaded.table.seats:
        start(loaded)
    return store(loaded)


def _lock_resumable(assignment: Assignment) -> QuerySet[Table]:
    """Lines up classmates who tap at once, and one child's double tap."""
    Assignment.objects.select_for_update().filter(id=assignment.id).first()
    own = Table.objects.filter(assignment=assignment).order_by("id")
    return own if assignment.is_timed_check else own.filter(status__in=UNFINISHED)  # it is sat once


def _own(chosen: QuerySet[Table], pupil: Pupil) -> TableState | None:
    table_id = chosen.filter(places__pupil=pupil).values_list("id", flat=True).first()
    return TableState.read(table_id) if table_id else None


def stop_waiting(table_id: str, device: str) -> None:
    with changing(table_id, device) as loaded:
        if loaded.table.status == Status.WAITING:
            _unseat(loaded, loaded.own)


def drop_absent(loaded: LoadedTable) -> None:
    _unseat(loaded, [player for player in loaded.players if pace.is_away(loaded, [player])])


def _unseat(loaded: LoadedTable, players: list[Player]) -> None:
    for player in players:
        loaded.players.remove(player)
        Place.objects.filter(id=player.place_id).delete()
        loaded.mark_changed()


def start(loaded: LoadedTable) -> None:
    """Deals to those who were waiting."""
    if len(loaded.players) == 1:
        table, pupil = loaded.table, Pupil.objects.get(id=loaded.players[0].id)
        table.bot_level = robots.matched(pupil, table.game, table.options).value
        table.save(update_fields=["bot_level"])
    loaded.table.places.all().delete()
    _seat_and_deal(loaded, [[player.id] for player in loaded.players], {})


def _seat_and_deal(
    loaded: LoadedTable, teams: Sequence[Sequence[str]], lent_aids: Mapping[str, str]
) -> None:
    """Children get other seats than last time, and bots take those that are left."""
    table = loaded.table
    before = dict(_last_seats([team[0] for team in teams]))
    seats = seating.rotate([before[team[0]] for team in teams], table.seats, loaded.rng)
    Place.objects.bulk_create(
        Place(
            table=table,
            seat=seat,
            member=member,
            pupil_id=pupil_id,
            lent_aid=lent_aids.get(pupil_id, ""),
        )
        for seat, team in zip(seats, teams, strict=True)
        for member, pupil_id in enumerate(team)
    )
    loaded.players = storage.read_players(table.id, "", loaded.now)
    loaded.deal(pinning.pin(table, loaded.players))
    if table.shuffled:
        table.save(update_fields=["shuffled"])


def _last_seats(pupil_ids: list[str]) -> QuerySet[Pupil, tuple[str, int | None]]:
    played = Place.objects.filter(pupil=OuterRef("id"), table__started_at__isnull=False)
    last = Subquery(played.order_by("-table__started_at").values("seat")[:1])
    return Pupil.objects.filter(id__in=pupil_ids).values_list("id", last)
