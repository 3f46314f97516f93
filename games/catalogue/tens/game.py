from django.utils.translation import gettext_lazy as _

from games.catalogue.tens import bots, simulated
from games.catalogue.tens.families import FOR_FAMILIES
from games.catalogue.tens.metrics import METRICS
from games.catalogue.tens.path import ON_THE_PATH
from games.catalogue.tens.printable import PRINTABLE
from games.catalogue.tens.rules import Tens
from games.catalogue.tens.teachers import FOR_TEACHERS
from games.spec.game import GameSpec

SPEC = GameSpec(
    label=_("Tens"),
    title=_("Tens with %(hand_size)s cards"),
    about=_("Children lay down cards that add up to 10, 20, 30 or 40."),
    all_rules=(Tens,),
    bot=bots.choose,
    demo=simulated.DEMO,
    working_aids={"running_sum": _("Tens: a running sum of the chosen cards")},
    metrics=METRICS,
    for_teachers=FOR_TEACHERS,
    for_families=FOR_FAMILIES,
    on_the_path=ON_THE_PATH,
    printable=PRINTABLE,
    pushes_a_turn=lambda options: 0.5,
)
