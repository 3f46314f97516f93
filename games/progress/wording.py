"""One way to write each kind of number, so that screen and paper agree."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

NOTHING = "–"


def percent(rate: float | None) -> str:
    return NOTHING if rate is None else _("%(number)s%%") % {"number": round(rate * 100)}


def seconds(ms: float | None) -> str:
    if ms is None:
        return NOTHING
    return _("%(number)s s") % {"number": number_format(round(ms / 1000, 1), decimal_pos=1)}


def times(count: int) -> str:
    """Never "3×", which here would be read as a product."""
    return ngettext("%(count)s time", "%(count)s times", count) % {"count": count}
