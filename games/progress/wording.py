"""One way to write each kind of number, so that screen and paper agree."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

NOTHING = "–"


def percent(rate: float | None) -> str:
    return NOTHING if rate is None else _("%(number)s%%") % {"number": round(rate * 100)}


def seconds(ms: float | None) -> str:
    if ms is None:
        return NOTHING
    return _("%(number)s s") % {"number": number_format(round(ms / 1000, 1), decimal_pos=1)}
