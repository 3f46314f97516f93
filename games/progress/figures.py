"""Stored figures, read one way for the dashboard, the API, the exports and the report."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import Pupil
from games.progress import backlog, dates
from games.progress.models import OUTDATED, Figures, PupilTopic, Week
from games.progress.scope import EVERYTHING, Scope
from games.rules.fields import Json
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES
from games.spec.turnarounds import related
from schoolgames.common.dataclass_json import Misshapen, from_json

SUBJECT = {name: F(f"pupil_topic__{name}") for name in ("game", "topic", "variant")}

WholeWeeks = dict[tuple[int, str], Json]  # by pupil topic and Monday


@dataclass(frozen=True)
class PupilFigures:
    pupil: Pupil
    games: dict[str, list[TopicFigures[Any]]]  # every installed game, each by rising topic

    @property
    def topics(self) -> dict[Subject, TopicFigures[Any]]:
        return {found.subject: found for played in self.games.values() for found in played}


def figures_of(
    pupils: Iterable[Pupil],
    scope: Scope = EVERYTHING,
    *,
    weekly: bool = False,
    facts: bool = True,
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
        "pupil", *SUBJECT, "pupil_topic", "metrics_version", "figures", *["weeks"] * weekly
    )
    stale = set()
    whole = _whole_weeks(children, scope) if weekly and not scope.dates else {}
    for row in rows.order_by("topic", "variant"):
        subject, metrics = Subject(*(row[name] for name in SUBJECT)), GAMES[row["game"]].metrics
        weeks: dict[date, Any] = {}
        if not facts and isinstance(row["figures"], dict):
            row["figures"].pop("facts", None)
        with suppress(Misshapen):
            figures = from_json(metrics.figures_type, row["figures"])
            children[row["pupil"]].games[subject.game].append(TopicFigures(subject, figures, weeks))
            weeks |= _read_weeks(metrics.figures_type, _completed(row, whole))
            if row["metrics_version"] == metrics.version:
                continue
        stale.add(row["pupil_topic"])
    if stale and (unnoticed := PupilTopic.objects.filter(~OUTDATED, id__in=stale)).exists():
        Week.objects.filter(pupil_topic__in=unnoticed).update(mark=0)  # they may be the cause
        backlog.outdate(unnoticed)
    return list(map(_with_turnarounds, children.values()) if facts else children.values())


def _with_turnarounds(child: PupilFigures) -> PupilFigures:
    figures = related({subject: found.figures for subject, found in child.topics.items()})
    games = {
        game: [replace(found, figures=figures[found.subject]) for found in played]
        for game, played in child.games.items()
    }
    return PupilFigures(child.pupil, games)


def _whole_weeks(pupil_ids: Collection[str], scope: Scope) -> WholeWeeks:
    rows = Week.objects.filter(pupil_topic__pupil__in=pupil_ids, setting=scope.setting)
    found = rows.values_list("pupil_topic", "monday", "figures")
    return {(topic, str(monday)): figures for topic, monday, figures in found}


def _completed(row: Json, whole: WholeWeeks) -> Iterator[Json]:
    for week in row.get("weeks", []):
        yield whole.get((row["pupil_topic"], week["week"]), {}) | week


def _read_weeks(shape: type[Any], stored: Iterable[Json]) -> dict[date, Any]:
    try:
        return {date.fromisoformat(week["week"]): from_json(shape, week) for week in stored}
    except (KeyError, TypeError, ValueError) as error:
        raise Misshapen(str(error)) from error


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


def stored_figures(pupil: Pupil) -> list[Json]:
    """As they stand in the database, for handing over a child's data."""
    rows = Figures.objects.filter(pupil_topic__pupil=pupil, **EVERYTHING.as_dict)
    whole = _whole_weeks([pupil.id], EVERYTHING)
    stored: list[Json] = [*map(dict, rows.values("pupil_topic", "figures", "weeks", **SUBJECT))]
    return [
        {name: row[name] for name in ("figures", *SUBJECT)} | {"weeks": [*_completed(row, whole)]}
        for row in stored
    ]
