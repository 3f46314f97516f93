"""Stored figures, read one way for the dashboard, the API, the exports and the report."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from statistics import fmean
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import Pupil
from games.progress import backlog, dates
from games.progress.history import History
from games.progress.models import OUTDATED, Figures, PupilTopic
from games.progress.scope import EVERYTHING, Scope
from games.rules.fields import Json
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES
from games.spec.turnarounds import related
from schoolgames.common.dataclass_json import Misshapen, from_json, to_json

SUBJECT = {name: F(f"pupil_topic__{name}") for name in ("game", "topic", "variant")}


@dataclass(frozen=True)
class PupilFigures:
    pupil: Pupil
    games: dict[str, list[TopicFigures[Any]]]  # every installed game, each by rising topic

    @property
    def topics(self) -> dict[Subject, TopicFigures[Any]]:
        return {found.subject: found for played in self.games.values() for found in played}


def figures_of(
    pupils: Iterable[Pupil], scope: Scope = EVERYTHING, *, facts: bool = True
) -> list[PupilFigures]:
    """What is stale is queued to be made again, and shown meanwhile if it can still be read.

    Reading the facts takes most of the time, so a page that shows none leaves them out.
    """
    children = {pupil.id: PupilFigures(pupil, {game: [] for game in GAMES}) for pupil in pupils}
    stored: QuerySet[Any] = (
        dates.made_now(children, scope) if scope.dates else Figures.objects.filter(**scope.as_dict)
    )
    stored = stored.annotate(pupil=F("pupil_topic__pupil"), **SUBJECT)
    rows = stored.filter(pupil__in=children, game__in=list(GAMES)).values(
        "pupil", *SUBJECT, "pupil_topic", "metrics_version", "figures"
    )
    stale = set()
    for row in rows.order_by("topic", "variant"):
        subject, metrics = Subject(*(row[name] for name in SUBJECT)), GAMES[row["game"]].metrics
        if not facts and isinstance(row["figures"], dict):
            row["figures"].pop("facts", None)
        with suppress(Misshapen):
            figures = from_json(metrics.figures_type, row["figures"])
            children[row["pupil"]].games[subject.game].append(TopicFigures(subject, figures))
            if row["metrics_version"] == metrics.version:
                continue
        stale.add(row["pupil_topic"])
    if stale and (unnoticed := PupilTopic.objects.filter(~OUTDATED, id__in=stale)).exists():
        Figures.objects.filter(pupil_topic__in=unnoticed).update(mark=0)  # or they would be kept
        backlog.outdate(unnoticed)
    return list(map(_with_turnarounds, children.values()) if facts else children.values())


def _with_turnarounds(child: PupilFigures) -> PupilFigures:
    figures = related({subject: found.figures for subject, found in child.topics.items()})
    games = {
        game: [replace(found, figures=figures[found.subject]) for found in played]
        for game, played in child.games.items()
    }
    return PupilFigures(child.pupil, games)


def skills_of(pupils: Iterable[Pupil], game: str, topics: Collection[int]) -> dict[str, float]:
    """For seating by level: each child's skill on these topics, or failing that on any."""
    near: defaultdict[str, list[float]] = defaultdict(list)
    other: defaultdict[str, list[float]] = defaultdict(list)
    for child in figures_of(pupils):
        for subject, found in child.topics.items():
            if (skill := found.figures.strength) is not None:
                is_near = subject.game == game and subject.topic in topics
                (near if is_near else other)[child.pupil.id].append(skill)
    return {pupil: fmean(skills) for pupil, skills in (other | near).items()}


def stored_figures(pupil: Pupil) -> Iterator[Json]:
    """As they stand in the database, with those of each week, for handing over."""
    rows = Figures.objects.filter(pupil_topic__pupil=pupil, **EVERYTHING.as_dict)
    for row in rows.select_related("pupil_topic"):
        topic = row.pupil_topic
        is_installed = topic.game in GAMES
        weeks = History(topic, pupil.school).weeks(EVERYTHING, knowing=True) if is_installed else {}
        listed = [{"week": str(monday), **to_json(week)} for monday, week in weeks.items()]
        yield {"figures": row.figures, **asdict(topic.subject), "weeks": listed}
