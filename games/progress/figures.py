"""Stored figures, read one way for the dashboard, the API, the exports and the report."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Pupil, SchoolClass
from games.catalogue.multiples.options import WARM_UP
from games.catalogue.multiples.rules import Multiples
from games.progress.metrics import METRICS
from games.progress.metrics.multiples import RECENT_GAMES
from games.progress.metrics.skill import Level
from games.progress.metrics.what_next import Suggestion, what_next
from games.progress.models import Figures
from games.progress.scope import EVERYTHING, Scope
from games.rules.fields import Json

LEVEL_LABELS = {
    Level.SECURE: _("Secure"),
    Level.DEVELOPING: _("Developing"),
    Level.NEEDS_HELP: _("Needs help"),
}


@dataclass(frozen=True)
class TopicFigures:
    topic: int
    figures: Json
    weeks: list[Json]


class MultipleFigures(TopicFigures):
    @property
    def level(self) -> Level:
        return Level(self.figures["level"])

    @property
    def label(self) -> str:
        if self.level in LEVEL_LABELS:
            return str(LEVEL_LABELS[self.level])
        if self.topic == WARM_UP:
            return gettext("Warm-up")
        if not self.figures["games"] and self.figures["aided"]["games"]:
            return gettext("With an aid")
        if self.figures["games"] >= RECENT_GAMES:
            return gettext("Between levels")
        return gettext("Not enough play yet")

    @property
    def needs_work(self) -> bool:
        return self.level in (Level.NEEDS_HELP, Level.DEVELOPING)


@dataclass(frozen=True)
class PupilFigures:
    pupil: Pupil
    multiples: dict[int, MultipleFigures] = field(default_factory=dict)  # in rising order
    tens: dict[int, TopicFigures] = field(default_factory=dict)

    def suggestion(self, been_set: Collection[int]) -> Suggestion | None:
        return what_next({n: found.level for n, found in self.multiples.items()}, been_set)


def figures_of(
    pupils: Iterable[Pupil], scope: Scope = EVERYTHING, *, weekly: bool = False
) -> list[PupilFigures]:
    children = {pupil.id: PupilFigures(pupil) for pupil in pupils}
    stored = Figures.objects.filter(summary__pupil__in=children, **scope.as_dict)
    columns = ["summary__pupil", "summary__game", "summary__topic", "figures"]
    rows = stored.order_by("summary__topic").values_list(*columns, *(["weeks"] if weekly else []))
    for pupil_id, game, topic, figures, *more in rows:
        child, weeks = children[pupil_id], more[0] if weekly else []
        if game == Multiples.name:
            child.multiples[topic] = MultipleFigures(topic, figures, weeks)
        else:
            child.tens[topic] = TopicFigures(topic, figures, weeks)
    return list(children.values())


def multiples_set_for(school_class: SchoolClass) -> set[int]:
    """In assignments or in lessons."""
    assigned = school_class.assignments.filter(game=Multiples.name).order_by()
    taught = school_class.lessons.filter(game=Multiples.name).order_by()
    return {options["multiple"] for options in assigned.values_list("options", flat=True)}.union(
        *taught.values_list("topics", flat=True)
    )


def skills_of(pupils: Iterable[Pupil], game: str, topics: Collection[int]) -> dict[str, float]:
    """For seating by level: each child's skill on these topics, or failing that on any."""
    near: defaultdict[str, list[float]] = defaultdict(list)
    other: defaultdict[str, list[float]] = defaultdict(list)
    stored = Figures.objects.filter(summary__pupil__in=pupils, **EVERYTHING.as_dict)
    for row in stored.select_related("summary").defer("weeks"):
        summary = row.summary
        if (skill := METRICS[summary.game].strength(row.figures)) is not None:
            is_near = summary.game == game and summary.topic in topics
            (near if is_near else other)[summary.pupil_id].append(skill)
    return {pupil: fmean(skills) for pupil, skills in (other | near).items()}


def secure_topics(pupil: Pupil) -> list[tuple[str, int]]:
    """As game and topic."""
    found = figures_of([pupil])[0].multiples.values()
    return [(Multiples.name, each.topic) for each in found if each.level is Level.SECURE]


def stored_figures(pupil: Pupil) -> list[Json]:
    """As they stand in the database, for handing over a child's data."""
    rows = Figures.objects.filter(summary__pupil=pupil, **EVERYTHING.as_dict)
    columns = ("summary__game", "summary__topic", "figures", "weeks")
    names = ("game", "topic", "figures", "weeks")
    return [dict(zip(names, row, strict=True)) for row in rows.values_list(*columns)]
