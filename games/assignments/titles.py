from django.utils.translation import gettext_lazy as _

from games.rules.fields import Raw
from games.rules.multiples import Multiples
from games.rules.tens import Tens

NAMES = {Multiples.name: _("Multiples"), Tens.name: _("Tens")}
TITLES = {
    Multiples.name: _("Multiples of %(multiple)s"),
    Tens.name: _("Tens with %(hand_size)s cards"),
}


def title_of(game: str, options: Raw) -> str:
    return str(TITLES[game]) % options
