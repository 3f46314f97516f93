"""A child's figures on Multiples, in a teacher's words."""

from collections.abc import Iterator, Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.catalogue.multiples import moves
from games.catalogue.multiples.evidence import Evidence
from games.catalogue.multiples.metrics import MultipleFigures
from games.catalogue.multiples.options import WARM_UP
from games.facts.knowledge import Level, Trouble
from games.progress.wording import percent, plain_percent, seconds
from games.spec.metrics import TopicFigures
from games.spec.teachers import Cell, Chart, Concern, ForTeachers, Measure, Series

SHAKY_SKILL = 0.6

Found = TopicFigures[MultipleFigures]


def _level_label(found: Found) -> str:
    if found.figures.level is not Level.UNCLEAR:
        return {
            Level.SECURE: _("Secure"),
            Level.DEVELOPING: _("Developing"),
            Level.NEEDS_HELP: _("Needs help"),
        }[found.figures.level]
    if found.topic == WARM_UP:
        return _("Warm-up")
    if not found.figures.games and found.figures.aided.games:
        return _("With an aid")
    return _("Not enough play yet")


def _level_cell(found: Found) -> Cell:
    figures = found.figures
    count = figures.games or figures.aided.games or figures.team.games
    detail = ngettext("%(games)s game", "%(games)s games", count) % {"games": count}
    if figures.skill:
        detail = _("skill %(skill)s") % {"skill": percent(figures.skill.mean)} + f" · {detail}"
    return Cell(_level_label(found), detail, figures.level)


def _errors_cell(found: Found) -> Cell:
    figures = found.figures
    if not figures.choices:
        return Cell(_("No choices yet"), "")
    rates = {"rate": percent(figures.error_rate), "chance": percent(figures.chance_rate)}
    counted = ngettext(
        "%(errors)s of %(choices)s choice", "%(errors)s of %(choices)s choices", figures.choices
    )
    return Cell(_("%(rate)s, by chance %(chance)s") % rates, counted % vars(figures))


def _hesitation_cell(found: Found) -> Cell:
    times = found.figures.hesitation
    medians = {"other": seconds(times.non_safe_ms), "safe": seconds(times.safe_ms)}
    detail = _("moves: %(non_safe_moves)s and %(safe_moves)s") % vars(times)
    if times.ratio:
        detail += f" · {number_format(round(times.ratio, 1), 1)}×"
    return Cell(_("%(other)s, safe %(safe)s") % medians, detail)


def _concerns(found: Found) -> Iterator[Concern]:
    skill, certain = found.figures.skill, found.figures.level is Level.NEEDS_HELP
    if skill and skill.mean < SHAKY_SKILL:
        if found.figures.rushing:
            reason = _("Rushes on multiples of %(n)s. That is not the same as cannot.")
        elif certain and found.figures.trouble is Trouble.TAPS_BLINDLY:
            reason = _("Mostly guessing on multiples of %(n)s (skill %(skill)s).")
        else:
            reason = _("Worth a look on multiples of %(n)s (skill %(skill)s, not certain yet).")
        yield Concern(
            reason % {"n": found.topic, "skill": percent(skill.mean)}, certain, skill.mean
        )


def _table_row(figures: MultipleFigures) -> Sequence[object]:
    skill, times = figures.skill, figures.hesitation
    return (
        *(figures.games, plain_percent(figures.error_rate), plain_percent(figures.chance_rate)),
        skill and f"{skill.mean:.2f} ({skill.low:.2f}-{skill.high:.2f})",
        *(figures.level, times.safe_ms, times.non_safe_ms, times.ratio),
    )


FOR_TEACHERS = ForTeachers[Evidence, MultipleFigures](
    grid_title=gettext_lazy("Every child, by multiple"),
    measures={
        "level": Measure(gettext_lazy("Level"), _level_cell),
        "errors": Measure(gettext_lazy("Errors"), _errors_cell),
        "hesitation": Measure(gettext_lazy("Hesitation"), _hesitation_cell),
    },
    class_remark=lambda played: "",
    concerns=_concerns,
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
