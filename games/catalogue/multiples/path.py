"""Multiples on the child's path."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from games.catalogue.multiples.options import BIG_TOTALS, WARM_UP
from games.catalogue.multiples.questions import knows_the_table
from games.facts.fact import Fact
from games.rules.bots import BotLevel
from games.spec.path import OnThePath, Rung

SEATS = 4  # with fewer, blind tapping pays

challenge = partial(Rung, seats=SEATS, robots=None, is_challenge=True)

ON_THE_PATH = OnThePath(
    sign="×%(topic)s",
    ladder=(
        Rung("duel", _("The Wobbly ones"), SEATS, BotLevel.EASY),
        Rung("full", _("The Steady ones"), SEATS, BotLevel.STEADY),
        challenge(
            "big", _("Big totals"), sign="100", options=BIG_TOTALS.options, is_for=knows_the_table
        ),
        challenge("hidden", _("The hidden total"), sign="?", options={"show_total": False}),
        challenge("division", _("Dividing"), sign="÷", options={"division": True}),
        Rung("clever", _("The Clever ones"), SEATS, BotLevel.SHARP, is_challenge=True),
    ),
    without_ladder=(WARM_UP,),
    deserves_gold=lambda found: found.known.by_heart is True,
    way_to_gold=_("Know it by heart"),
    sum_of=lambda table, times: (str(Fact(times, table)), times * table),
)
