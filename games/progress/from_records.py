"""Figures straight from game records, by the same two steps as those that are stored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from operator import itemgetter
from typing import Any

from games.facts.knowledge import USUAL_TABLE_SIZE, Knowledge
from games.rules.fields import Json
from games.rules.records import Replay
from games.spec.metrics import AnyFigures, Played, Subject
from games.spec.registry import GAMES, card_games
from games.spec.turnarounds import related
from schoolgames.common.dataclass_json import figure_at, to_json

ByPupil = dict[tuple[str, Subject], AnyFigures]
Observed = Mapping[tuple[str, Subject], object]  # evidence, by pupil and subject


def observe(played: Replay) -> Observed:
    subject = Subject.of(played)
    metrics = GAMES[subject.game].metrics
    own = {(pupil, subject): each for pupil, each in metrics.observe(played).items()}
    return own | {key: each for key, each in metrics.lends(played).items() if key[1].game in GAMES}


def analyse(replays: Iterable[Replay], times_up_to: int = USUAL_TABLE_SIZE) -> ByPupil:
    """A repeated id counts once, by its first fullest record. Only own work gives an entry."""
    fullest: dict[str, tuple[int, datetime, Observed]] = {}
    for played in replays:
        if played.id not in fullest or len(played.steps) > fullest[played.id][0]:
            fullest[played.id] = len(played.steps), played.started, observe(played)

    histories: defaultdict[str, defaultdict[Subject, list[Played[Any]]]]
    histories = defaultdict(lambda: defaultdict(list))
    for _, started, observed in sorted(fullest.values(), key=itemgetter(1)):
        for (pupil, subject), evidence in observed.items():
            histories[pupil][subject].append(Played(started, evidence, times_up_to))

    found: ByPupil = {}
    for pupil, subjects in sorted(histories.items()):
        summaries = {
            subject: GAMES[subject.game].metrics.tallies.summarise(subject.topic, games)
            for subject, games in subjects.items()
        }
        for subject, figures in sorted(related(summaries).items()):
            if figures.games or (isinstance(figures, Knowledge) and figures.skill):
                found[pupil, subject] = figures
    return found


def as_json(found: ByPupil) -> Json:
    """In the shape that docs/formats.md gives."""
    pupils: Json = {}
    for (pupil, subject), figures in found.items():
        shown = pupils.setdefault(pupil, {name: {} for name in card_games()})
        shown = shown.setdefault(subject.game, {})
        shown[subject.key], stored = {}, to_json(_public(vars(figures)))
        for path in GAMES[subject.game].metrics.in_analyse:
            group, _, name = path.rpartition(".")
            within = shown[subject.key].setdefault(group, {}) if group else shown[subject.key]
            within[name] = figure_at(stored, path)
    return {"pupils": pupils}


def _public(value: Any) -> Any:
    """A dataclass that lists its `public` fields gives only those."""
    if isinstance(value, dict):
        return {key: _public(item) for key, item in value.items()}
    if hasattr(value, "public"):
        return {name: getattr(value, name) for name in value.public}
    return value
