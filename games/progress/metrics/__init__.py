"""Pure metrics over judged moves. docs/metrics.md defines every figure and says why.

Each game has two steps: `observe` boils one replay down to each pupil's evidence, and
`summarise` turns a pupil's evidence from many games, oldest first, into figures.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Protocol

from games.catalogue.multiples.rules import Multiples
from games.catalogue.tens.rules import Tens
from games.progress.metrics import multiples, tens
from games.progress.metrics.evidence import GameEvidence, Kind
from games.rules.fields import Json
from games.rules.records import Replay


class Metrics(Protocol):
    def observe(self, played: Replay) -> dict[str, Json]: ...

    def rates(self, games: Sequence[GameEvidence]) -> Json: ...

    def summarise(self, topic: int, games: Sequence[GameEvidence]) -> Json: ...

    def headline(self, figures: Json) -> Json: ...

    def strength(self, figures: Json) -> float | None:
        """From 0 to 1, for seating children by level. Never shown."""


METRICS: dict[str, Metrics] = {Multiples.name: multiples, Tens.name: tens}


def analyse(replays: Iterable[Replay]) -> Json:
    """Every pupil's headline figures, by game and topic."""
    fullest: dict[str, tuple[int, list[tuple[tuple[str, str, int], GameEvidence]]]] = {}
    for played in replays:
        if played.id not in fullest or len(played.steps) > fullest[played.id][0]:
            name = played.end.name
            fullest[played.id] = (
                len(played.steps),
                [
                    ((pupil, name, played.topic), GameEvidence(played.started, facts))
                    for pupil, facts in METRICS[name].observe(played).items()
                    if Kind.OWN in facts
                ],
            )

    histories: defaultdict[tuple[str, str, int], list[GameEvidence]] = defaultdict(list)
    for _, observed in fullest.values():
        for key, evidence in observed:
            histories[key].append(evidence)

    pupils: Json = {}
    for (pupil, name, topic), games in sorted(histories.items()):
        games.sort(key=lambda evidence: evidence.started)
        by_game = pupils.setdefault(pupil, {game: {} for game in METRICS})
        by_game[name][str(topic)] = METRICS[name].headline(METRICS[name].summarise(topic, games))
    return {"pupils": pupils}
