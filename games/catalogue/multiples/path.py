"""Multiples on the child's path."""

from typing import cast

from django.utils.translation import gettext_lazy as _

from games.catalogue.multiples.evidence import Evidence, observe
from games.catalogue.multiples.metrics import MultipleFigures
from games.catalogue.multiples.rules import Multiples
from games.facts.what_next import is_recalled
from games.rules.bots import BotLevel
from games.rules.records import Replay
from games.spec.path import OnThePath, Rung

FEWEST_CHOICES_BEYOND = 6


def deserves_gold(figures: MultipleFigures) -> bool:
    beyond = figures.beyond
    return (
        is_recalled(figures)
        and beyond.choices >= FEWEST_CHOICES_BEYOND
        and beyond.errors <= beyond.choices * (beyond.chance_rate or 0) / 2
    )


def missed_at(played: Replay, pupil_id: str) -> dict[int, int]:
    multiple = cast(Multiples, played.steps[0].before).multiple
    slips = observe(played).get(pupil_id, Evidence()).slips
    return {slip.made // multiple: slip.total for slip in slips}


ON_THE_PATH = OnThePath(
    has_times_tables=True,
    sign="×%(topic)s",
    ladder=(
        Rung("duel", _("A duel"), 2, BotLevel.EASY),
        Rung("full", _("A full table"), 4, BotLevel.STEADY),
        Rung(
            "hidden",
            _("The hidden total"),
            4,
            BotLevel.STEADY,
            {"show_total": False},
            is_challenge=True,
        ),
        Rung("clever", _("The Clever ones"), 4, BotLevel.SHARP, is_challenge=True),
    ),
    deserves_gold=deserves_gold,
    missed_at=missed_at,
    way_to_gold=_("Know it on other days too, and with big totals"),
)
