"""A child's figures on Tens, in a teacher's words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.catalogue.tens import moves
from games.catalogue.tens.evidence import Evidence
from games.catalogue.tens.metrics import TensFigures
from games.progress.wording import percent, plain_percent, seconds, times
from games.spec.metrics import TopicFigures
from games.spec.teachers import Cell, Chart, Concern, ForTeachers, Measure, Series

WORRYING_RATE = 0.2  # by the low end of its interval, so that bad luck names nobody

Found = TopicFigures[TensFigures]


def _cell(found: Found) -> Cell:
    figures = found.figures
    rates = {"wrong": percent(figures.wrong_sum_rate), "missed": percent(figures.missed_rate)}
    detail = _("%(wrong_sums)s of %(lays)s, and %(missed)s of %(sets_held)s") % vars(figures)
    if not figures.wrong_sum_interval:
        detail += " · " + _("too few to be sure")
    return Cell(_("%(wrong)s wrong sums, %(missed)s missed") % rates, detail)


def _bonds_missed(played: Sequence[Found]) -> str:
    counts: Counter[int] = Counter()
    for bond in (bond for found in played for bond in found.figures.bonds_missed):
        counts[bond.low] += bond.times
    listed = ", ".join(f"{low} + {10 - low} ({times(n)})" for low, n in counts.most_common())
    return listed and _("Number bonds that the class overlooked:") + f" {listed}"


def _concerns(found: Found) -> Iterator[Concern]:
    figures = found.figures
    wrong = _("Tens: %(wrong_sums)s wrong sums in %(lays)s tries.")
    missed = _("Tens: missed %(missed)s of the %(sets_held)s sets in hand.")
    for reason, rate, interval in (
        (wrong, figures.wrong_sum_rate, figures.wrong_sum_interval),
        (missed, figures.missed_rate, figures.missed_interval),
    ):
        if rate and interval and interval.low > WORRYING_RATE:
            yield Concern(reason % vars(figures), certain=True, strength=1 - WORRYING_RATE - rate)


FOR_TEACHERS = ForTeachers[Evidence, TensFigures](
    grid_title=gettext_lazy("Tens"),
    measures={"errors": Measure(gettext_lazy("Errors"), _cell)},
    class_remark=_bonds_missed,
    concerns=_concerns,
    charts=[
        Chart(
            Series(gettext_lazy("Wrong sums"), lambda week: week.wrong_sum_rate),
            Series(gettext_lazy("Missed sets"), lambda week: week.missed_rate),
            step=0.2,
            label=percent,
        ),
        Chart(
            Series(gettext_lazy("Finding a pair"), lambda week: week.times[0].median_ms),
            Series(gettext_lazy("Finding three"), lambda week: week.times[1].median_ms),
            step=4000,
            label=seconds,
        ),
    ],
    positions=moves.positions,
    moment=moves.moment,
    move_cells=moves.move_cells,
    table_header=(
        *(gettext_lazy("Tens hand"), gettext_lazy("Games")),
        *(gettext_lazy("Wrong sums"), gettext_lazy("Missed sets")),
    ),
    table_row=lambda f: (f.games, plain_percent(f.wrong_sum_rate), plain_percent(f.missed_rate)),
)
