"""What a child knows: of one fact, of one table, and in all. docs/metrics.md defines each word."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum

from msgspec import Struct

from games.facts.fact import TIMES_TABLES, Fact

SECURE_FROM, NEEDS_HELP_UNDER = 0.85, 0.65
DECIMALS = 4


class Level(StrEnum):
    SECURE = "secure"
    DEVELOPING = "developing"
    NEEDS_HELP = "needs_help"
    UNCLEAR = "unclear"


class FactState(StrEnum):
    KNOWN = "known"
    SHAKY = "shaky"
    MISSING = "missing"
    UNSEEN = "unseen"


class Recall(StrEnum):
    """How a known fact comes to the child."""

    BY_HEART = "by_heart"
    WORKED_OUT = "worked_out"


class Trouble(StrEnum):
    """What best explains a child's mistakes."""

    LACKS_FACTS = "lacks_facts"
    TAPS_BLINDLY = "taps_blindly"
    SLIPS_IN_ADDING = "slips_in_adding"


class Mastery(Struct, frozen=True):
    """Of one fact."""

    public = ("state", "met", "right", "recall", "seconds")

    state: FactState
    chance: float  # that the child knows it
    recall: Recall | None = None  # None unless it is known and has been timed enough
    seconds: float | None = None  # the median of the latest right answers
    met: int = 0
    right: int = 0
    helped: int = 0  # of `met`, the times that the child asked for help
    typed: int = 0  # and those that they answered from memory, rather than by choosing cards
    typed_right: int = 0
    days_recalled: int = 0  # separate days with a right typed answer
    due_on: date | None = None

    @property
    def is_weak(self) -> bool:
        """One that is merely unproven is no weakness."""
        return self.state in (FactState.MISSING, FactState.SHAKY) and self.right < self.met

    def is_due(self, today: date) -> bool:
        return self.due_on is not None and self.due_on <= today


class Skill(Struct, frozen=True):
    """The share of the table that the child gets right when it comes up, with its 80% interval."""

    mean: float
    low: float
    high: float


class Knowledge(Struct, frozen=True):
    """Of one times table, with its facts by how many times, or of the facts of Tens."""

    facts: dict[int, Mastery] = {}
    skill: Skill | None = None
    level: Level = Level.UNCLEAR
    sure: bool = False
    is_proven: bool = False  # enough for a medal, and for the word "knows"
    by_heart: bool | None = None  # None while there are too few timed answers
    trouble: Trouble | None = None
    is_begun: bool = False  # worked on itself, and not only in a placement or the other way round
    worked_on: date | None = None  # the last day of that
    is_on_paper: bool = False  # that work was a sheet
    level_days: int = 0  # on how many days its facts have come up

    def count(self, *wanted: FactState | Recall) -> int:
        return sum(each.state in wanted or each.recall in wanted for each in self.facts.values())

    @property
    def is_all_known(self) -> bool:
        return self.count(FactState.KNOWN) == len(self.facts) > 0


class Forecast(Struct, frozen=True):
    """Marks out of 25 in England's tables check, with an 80% interval for one sitting."""

    public = ("expected", "low", "high")

    expected: float
    low: int
    high: int
    costly: tuple[Fact, ...]  # those that would lose the most marks, the worst first


class Placement(Struct, frozen=True):
    day: date
    right: int
    asked: int


class FactRecord(Struct, frozen=True):
    """A child's one record of the times tables. 7 x 8 is the same under both its tables."""

    tables: dict[int, Knowledge] = {}  # those of which anything has been seen
    seem_secure: tuple[int, ...] = ()  # going by all else too, so also tables without a level
    seem_developing: tuple[int, ...] = ()  # likewise
    games: dict[str, Knowledge] = {}  # of a game that has facts of its own, such as Tens
    check: Forecast | None = None  # None while there is too little play
    placement: Placement | None = None  # the latest

    def table(self, table: int) -> Knowledge:
        return self.tables.get(table, NOT_MET)

    def on(self, game: str, topic: int) -> Knowledge:
        return self.table(topic) if game == TIMES_TABLES else self.games.get(game, NOT_MET)

    def of(self, fact: Fact) -> Mastery:
        for table, times in (fact[::-1], fact):
            if found := self.table(table).facts.get(times):
                return found
        return unseen(fact.ease)

    def facts(self, tables: Sequence[int] = ()) -> Iterator[tuple[Fact, Mastery]]:
        """Each once, named by the first of these tables that holds it. Any others follow."""
        named = set()
        for table in dict.fromkeys([*tables, *self.tables]):
            for times, known in self.table(table).facts.items():
                if (fact := Fact(times, table)).either_way not in named:
                    named.add(fact.either_way)
                    yield fact, known

    def count(self, *wanted: FactState | Recall) -> int:
        return sum(each.state in wanted or each.recall in wanted for _, each in self.facts())


NOT_MET = Knowledge()


def unseen(ease: float) -> Mastery:
    return Mastery(FactState.UNSEEN, round(ease / (1 + ease), DECIMALS))
