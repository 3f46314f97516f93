from django.utils.translation import gettext_lazy as _

from games.catalogue.multiples import bots, matching, simulated
from games.catalogue.multiples.families import FOR_FAMILIES
from games.catalogue.multiples.first_rules import FirstMultiples
from games.catalogue.multiples.metrics import METRICS
from games.catalogue.multiples.path import ON_THE_PATH
from games.catalogue.multiples.printable import PRINTABLE
from games.catalogue.multiples.rules import Multiples
from games.catalogue.multiples.teachers import FOR_TEACHERS
from games.rules.fields import Json
from games.spec.game import GameSpec

MEAN_CARD, MOST_JUMPS, STARS_A_JUMP = 5.5, 0.8, 0.75
CLASSIC_PUSHES = 1.35  # each card that does not bust counts, beside the questions


def _pushes_a_turn(options: Json) -> float:
    """The larger the multiple, the fewer cards jump one."""
    jumps = min(MEAN_CARD / int(options["multiple"]), MOST_JUMPS)
    return jumps * STARS_A_JUMP if options.get("stars") else CLASSIC_PUSHES


SPEC = GameSpec(
    label=_("Multiples"),
    title=_("The %(multiple)s times table"),
    about=_(
        "Children take turns to add a card to a pile. The total must never be a multiple of your "
        "number, and a child whose card jumps over one is asked for the fact."
    ),
    all_rules=(FirstMultiples, Multiples),
    bot=bots.choose,
    robots_for=matching.robots_for,
    demo=simulated.DEMO,
    working_aids={
        "number_line": _("Multiples: a number line with the multiples marked"),
        "times_table": _("Multiples: the times table"),
    },
    has_one_pile=True,
    pushes_a_turn=_pushes_a_turn,
    metrics=METRICS,
    for_teachers=FOR_TEACHERS,
    for_families=FOR_FAMILIES,
    on_the_path=ON_THE_PATH,
    printable=PRINTABLE,
)
