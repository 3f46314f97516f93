"""What every game provides. Play, records and metrics know games only through this."""

from abc import ABCMeta, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from msgspec import Struct, StructMeta, convert, json

from games.facts.learner import Learner
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.options import Options

T = TypeVar("T")

if TYPE_CHECKING:  # so that mypy checks the fields
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace


class Move(Struct, frozen=True, kw_only=True, omit_defaults=True):
    type: ClassVar[str]
    # False for the answer to a question, which is given while the others play.
    takes_turn: ClassVar[bool] = True

    # Made with help, or just after the fact was shown. At a table it is the server that says so.
    practice: bool = False

    def dump(self) -> Json:
        """A field that has a default is left out while it is at it."""
        return {"type": self.type, **_as_json(self)}

    def with_help(self) -> Self:
        return replace(self, practice=True)

    def without_remarks(self) -> Self:
        """A bot may think aloud on its own seat, but not with a child's cards."""
        return self


MoveT = TypeVar("MoveT", bound=Move)
OptionsT = TypeVar("OptionsT", bound=Options)


class _AbstractStruct(StructMeta, ABCMeta):
    pass


class Game(
    Struct,
    Generic[OptionsT, MoveT],
    metaclass=_AbstractStruct,
    frozen=True,
    forbid_unknown_fields=True,
):
    """One moment of one game. Immutable: `apply` returns the next moment."""

    name: ClassVar[str]
    version: ClassVar[int]  # a change of rules is a new class; stored games keep the old one
    seat_counts: ClassVar[range]
    options_type: ClassVar[type[Options]]
    move_types: ClassVar[tuple[type[Move], ...]]
    verdicts: ClassVar[type[StrEnum]]
    # The verdicts that homework counts as answers. A move that is usually right by luck is none.
    right_verdicts: ClassVar[tuple[str, ...]] = ("right",)
    wrong_verdicts: ClassVar[tuple[str, ...]] = ("wrong", "skipped")
    # Those that push the class's robot back in a lesson, in a game without stars.
    good_verdicts: ClassVar[tuple[str, ...]] = ("ok", "right")
    # What children do by themselves once it is over. A lesson's break is that much longer.
    seconds_afterwards: ClassVar[float] = 0
    # The keys that `shuffle` adds to a record, with their types, for the API's schema.
    shuffled_types: ClassVar[Mapping[str, object]] = {}

    turn: int | None  # the seat to move, or None after the last turn

    @classmethod
    def read_options(cls, raw: Raw, seats: int) -> OptionsT:
        """The options with every default filled in, fit to be pinned on a table."""
        if seats not in cls.seat_counts:
            raise Unreadable(
                gettext_noop("This game takes %(low)s to %(high)s seats, not %(seats)s."),
                low=cls.seat_counts[0],
                high=cls.seat_counts[-1],
                seats=seats,
            )
        return cast(OptionsT, cls.options_type.read(raw).for_table(seats))

    @classmethod
    def asks_for_answers(cls, options: OptionsT) -> bool:
        """Whether a game with these options has any move that homework counts."""
        return True

    @classmethod
    def adapts(cls, options: OptionsT) -> bool:
        """Whether it matters what the children know. If not, that is never looked up."""
        return False

    @classmethod
    def learning(cls, options: OptionsT, learner: Learner) -> Json | None:
        """What a child's own screen needs to teach them, if the game adapts."""
        return None

    @classmethod
    def shuffle(cls, options: OptionsT, rng: Random, learners: Sequence[Learner] = ()) -> Json:
        """All that chance decides, drawn up front so that it can be stored with the game.

        With `options` it replaces those of the record, to add what follows from the school.
        """
        return {}

    @classmethod
    @abstractmethod
    def start(cls, options: OptionsT, seats: int, shuffled: Raw) -> Self: ...

    @classmethod
    @abstractmethod
    def read_move(cls, raw: Raw) -> MoveT: ...

    def marked(
        self, seat: int, move: MoveT, learning: Sequence[Json | None], *, by_bot: bool
    ) -> MoveT:
        """The move as it is logged, given the `learning` of each child at the seat."""
        return move

    @abstractmethod
    def judge(self, seat: int, move: MoveT) -> StrEnum:
        """What the move shows of the player. Raises IllegalMove if it cannot be made."""

    @abstractmethod
    def after(self, seat: int, move: MoveT, verdict: Any) -> Self:
        """The game after a move to which `judge` has given this verdict."""

    def apply(self, seat: int, move: MoveT) -> Self:
        """The game after the move. Raises IllegalMove if it cannot be made."""
        return self.after(seat, move, self.judge(seat, move))

    def facts_met(self, seat: int, move: MoveT) -> dict[str, bool]:
        """For a lesson's wall: each fact, as written, that a legal move recalls or misses."""
        return {}

    @abstractmethod
    def view(self, seat: int | None) -> Json:
        """All that a seat may see; with None, all that an onlooker may."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @property
    def stars(self) -> tuple[int, ...]:
        """By seat; empty in a game without them."""
        return ()

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is finished."""

    @property
    @abstractmethod
    def progress(self) -> float:
        """Roughly how much of the game has been played, from 0 to 1."""

    @property
    def seconds_to_look(self) -> float:
        """The extra time that children need to take in what just happened."""
        return 0

    @property
    def bot_pace(self) -> float:
        """The share of their usual time that bots take."""
        return 1

    def question(self, seat: int, members: Mapping[int, Learner], rng: Random) -> Json | None:
        """What to ask one of a seat's members in private: the fixed fields of the answer."""
        return None

    @property
    def owed(self) -> tuple[int, ...]:
        """The seats that have a question to come, without which the game cannot finish."""
        return ()

    def as_it_stands(self) -> Self:
        """For a record's result: without the questions that a record need not answer."""
        return self

    def bot_answer(self, seat: int, right: bool, rng: Random) -> MoveT:
        """Settles one question that the seat is owed."""
        raise NotImplementedError

    def passing(self, question: Json | None) -> MoveT | None:
        """The move that gives no answer to a question, or with None to the turn.

        Help is offered only where there is one, so that help can always be logged.
        """
        return None

    def was_shown(self, seat: int, move: MoveT) -> bool:
        """Whether the seat's screen has just taught what this move answers."""
        return False

    @property
    def finished(self) -> bool:
        return self.turn is None and not self.owed

    def require_turn(self, seat: int) -> None:
        if self.turn is None:
            raise IllegalMove(gettext_noop("The game is over."))
        if seat != self.turn:
            raise IllegalMove(
                gettext_noop("Seat %(seat)s moved out of turn: it is the turn of seat %(turn)s."),
                seat=seat,
                turn=self.turn,
            )

    def seats_scoring(self, score: int) -> tuple[int, ...]:
        return tuple(seat for seat, own in enumerate(self.scores) if own == score)

    def dump(self) -> Json:
        return _as_json(self)

    @classmethod
    def load(cls, stored: Raw) -> Self:
        """Raises a ValueError if it does not fit the fields."""
        return convert(stored, cls)


AnyGame = Game[Any, Any]


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _as_json(fields: Struct) -> Json:
    return json.decode(json.encode(fields), type=dict)
