"""Children come to a lesson, or to another tablet in it. Latecomers are seated on the way."""

from django.utils import timezone

from accounts.access.devices import MOST_PUPILS, device_with
from accounts.ids import random_id
from games.lessons import by_group, rounds, turns
from games.lessons.attendance import places_held
from games.lessons.bell import ring_softly
from games.lessons.dealing import deal_desk, deal_table, desk_with_room, desks_on, locked
from games.lessons.models import Attendance, Desk, Lesson, Seating, Teams
from games.lessons.register import Register
from games.play import tables
from games.play.loaded_table import LoadedTable
from games.play.models import Place, Status
from games.play.table_state import announce


def arrive(lesson_id: str, device: str) -> set[str]:
    """Notes that the device's pupils are here, and returns the tables at which they now play."""
    with locked(lesson_id) as lesson:
        # While this waited for the lock, a child may have been signed out, moved or erased.
        enrolled = set(lesson.school_class.pupils.values_list("id", flat=True))
        pupil_ids = [each for each in device_with(device).pupil_ids if each in enrolled]
        if lesson.ended_at or not pupil_ids:
            return set()
        _note_device(lesson, device, pupil_ids)
        if len(pupil_ids) > 1 and not lesson.by_turns:
            _keep_together(lesson, Register(lesson).on_device(device, pupil_ids))
        if lesson.purpose:
            rounds.part_ways(lesson, pupil_ids)
        register = Register(lesson)
        rows = register.on_device(device, pupil_ids)
        if lesson.by_turns:
            turns.stop_deserted_games(lesson)
            _join_friends(lesson, rows)
        elif late := register.latecomers(rows):
            _seat_latecomers(lesson, late, [row for row in rows if row not in late])
        return set(places_held(lesson.id, pupil_ids).values_list("table", flat=True))


def _note_device(lesson: Lesson, device: str, pupil_ids: list[str]) -> None:
    came_on = dict(lesson.attendances.values_list("pupil", "device"))
    took_part = {device, *lesson.devices, *came_on.values()}
    if len(took_part) > len(lesson.devices):
        lesson.devices = sorted(took_part)
        lesson.save(update_fields=["devices"])
    for pupil_id in pupil_ids:
        here = {"device": device, "seen_at": timezone.now()}
        is_new_here = came_on.get(pupil_id) != device
        if lesson.by_turns and is_new_here and not places_held(lesson.id, [pupil_id]).exists():
            here["waiting_since"] = here["seen_at"]
        if pupil_id in came_on:
            lesson.attendances.filter(pupil=pupil_id).update(**here)
        else:
            lesson.attendances.create(pupil_id=pupil_id, team=pupil_id, **here)
            ring_softly(lesson)  # only now: two tablets of one child would ring without end


def _keep_together(lesson: Lesson, rows: list[Attendance]) -> None:
    """One tablet, one table, from the next game on."""
    host, *friends = rows
    if host.desk is None:
        return
    _assign(lesson, [row for row in friends if row.desk != host.desk], host.desk, host)
    seats = host.desk.attendances.values("team").distinct().count()
    if seats > lesson.spec.rules.seat_counts[-1]:
        roomier = desk_with_room(lesson, len({row.team for row in rows}), host.desk.topic)
        lesson.attendances.filter(device=host.device).update(desk=roomier)


def _assign(lesson: Lesson, rows: list[Attendance], desk: Desk, host: Attendance) -> None:
    for row in rows:
        teammates = desk.attendances.filter(team=host.team).count()
        joins = lesson.teams != Teams.NONE and teammates < MOST_PUPILS
        row.desk, row.team = desk, host.team if joins else random_id()
        row.save(update_fields=["desk", "team"])


def _join_friends(lesson: Lesson, rows: list[Attendance]) -> None:
    """By turns, for a child whose friend was dealt in while she was still signing in."""
    late = [row for row in rows if row.waiting_since]
    host = places_held(lesson.id, [row.pupil_id for row in rows]).first()
    if late and host and not lesson.purpose and _join_tablet(lesson, late, host):
        seated = places_held(lesson.id, [row.pupil_id for row in late]).values("pupil")
        desk = lesson.desks.filter(table=host.table_id).first()
        lesson.attendances.filter(pupil__in=seated).update(desk=desk, waiting_since=None)


def _seat_latecomers(lesson: Lesson, late: list[Attendance], hosts: list[Attendance]) -> None:
    host = places_held(lesson.id, [row.pupil_id for row in hosts]).first()
    if host and _join_tablet(lesson, late, host):
        return

    teams = [[row] for row in late] if lesson.teams == Teams.NONE else [late]
    if desk := late[0].desk:
        if not _take_bot_seats(desk, teams):
            _deal_meanwhile(lesson, desk, teams)
        return

    topic = None
    if lesson.seating == Seating.GROUP:
        slot_of = by_group.placing(lesson)
        topic = slot_of(row.pupil_id for row in late).topic
    running = [each for each in desks_on(lesson, topic).select_related("table") if each.is_playing]
    joined = next((desk for desk in running if _take_bot_seats(desk, teams)), None)
    desk = joined or desk_with_room(lesson, len(teams), topic)
    _assign(lesson, late, desk, late[0])
    if not joined:
        _deal_meanwhile(lesson, desk, teams)


def _deal_meanwhile(lesson: Lesson, desk: Desk, teams: list[list[Attendance]]) -> None:
    """A new desk's first game, or one against bots until the desk's next."""
    if desk.table is None:
        deal_desk(lesson, desk)
    elif desk.is_playing:
        deal_table(lesson, desk.topic, [[row.pupil for row in team] for team in teams])


def _join_tablet(lesson: Lesson, late: list[Attendance], host: Place) -> bool:
    """On a tablet that is in a game: in the host's team, on a bot's seat, or from the next deal."""
    with LoadedTable.locked(host.table_id) as loaded:
        if loaded.table.status != Status.PLAYING:
            return False
        if loaded.table.spec.drill:  # a round has no teams and no bots
            return True
        seq_before = loaded.table.seq
        for row in late:
            if lesson.teams != Teams.NONE and len(loaded.at_seat(host.seat)) < MOST_PUPILS:
                tables.sit_down(loaded, host.seat, row.pupil, row.aid)
            elif free := tables.bot_seats(loaded):
                tables.sit_down(loaded, free[0], row.pupil, row.aid)
        if loaded.table.seq > seq_before:
            announce(tables.store(loaded))
    return True


def _take_bot_seats(desk: Desk, teams: list[list[Attendance]]) -> bool:
    with LoadedTable.locked(str(desk.table_id)) as loaded:
        free = tables.bot_seats(loaded)
        if loaded.table.status != Status.PLAYING or len(free) < len(teams):
            return False
        for seat, team in zip(free, teams, strict=False):
            for row in team:
                tables.sit_down(loaded, seat, row.pupil, row.aid)
        announce(tables.store(loaded))
    return True
