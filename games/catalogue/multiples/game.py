from django.utils.translation import gettext_lazy as _

from games.catalogue.multiples import bots, simulated
from games.catalogue.multiples.rules import Multiples
from games.spec.game import GameSpec

SPEC = GameSpec(
    label=_("Multiples"),
    title=_("Multiples of %(multiple)s"),
    about=_(
        "Children take turns to add a card to a pile. The total must never be a multiple of your "
        "number."
    ),
    all_rules=(Multiples,),
    bot=bots.choose,
    demo=simulated.DEMO,
    working_aids={
        "number_line": _("Multiples: a number line with the multiples marked"),
        "times_table": _("Multiples: the times table"),
    },
    has_one_pile=True,
)
