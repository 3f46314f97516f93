"""A child's figures on Multiples, in a teacher's words."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.catalogue.multiples import moves
from games.catalogue.multiples.evidence import Evidence
from games.catalogue.multiples.metrics import MultipleFigures
from games.catalogue.multiples.options import WARM_UP
from games.catalogue.multiples.sheet import FACT_SHEET
from games.facts.knowledge import Level, Trouble
from games.progress.counting import SETTLED_FROM
from games.progress.levels import RECALL, TABLE_LEVEL
from games.progress.wording import NOTHING, percent, plain_percent, seconds
from games.spec.metrics import TopicFigures
from games.spec.teachers import Cell, Chart, ForTeachers, Measure, Series

NEAR_CHANCE = 0.75  # of the errors that blind tapping would make
SLOW_MS = 6000

Found = TopicFigures[MultipleFigures]


def _errors_cell(found: Found) -> Cell:
    figures = found.figures
    if figures.error_rate is None or not figures.chance_rate:
        return Cell(_("No choices yet"), "", short=NOTHING)
    rates = {"rate": percent(figures.error_rate), "chance": percent(figures.chance_rate)}
    counted = ngettext(
        "%(errors)s of %(choices)s choice", "%(errors)s of %(choices)s choices", figures.choices
    )
    return Cell(
        _("%(rate)s, by chance %(chance)s") % rates,
        counted % vars(figures),
        short=rates["rate"],
        aside=f"{rates['chance']} · {figures.choices}",
        order=-figures.error_rate / figures.chance_rate,
        finding=_errors_finding(found, figures.error_rate / figures.chance_rate),
    )


def _errors_finding(found: Found, of_chance: float) -> str:
    if of_chance < NEAR_CHANCE or found.figures.choices < SETTLED_FROM or found.topic == WARM_UP:
        return ""
    if found.known.trouble is Trouble.TAPS_BLINDLY:
        return _("Seems to tap without working it out, which is not the same as cannot.")
    if found.known.level is Level.SECURE:
        return _("Gets the facts right, yet often busts. Try “Jumps inside the table”.")
    return _("Busts about as often as by chance. Teach the facts before playing more.")


def _hesitation_cell(found: Found) -> Cell:
    times, finding = found.figures.hesitation, ""
    medians = {"other": seconds(times.non_safe_ms), "safe": seconds(times.safe_ms)}
    detail = _("moves: %(non_safe_moves)s and %(safe_moves)s") % vars(times)
    if times.ratio:
        detail += f" · {number_format(round(times.ratio, 1), 1)}×"
    if found.figures.rushing:
        finding = _("Rushes, which is not the same as cannot. Ask them to say each total first.")
    elif times.non_safe_moves >= SETTLED_FROM and (times.non_safe_ms or 0) >= SLOW_MS:
        finding = _("Still works each card out. That is no weakness: give them time and play.")
    safe = NOTHING if times.safe_ms is None else number_format(round(times.safe_ms / 1000, 1), 1)
    return Cell(
        _("%(other)s, safe %(safe)s") % medians,
        detail,
        short=medians["other"],
        aside=f"{safe} · {times.non_safe_moves}" if times.non_safe_moves else "",
        order=-times.non_safe_ms if times.non_safe_ms else None,
        finding=finding,
    )


def _table_row(found: Found) -> Sequence[object]:
    figures, skill, times = found.figures, found.known.skill, found.figures.hesitation
    return (
        *(figures.games, plain_percent(figures.error_rate), plain_percent(figures.chance_rate)),
        skill and f"{skill.mean:.2f} ({skill.low:.2f}-{skill.high:.2f})",
        *(found.known.level, times.safe_ms, times.non_safe_ms, times.ratio),
    )


FOR_TEACHERS = ForTeachers[Evidence, MultipleFigures](
    heading=str,
    measures={
        "level": TABLE_LEVEL,
        "recall": RECALL,
        "errors": Measure(
            gettext_lazy("Errors"),
            _errors_cell,
            gettext_lazy(
                "Times tables: how often the child’s card landed on a multiple, although another "
                "card would have avoided it. In small print are the rate for a child who only "
                "guesses, and the number of choices. Well under that rate is fine."
            ),
        ),
        "hesitation": Measure(
            gettext_lazy("Hesitation"),
            _hesitation_cell,
            gettext_lazy(
                "How long the child usually thinks before a non-safe card, one whose new total "
                "must be worked out. In small print are the time before a safe card, which is "
                "itself a multiple, and the number of non-safe cards. Hope to see it fall while "
                "errors stay low."
            ),
        ),
    },
    facts=FACT_SHEET,
    charts=[
        Chart(
            Series(gettext_lazy("Errors"), lambda week: week.error_rate),
            Series(gettext_lazy("By chance"), lambda week: week.chance_rate),
            step=0.2,
            label=percent,
        ),
        Chart(
            Series(gettext_lazy("Non-safe cards"), lambda week: week.hesitation.non_safe_ms),
            Series(gettext_lazy("Safe cards"), lambda week: week.hesitation.safe_ms),
            step=2000,
            label=seconds,
        ),
        Chart(
            Series(gettext_lazy("Errors with an aid"), lambda week: week.aided.error_rate),
            Series(gettext_lazy("By chance"), lambda week: week.aided.chance_rate),
            step=0.2,
            label=percent,
        ),
    ],
    positions=moves.positions,
    moment=moves.moment,
    move_cells=moves.move_cells,
    table_header=(
        *(gettext_lazy("Multiple"), gettext_lazy("Games"), gettext_lazy("Errors")),
        *(gettext_lazy("Chance"), gettext_lazy("Skill"), gettext_lazy("Level")),
        *(gettext_lazy("Safe ms"), gettext_lazy("Non-safe ms"), gettext_lazy("Ratio")),
    ),
    table_row=_table_row,
)
