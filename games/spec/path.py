"""How a game takes part in the child's path."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.facts.knowledge import Knowledge
from games.rules.bots import BotLevel
from games.rules.options import Value
from games.spec.metrics import TopicFigures
from games.spec.wording import Words


@dataclass(frozen=True)
class Rung:
    """One table of robots to beat."""

    name: str  # stored with a win, so it never changes
    label: Words
    seats: int
    robots: BotLevel | None  # None for those that match the child
    options: Mapping[str, Value] = field(default_factory=dict)
    is_challenge: bool = False  # the big Play button keeps it for children who are secure
    sign: str = ""  # drawn in place of the robots, where those vary
    is_for: Callable[[Knowledge], bool] = lambda known: True  # it stays shut for other children


@dataclass(frozen=True, kw_only=True)
class OnThePath:
    sign: str  # a few characters for its medals, in which %(topic)s may stand
    ladder: Sequence[Rung]  # from the bottom, which is no challenge
    without_ladder: Collection[int] = ()  # topics on which luck decides the game
    deserves_gold: Callable[[TopicFigures[Any]], bool]  # from a secure child's recent figures
    way_to_gold: Words  # the same, in a child's words
    sum_of: Callable[[int, int], tuple[str, int]]  # with its answer, for a topic's numbered fact
