"""The figures in a teacher's words: who needs her, and what a child might do next."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Pupil
from games.catalogue.multiples.rules import Multiples
from games.progress.figures import MultipleFigures, PupilFigures
from games.progress.metrics.skill import Level
from games.progress.metrics.what_next import Suggestion, Why
from games.progress.wording import percent, times
from games.rules.fields import Json

FEWEST_SHOWN, MOST_SHOWN = 3, 5
SHAKY_SKILL = 0.6
WORRYING_TENS_RATE = 0.2  # by the low end of its interval, so that bad luck names nobody


class Need(NamedTuple):
    certain: bool
    strength: float  # the lower, the more pressing
    pupil: Pupil
    reason: str


def who_needs_help(
    children: Iterable[PupilFigures], game: str | None = None, topics: Collection[int] = ()
) -> list[Need]:
    """Up to five for whom the evidence is strong; if under three, others who are worth a look."""

    def urgency(need: Need) -> tuple[bool, float]:
        return not need.certain, need.strength

    each = (min(_needs(child, game, topics), key=urgency, default=None) for child in children)
    needs = sorted(filter(None, each), key=urgency)
    return needs[: min(max(sum(need.certain for need in needs), FEWEST_SHOWN), MOST_SHOWN)]


def _needs(child: PupilFigures, game: str | None, topics: Collection[int]) -> Iterator[Need]:
    for found in child.multiples.values():
        skill = found.figures["skill"]
        if (
            skill
            and skill["mean"] < SHAKY_SKILL
            and (game is None or (game == Multiples.name and found.topic in topics))
        ):
            certain = found.level is Level.NEEDS_HELP
            yield Need(certain, skill["mean"], child.pupil, _multiples_reason(found, certain))
    for tens in () if game == Multiples.name else child.tens.values():
        for kind, reason in (
            ("wrong_sum", _("Tens: %(wrong_sums)s wrong sums in %(lays)s tries.")),
            ("missed", _("Tens: missed %(missed)s of the %(sets_held)s sets in hand.")),
        ):
            interval = tens.figures[f"{kind}_interval"]
            if interval and interval["low"] > WORRYING_TENS_RATE:
                strength = 0.8 - tens.figures[f"{kind}_rate"]
                yield Need(True, strength, child.pupil, reason % tens.figures)


def _multiples_reason(found: MultipleFigures, certain: bool) -> str:
    values = {**found.figures, "n": found.topic, "skill": percent(found.figures["skill"]["mean"])}
    if found.figures["rushing"]:
        return _("Rushes on multiples of %(n)s. That is not the same as cannot.") % values
    if certain:
        return _("Mostly guessing on multiples of %(n)s (skill %(skill)s).") % values
    return _("Worth a look on multiples of %(n)s (skill %(skill)s, not certain yet).") % values


def suggestion_text(suggestion: Suggestion) -> str:
    return {
        Why.NOT_SECURE: _(
            "Multiples of %(multiple)s: the easiest of those set that is not secure yet."
        ),
        Why.STEP_BACK: _(
            "Multiples of %(multiple)s, or an aid: multiples of %(struggling_with)s are too hard "
            "for now."
        ),
        Why.TRY_AN_AID: _("Multiples of %(multiple)s with an aid, such as the number line."),
        Why.MOVE_ON: _("Multiples of %(multiple)s: nothing that has been set still needs work."),
    }[suggestion.why] % suggestion._asdict()


def hints(figures: Json) -> Iterator[str]:
    if figures["rushing"]:
        yield _("Rushing: many cards that needed thought were played within a second.")
    if figures["safe_cards"] == "first":
        yield _("Seems to know the safe cards, and to play them early.")
    if figures["safe_cards"] == "last":
        yield _("Seems to know the safe cards, and to keep them for the end.")
    if figures["quick_on_large_totals"]:
        yield _("As quick on large totals as on small ones: may be using remainders or digit sums.")
    if trips := figures["trips"]:
        listed = ", ".join(f"{trip['total']} ({times(trip['times'])})" for trip in trips)
        yield _("Tripped over these multiples: %(list)s.") % {"list": listed}


def bonds_missed(children: Iterable[PupilFigures]) -> list[tuple[str, int]]:
    """For the class as a whole, most missed first."""
    counts: Counter[str] = Counter()
    for found in (found for child in children for found in child.tens.values()):
        for bond in found.figures["bonds_missed"]:
            counts[f"{bond['low']} + {10 - bond['low']}"] += bond["times"]
    return counts.most_common()
