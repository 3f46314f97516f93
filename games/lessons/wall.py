"""What the teacher's live wall shows. It is read from the tables; moves do no work for it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Prefetch, Q

from accounts.models import Knock, Pupil
from accounts.names import short_names
from accounts.sorting import alphabetical
from games.lessons.attendance import present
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


@dataclass(frozen=True)
class WallSeat:
    children: list[Child]  # none on a bot's seat
    to_move: bool
    stuck: bool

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
        return any(seat.stuck or seat.offline for seat in self.seats)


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
    pupils = list(lesson.school_class.pupils)
    names, language = short_names(pupils), lesson.school_class.school.language
    pupils.sort(key=lambda pupil: alphabetical(names[pupil.id], language))
    here = set(present(lesson).values_list("pupil", flat=True))

    def child(pupil: Pupil | Player, offline: bool = False) -> Child:
        return Child(names.get(pupil.id, pupil.given), pupil.avatar, offline)

    def wall_table(table: Table) -> WallTable:
        loaded = LoadedTable(
            table, [Player.of(place) for place in table.places.all() if place.pupil]
        )
        playing = table.status == Status.PLAYING
        waited = loaded.now - max(table.turn_started_at, table.woken_at)
        seats = []
        for seat in range(table.seats):
            children = [
                child(player, playing and pace.is_away(loaded, [player]))
                for player in loaded.at_seat(seat)
            ]
            to_move = playing and not table.paused and loaded.game.turn == seat
            seats.append(
                WallSeat(children, to_move, bool(children) and to_move and waited >= STUCK_AFTER)
            )
        number = table.group.number if hasattr(table, "group") else None
        return WallTable(number, table, seats, round(100 * loaded.game.progress))

    places = Prefetch("places", Place.objects.select_related("pupil__aids"))
    current = lesson.tables.filter(Q(group__isnull=False) | Q(status=Status.PLAYING))
    shown = map(wall_table, current.select_related("group").prefetch_related(places))
    knocks = Knock.objects.filter(lesson_code__lesson=lesson, let_in=False).select_related("pupil")
    return Wall(
        here=[child(pupil) for pupil in pupils if pupil.id in here],
        missing=[child(pupil) for pupil in pupils if pupil.id not in here],
        knocks=[(knock, child(knock.pupil)) for knock in knocks.order_by("pupil__given")],
        tables=sorted(shown, key=lambda each: (each.number is None, each.number, each.table.id)),
    )
