"""Stored figures, read one way for the dashboard, the API and the report."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from statistics import fmean

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Pupil
from games.progress.metrics import METRICS
from games.progress.metrics.multiples import RECENT_GAMES
from games.progress.metrics.skill import Level
from games.progress.models import Summary
from games.rules.fields import Json
from games.rules.multiples import WARM_UP, Multiples

LEVEL_LABELS = {
    Level.SECURE: _("Secure"),
    Level.DEVELOPING: _("Developing"),
    Level.NEEDS_HELP: _("Needs help"),
}


@dataclass(frozen=True)
class MultipleFigures:
    multiple: int
    figures: Json

    @property
    def level(self) -> Level:
        return Level(self.figures["level"])

    @property
    def label(self) -> str:
        if self.level in LEVEL_LABELS:
            return str(LEVEL_LABELS[self.level])
        if self.multiple == WARM_UP:
            return gettext("Warm-up")
        if self.figures["games"] >= RECENT_GAMES:
            return gettext("Between levels")
        return gettext("Not enough play yet")


@dataclass(frozen=True)
class PupilFigures:
    pupil: Pupil
    multiples: dict[int, MultipleFigures]  # in rising order


def figures_of(pupils: Iterable[Pupil]) -> list[PupilFigures]:
    pupils = list(pupils)
    found: defaultdict[str, dict[int, MultipleFigures]] = defaultdict(dict)
    stored = Summary.objects.filter(pupil__in=pupils, game=Multiples.name)
    for pupil_id, multiple, figures in stored.values_list("pupil", "topic", "figures"):
        if figures:
            found[pupil_id][multiple] = MultipleFigures(multiple, figures)
    return [PupilFigures(pupil, found[pupil.id]) for pupil in pupils]


def skills_of(pupils: Iterable[Pupil], game: str, topics: Collection[int]) -> dict[str, float]:
    """For seating by level: each child's skill on these topics, or failing that on any."""
    near: defaultdict[str, list[float]] = defaultdict(list)
    other: defaultdict[str, list[float]] = defaultdict(list)
    for summary in Summary.objects.filter(pupil__in=pupils):
        skill = summary.figures and METRICS[summary.game].strength(summary.figures)
        if isinstance(skill, float):
            is_near = summary.game == game and summary.topic in topics
            (near if is_near else other)[summary.pupil_id].append(skill)
    return {pupil: fmean(skills) for pupil, skills in (other | near).items()}
