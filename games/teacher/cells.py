"""What each cell of the class grid says: a figure, and the count behind it."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.progress.figures import MultipleFigures, PupilFigures
from games.progress.wording import percent, seconds
from games.rules.fields import Json

MEASURES = {
    "level": gettext_lazy("Level"),
    "errors": gettext_lazy("Errors"),
    "hesitation": gettext_lazy("Hesitation"),
}


class Cell(NamedTuple):
    topic: str
    main: str
    detail: str
    level: str = ""
    needs_work: bool = False


def multiples_cell(child: PupilFigures, multiple: int, measure: str) -> Cell | None:
    if (found := child.multiples.get(multiple)) is None:
        return None
    figures = found.figures
    if measure == "level":
        return Cell(
            str(multiple), found.label, _evidence(found), found.level.value, found.needs_work
        )
    if measure == "errors":
        return Cell(str(multiple), *_errors(figures), needs_work=found.needs_work)
    times = figures["hesitation"]
    main = _("%(other)s, safe %(safe)s") % {
        "other": seconds(times["non_safe_ms"]),
        "safe": seconds(times["safe_ms"]),
    }
    detail = _("moves: %(non_safe_moves)s and %(safe_moves)s") % times
    if times["ratio"]:
        detail += f" · {number_format(round(times['ratio'], 1), 1)}×"
    return Cell(str(multiple), main, detail, needs_work=found.needs_work)


def _evidence(found: MultipleFigures) -> str:
    figures = found.figures
    count = figures["games"] or figures["aided"]["games"] or figures["team"]["games"]
    games = ngettext("%(games)s game", "%(games)s games", count) % {"games": count}
    if not figures["skill"]:
        return games
    skill = _("skill %(skill)s") % {"skill": percent(figures["skill"]["mean"])}
    return f"{skill} · {games}"


def _errors(figures: Json) -> tuple[str, str]:
    if not figures["choices"]:
        return _("No choices yet"), ""
    rates = {"rate": percent(figures["error_rate"]), "chance": percent(figures["chance_rate"])}
    counted = ngettext(
        "%(errors)s of %(choices)s choice", "%(errors)s of %(choices)s choices", figures["choices"]
    )
    return _("%(rate)s, by chance %(chance)s") % rates, counted % figures


def tens_cell(child: PupilFigures, hand_size: int) -> Cell | None:
    if (found := child.tens.get(hand_size)) is None:
        return None
    figures = found.figures
    rates = {"wrong": percent(figures["wrong_sum_rate"]), "missed": percent(figures["missed_rate"])}
    detail = _("%(wrong_sums)s of %(lays)s, and %(missed)s of %(sets_held)s") % figures
    if not figures["wrong_sum_interval"]:
        detail += " · " + _("too few to be sure")
    return Cell(str(hand_size), _("%(wrong)s wrong sums, %(missed)s missed") % rates, detail)
