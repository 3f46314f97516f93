"""What the teacher's live wall shows. It is read from the tables; moves do no work for it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Prefetch, Q

from accounts.models import Knock
from accounts.names import short_names
from accounts.sorting import alphabetical
from games.lessons.attendance import present, signed_in
from games.lessons.models import Lesson
from games.play import pace
from games.play.loaded_table import LoadedTable
from games.play.models import Place, Status, Table
from games.play.players import Player

STUCK_AFTER = timedelta(seconds=40)  # the child's own screen nudges them at twenty


@dataclass(frozen=True)
class Child:
    name: str
    avatar: str
    offline: bool = False
    stuck_on_check: bool = False


@dataclass(frozen=True)
class WallSeat:
    children: list[Child]  # none on a bot's seat
    to_move: bool
    stuck: bool
    holds_up_the_end: bool  # every card is played, and its last stars are not being answered

    @property
    def offline(self) -> bool:
        return bool(self.children) and all(child.offline for child in self.children)


@dataclass(frozen=True)
class WallTable:
    number: int | None  # None for a latecomer's game against bots
    table: Table
    seats: list[WallSeat]
    percent: int

    @property
    def children(self) -> list[Child]:
        return sorted(
            (child for seat in self.seats for child in seat.children), key=lambda c: c.name
        )

    @property
    def needs_teacher(self) -> bool:
        stuck_on_check = any(child.stuck_on_check for child in self.children)
        return stuck_on_check or any(seat.stuck or seat.offline for seat in self.seats)


@dataclass(frozen=True)
class Wall:
    here: list[Child]
    missing: list[Child]
    knocks: list[tuple[Knock, Child]]
    tables: list[WallTable]

    @property
    def class_size(self) -> int:
        return len(self.here) + len(self.missing)

    @property
    def all_finished(self) -> bool:
        return all(shown.table.status != Status.PLAYING for shown in self.tables)


def wall_of(lesson: Lesson) -> Wall:
    children = _children_of(lesson)
    here = set(present(lesson).values_list("pupil", flat=True))
    groups = dict(signed_in(lesson).values_list("pupil", "group"))
    places = Prefetch("places", Place.objects.select_related("pupil__aids"))
    current = lesson.tables.filter(Q(group__isnull=False) | Q(status=Status.PLAYING))
    shown = [
        _wall_table(table, children)
        for table in current.select_related("group").prefetch_related(places)
        if _is_in_use(table, children, groups)
    ]
    return Wall(
        here=[child for pupil_id, child in children.items() if pupil_id in here],
        missing=[child for pupil_id, child in children.items() if pupil_id not in here],
        knocks=_knocks(lesson, children),
        tables=sorted(shown, key=lambda each: (each.number is None, each.number, each.table.id)),
    )


def knocks_of(lesson: Lesson) -> list[tuple[Knock, Child]]:
    return _knocks(lesson, _children_of(lesson))


def _children_of(lesson: Lesson) -> dict[str, Child]:
    """The class in alphabetical order, by pupil id."""
    pupils = list(lesson.school_class.pupils)
    names, language = short_names(pupils), lesson.school_class.school.language
    pupils.sort(key=lambda pupil: alphabetical(names[pupil.id], language))
    return {pupil.id: Child(names[pupil.id], pupil.avatar) for pupil in pupils}


def _knocks(lesson: Lesson, children: dict[str, Child]) -> list[tuple[Knock, Child]]:
    waiting = Knock.objects.valid().filter(lesson_code__lesson=lesson, let_in=False)
    in_class = waiting.filter(pupil__in=children).order_by("expires_at")
    return [(knock, children[knock.pupil_id]) for knock in in_class]


def _is_in_use(table: Table, children: dict[str, Child], groups: dict[str, int]) -> bool:
    """A game goes when its children have left the class, and a result when they have moved on."""
    if table.is_projected:
        return True
    seated = [place.pupil_id for place in table.places.all() if place.pupil_id]
    if table.status == Status.PLAYING:
        return any(pupil_id in children for pupil_id in seated)
    return any(groups.get(pupil_id) == table.group.id for pupil_id in seated)


def _wall_table(table: Table, children: dict[str, Child]) -> WallTable:
    places = [place for place in table.places.all() if place.pupil_id in children]
    loaded = LoadedTable(table, [Player.of(place) for place in places])
    playing = table.status == Status.PLAYING
    running = playing and not table.paused

    def is_long_ago(moment: datetime) -> bool:
        return running and loaded.now - max(moment, table.woken_at) >= STUCK_AFTER

    def child(player: Player) -> Child:
        question = loaded.question_for(player.seat) or {}
        is_asked = bool(question) and question["given"]["member"] == player.member
        return replace(
            children[player.id],
            offline=playing and pace.is_away(loaded, [player]),
            stuck_on_check=is_asked and is_long_ago(datetime.fromisoformat(question["asked_at"])),
        )

    seats = []
    for seat in range(table.seats):
        players, to_move = loaded.at_seat(seat), running and loaded.game.turn == seat
        stuck = bool(players) and to_move and is_long_ago(table.turn_started_at)
        seated = list(map(child, players))
        is_awaited = running and loaded.game.turn is None and seat in loaded.game.owed
        is_idle = any(c.stuck_on_check for c in seated) or all(c.offline for c in seated)
        seats.append(WallSeat(seated, to_move, stuck, is_awaited and is_idle))
    number = table.group.number if hasattr(table, "group") else None
    return WallTable(number, table, seats, round(100 * loaded.game.progress))
