"""Figures straight from game records, by the same two steps as those that are stored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from games.rules.fields import Json
from games.rules.records import Replay
from games.spec.metrics import AnyFigures, Played, Subject
from games.spec.registry import GAMES
from schoolgames.common.dataclass_json import figure_at, to_json

ByPupil = dict[tuple[str, Subject], AnyFigures]


def observe(played: Replay) -> Mapping[tuple[str, Subject], Played[Any]]:
    """By pupil and subject."""
    subject = Subject.of(played)
    seen = GAMES[subject.game].metrics.observe(played)
    return {(pupil, subject): Played(played.started, each) for pupil, each in seen.items()}


def analyse(replays: Iterable[Replay]) -> ByPupil:
    """A repeated id counts once, by its first fullest record. Only own work gives an entry."""
    fullest: dict[str, tuple[int, Mapping[tuple[str, Subject], Played[Any]]]] = {}
    for played in replays:
        if played.id not in fullest or len(played.steps) > fullest[played.id][0]:
            fullest[played.id] = len(played.steps), observe(played)

    histories: defaultdict[tuple[str, Subject], list[Played[Any]]] = defaultdict(list)
    for _, observed in fullest.values():
        for key, game in observed.items():
            histories[key].append(game)

    found: ByPupil = {}
    for (pupil, subject), games in sorted(histories.items()):
        games.sort(key=lambda game: game.started)
        if (figures := GAMES[subject.game].metrics.summarise(subject.topic, games)).games:
            found[pupil, subject] = figures
    return found


def as_json(found: ByPupil) -> Json:
    """In the shape that docs/formats.md gives."""
    pupils: Json = {}
    for (pupil, subject), figures in found.items():
        shown = pupils.setdefault(pupil, {name: {} for name in GAMES})[subject.game]
        shown[subject.key], stored = {}, to_json(figures)
        for path in GAMES[subject.game].metrics.in_analyse:
            group, _, name = path.rpartition(".")
            within = shown[subject.key].setdefault(group, {}) if group else shown[subject.key]
            within[name] = figure_at(stored, path)
    return {"pupils": pupils}
