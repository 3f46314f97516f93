"""What the teacher's wall shows. It is read from the tables' rows, never from their logs.

A page draws its live part again when the `repr` of what it shows changes; see `news`. So a new
field needs nothing more to be live. What changes with every move is left out of the `repr`.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

from accounts.models import Knock, Pupil
from accounts.names import short_names
from accounts.sorting import alphabetical
from games.lessons import robot, today
from games.lessons.marks import Mark, marks_of
from games.lessons.models import Attendance, Lesson
from games.lessons.reading import Reading
from games.lessons.robot import Pushed
from games.lessons.today import Outcome
from games.play import pace, sharing
from games.play.loaded_table import LoadedTable
from games.play.models import Place, Status, Table
from games.play.storage import Player

MOST_OPEN_MARKS = 5


@dataclass(frozen=True)
class Child:
    name: str
    avatar: str
    offline: bool = False
    stuck_on_question: bool = False


@dataclass(frozen=True)
class WallSeat:
    children: list[Child]  # none on a bot's seat
    to_move: bool = field(repr=False)
    stuck: bool
    holds_up_the_end: bool  # every card is played, and its last stars are not being answered
    stand_in_for: int | None  # the turn that the teacher may have a bot play

    @property
    def offline(self) -> bool:
        return bool(self.children) and all(child.offline for child in self.children)


@dataclass(frozen=True)
class WallTable:
    number: int | None  # None for a latecomer's game against bots
    table: Table
    is_playing: bool
    seats: list[WallSeat]
    percent: int = field(repr=False)
    turn: int | None = field(repr=False)

    @property
    def children(self) -> list[Child]:
        return sorted(
            (child for seat in self.seats for child in seat.children), key=lambda c: c.name
        )

    @property
    def needs_teacher(self) -> bool:
        stuck_on_question = any(child.stuck_on_question for child in self.children)
        return stuck_on_question or any(seat.stuck or seat.offline for seat in self.seats)


@dataclass(frozen=True)
class Round:
    """A fact round that everyone does once."""

    finished: int
    children: int  # without those who have gone offline halfway

    @property
    def is_over(self) -> bool:
        return 0 < self.finished == self.children

    @property
    def percent(self) -> int:
        return 100 * self.finished // (self.children or 1)


@dataclass(frozen=True)
class Wall:
    here: list[Child]
    missing: list[Child]  # by turns, only those who have not had one
    knocks: list[tuple[Knock, Child]]
    tables: list[WallTable]
    marks: list[Mark]
    pushed: Pushed = field(repr=False)
    class_size: int
    round: Round | None
    answering: list[Child]  # in that round
    outcomes: list[Outcome]  # of the closing round
    is_first_game: bool

    @property
    def open_marks(self) -> list[Mark]:
        """The worst few, by name, so that a row does not move under her finger at each miss."""
        worst = sorted((m for m in self.marks if m.is_open), key=lambda mark: -mark.misses)
        return [mark for mark in self.marks if mark in worst[:MOST_OPEN_MARKS]]

    @property
    def more_marks(self) -> list[Mark]:
        shown = self.open_marks
        return [mark for mark in self.marks if mark.is_open and mark not in shown]

    @property
    def helped(self) -> list[Mark]:
        return [mark for mark in self.marks if not mark.is_open]

    @property
    def all_finished(self) -> bool:
        return not any(shown.is_playing for shown in self.tables)


def wall_of(lesson: Lesson) -> Wall:
    return wall_from(Reading.of(lesson))


def wall_from(reading: Reading) -> Wall:
    lesson, games, places = reading.lesson, reading.games, reading.places
    children = _children(reading.pupils, lesson.school_class.school.language)
    signed_in = {id_: row for id_, row in reading.signed_in.items() if id_ in children}
    here = reading.here & set(children)
    at_table: defaultdict[str, list[Player]] = defaultdict(list)
    for place in places:
        if place.pupil_id in children:
            at_table[place.table_id].append(_player(place))
    shown = [
        _wall_table(LoadedTable(table, at_table[table.id]), children, signed_in)
        for table in reading.tables
        if _is_in_use(table, at_table[table.id], signed_in)
    ]
    done_once = lesson.dealt and lesson.is_done_once
    rounds = _since_closing(lesson, games) if done_once else []
    turn_at = {each.table.id: each.turn or 0 for each in shown}  # friends answer in seat order
    finished = {
        player.id
        for game in rounds
        for player in at_table[game.id]
        if game.status == Status.FINISHED or player.seat < turn_at.get(game.id, 0)
    }
    if lesson.purpose:  # a card for each tablet would bury the few that need her
        shown = [each for each in shown if each.is_playing and each.needs_teacher]
    # By turns, the class waits for those who have had none, and a round for all who are to come.
    served = {str(place.pupil_id) for place in places if lesson.by_turns} & set(children)
    to_come = served if lesson.closing_at or not lesson.by_turns else set(children)
    tries = today.tries_by_child(games, places)
    names = {pupil_id: child.name for pupil_id, child in children.items()}
    avatars = {pupil_id: child.avatar for pupil_id, child in children.items()}
    return Wall(
        here=[child for pupil_id, child in children.items() if pupil_id in here],
        missing=[child for pupil_id, child in children.items() if pupil_id not in here | served],
        knocks=[
            (knock, children[knock.pupil_id])
            for knock in reading.knocks
            if knock.pupil_id in children
        ],
        tables=sorted(shown, key=lambda each: (each.number is None, each.number, each.table.id)),
        marks=list(marks_of(lesson, signed_in, names, avatars, tries)),
        pushed=robot.pushed(games),
        class_size=len(children),
        round=Round(len(finished), len(finished | here | to_come)) if done_once else None,
        answering=[children[each] for each in children if done_once and each in here - finished],
        outcomes=today.outcomes(lesson, today.tries_by_child(rounds, places)),
        is_first_game=all(game.status == Status.PLAYING for game in games),
    )


def _children(pupils: list[Pupil], language: str) -> dict[str, Child]:
    """In alphabetical order, by pupil id."""
    names = short_names(pupils)
    in_order = sorted(pupils, key=lambda pupil: alphabetical(names[pupil.id], language))
    return {pupil.id: Child(names[pupil.id], pupil.avatar) for pupil in in_order}


def _player(place: Place) -> Player:
    """Without a name, since the wall has its own."""
    where = (place.id, place.seat, place.member)
    return Player(str(place.pupil_id), "", "", 1, "", [], *where, place.seen_at)


def _since_closing(lesson: Lesson, games: list[Table]) -> list[Table]:
    """All of them, in a lesson that has had no closing round."""
    since = lesson.closing_at or lesson.opened_at
    return [game for game in games if game.started_at and game.started_at >= since]


def _is_in_use(table: Table, players: list[Player], signed_in: dict[str, Attendance]) -> bool:
    """A game goes when its children have left the class, and a result when they have moved on."""
    if table.is_projected:
        return True
    if table.status == Status.PLAYING:
        return bool(players)
    rows = (signed_in[player.id] for player in players if player.id in signed_in)
    return any(row.desk == table.desk for row in rows)


def _wall_table(
    loaded: LoadedTable, children: dict[str, Child], signed_in: dict[str, Attendance]
) -> WallTable:
    table = loaded.table
    number = table.desk.number if hasattr(table, "desk") else None
    playing = table.status == Status.PLAYING
    running, turn = playing and not table.paused, loaded.game.turn

    def is_long_ago(moment: datetime) -> bool:
        return running and loaded.now - max(moment, table.woken_at) >= pace.STUCK_AFTER

    def tablet_of(player: Player) -> str:
        """A child who is signed out shares with nobody."""
        return signed_in[player.id].device if player.id in signed_in else player.id

    def has_the_tablet(player: Player) -> bool:
        seats = {each.seat for each in loaded.players if tablet_of(each) == tablet_of(player)}
        return len(seats) == 1 or sharing.seat_on_screen(loaded, seats) == player.seat

    def child(player: Player) -> Child:
        question = loaded.question_for(player.seat) or {}
        is_asked = bool(question) and question["given"]["member"] == player.member
        is_asked = is_asked and has_the_tablet(player)
        return replace(
            children[player.id],
            offline=playing and pace.is_away(loaded, [player]),
            stuck_on_question=is_asked
            and is_long_ago(datetime.fromisoformat(question["asked_at"])),
        )

    def wall_seat(seat: int) -> WallSeat:
        at_it, to_move = list(map(child, loaded.at_seat(seat))), running and turn == seat
        can_play = to_move and any(map(has_the_tablet, loaded.at_seat(seat)))
        stuck = can_play and is_long_ago(table.turn_started_at)
        offline = bool(at_it) and all(each.offline for each in at_it)
        is_awaited = running and turn is None and seat in loaded.game.owed
        holds_up = is_awaited and (offline or any(each.stuck_on_question for each in at_it))
        needs_bot = stuck or holds_up or (to_move and offline)
        return WallSeat(at_it, to_move, stuck, holds_up, table.turn_number if needs_bot else None)

    seats = list(map(wall_seat, range(table.seats)))
    return WallTable(number, table, playing, seats, round(100 * loaded.game.progress), turn)
