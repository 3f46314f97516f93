"""The places on a child's map: each times table, and each other game that is on the path."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from games.facts.fact import TIMES_TABLES
from games.spec.game import GameSpec
from games.spec.path import OnThePath
from games.spec.registry import GAMES
from games.spec.what_next import table_title


@dataclass(frozen=True)
class Stop:
    game: str
    topic: int

    @classmethod
    def of(cls, game: str, topic: int) -> Self | None:
        """A game without times tables has one stop, towards which all its topics count."""
        spec = GAMES.get(game)
        if spec is None or spec.on_the_path is None or topic not in spec.topic.allowed:
            return None
        return cls(game, topic if game == TIMES_TABLES else spec.usual_topic)

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.game]

    @property
    def path(self) -> OnThePath:
        assert self.spec.on_the_path, "only a game on the path has stops"
        return self.spec.on_the_path

    @property
    def is_table(self) -> bool:
        return self.game == TIMES_TABLES

    @property
    def has_ladder(self) -> bool:
        return self.topic not in self.path.without_ladder

    @property
    def key(self) -> str:
        return f"{self.game}/{self.topic}"

    @property
    def title(self) -> str:
        return table_title(self.topic) if self.is_table else str(self.spec.label)

    @property
    def sign(self) -> str:
        """What stands on its medal."""
        return self.path.sign % {"topic": self.topic}


def table_stops(tables: Sequence[int]) -> list[Stop]:
    return [Stop(TIMES_TABLES, table) for table in tables]


def other_stops() -> list[Stop]:
    return [
        Stop(spec.name, spec.usual_topic)
        for spec in GAMES.values()
        if spec.on_the_path and spec.name != TIMES_TABLES
    ]
