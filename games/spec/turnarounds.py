"""7 x 8 and 8 x 7 lend each other weight as figures are read, so no topic waits for another."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar

from games.facts.knowledge import with_turnarounds
from games.spec.metrics import Subject
from games.spec.registry import GAMES

FiguresT = TypeVar("FiguresT")


def related(by_subject: Mapping[Subject, FiguresT]) -> dict[Subject, FiguresT]:
    """Of one child."""
    tables: defaultdict[tuple[str, str], dict[int, Any]] = defaultdict(dict)
    for subject, figures in by_subject.items():
        if subject.game in GAMES and GAMES[subject.game].metrics.has_turnarounds:
            tables[subject.game, subject.variant][subject.topic] = figures
    return dict(by_subject) | {
        Subject(game, topic, variant): figures
        for (game, variant), by_topic in tables.items()
        for topic, figures in with_turnarounds(by_topic).items()
    }
