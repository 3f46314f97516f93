"""Where each device should be. A few queries settle that for a whole class."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from django.utils import timezone

from accounts.models import SignIn
from games.lessons import arrivals, two_tables
from games.lessons.models import Attendance, Lesson
from games.lessons.register import Register
from games.play import seen

Tablets = Mapping[str, list[str]]  # by device, its pupils' ids in the order of signing in


class Whereabouts(NamedTuple):
    lesson_id: str | None = None
    table_id: str | None = None
    last_game: bool = False
    paused: bool = False
    pupil_ids: tuple[str, ...] = ()  # in the order of signing in


def class_on(device: str) -> str | None:
    """The id of the class whose children are signed in on a device."""
    return next(iter(_tablets_by_class([device])), None)


def whereabouts(devices: Collection[str], *, awake: Collection[str]) -> dict[str, Whereabouts]:
    """For those that are signed in. The `awake` ones are checked in: marked present, and seated."""
    by_class = _tablets_by_class(devices)
    found = {device: Whereabouts() for tablets in by_class.values() for device in tablets}
    for lesson in Lesson.objects.on_tablets().filter(school_class__in=by_class):
        tablets, controls = by_class[lesson.school_class_id], (lesson.last_game, lesson.paused)
        for device, table_id in _tables_to_show(lesson, tablets, awake):
            found[device] = Whereabouts(lesson.id, table_id, *controls, tuple(tablets[device]))
    return found


def _tablets_by_class(devices: Collection[str]) -> Mapping[str, Tablets]:
    """A device goes with the class of the child who signed in on it first."""
    sign_ins = SignIn.objects.valid().filter(
        device__in=devices, pupil__enrolments__isnull=False, pupil__enrolments__ended_on=None
    )
    rows = sign_ins.order_by("id").values_list("device", "pupil", "pupil__enrolments__school_class")
    class_of: dict[str, str] = {}
    by_class: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for device, pupil_id, class_id in rows:
        if class_of.setdefault(device, class_id) == class_id:
            by_class[class_id].setdefault(device, []).append(pupil_id)
    return by_class


def _tables_to_show(
    lesson: Lesson, tablets: Tablets, awake: Collection[str]
) -> Iterator[tuple[str, str | None]]:
    register = Register(lesson)
    present: list[Attendance] = []
    for device, pupil_ids in tablets.items():
        rows, table_ids = register.on_device(device, pupil_ids), register.tables_of(pupil_ids)
        if device not in awake:
            yield device, min(table_ids) if len(table_ids) == 1 else None
            continue
        if len(rows) < len(pupil_ids) or register.latecomers(rows):
            table_ids = arrivals.arrive(lesson.id, device)
        present += rows
        yield device, two_tables.table_to_show(table_ids, device)
    _note_present(present)


def _note_present(rows: list[Attendance]) -> None:
    """All at once, so that one write does for a class."""
    now = timezone.now()
    if any(seen.is_due_a_note(row.seen_at, now) for row in rows):
        Attendance.objects.filter(id__in=[row.id for row in rows]).update(seen_at=now)
