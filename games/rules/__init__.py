"""The games' rules, bots and record format. Standard library only."""

from typing import Any

from games.rules.game import Game
from games.rules.multiples import Multiples
from games.rules.tens import Tens

GAMES: dict[str, type[Game[Any]]] = {Multiples.name: Multiples, Tens.name: Tens}
