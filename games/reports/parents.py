"""What a parent is told: one page, about their own child only, without jargon."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Pupil, SchoolClass, Staff
from games.catalogue.multiples.options import WARM_UP
from games.progress.charts import Line, describe, weekly_chart
from games.progress.figures import MultipleFigures, PupilFigures, figures_of, multiples_set_for
from games.progress.metrics.skill import Level
from games.progress.scope import Period, Scope
from games.progress.wording import percent
from games.reports.at_home import game_for_home
from games.reports.models import Note
from games.rules.fields import Json
from schoolgames.common.pdf import render_pdf

FEWEST_DAYS_FOR_LEVEL = 2  # one bad morning is not for sending home
FEWEST_CHOICES_IN_A_WEEK = 5  # fewer make the chart jump about for no reason


def pages(
    school_class: SchoolClass, pupils: Collection[Pupil], teacher: Staff, scope: Scope
) -> Iterator[tuple[Pupil, Json]]:
    """Each child's page, in their family's language."""
    been_set = multiples_set_for(school_class)
    notes = dict(Note.objects.filter(pupil__in=pupils).values_list("pupil", "text"))
    today = school_class.school.today()
    for child in figures_of(pupils, scope, weekly=True):
        with translation.override(child.pupil.family_language or school_class.school.language):
            details = [school_class.school.name, school_class.name, _period(scope.period, today)]
            note = notes.get(child.pupil.id)
            page = {
                **_page(child, been_set),
                "details": details,
                "note": note
                and {"title": _("From %(teacher)s") % {"teacher": teacher.name}, "text": note},
            }
        yield child.pupil, page


def as_pdf(shown: Sequence[Json]) -> bytes:
    return render_pdf("reports/parents.typ", {"language": shown[0]["language"], "pages": shown})


def report_pdf(pupil: Pupil, teacher: Staff, scope: Scope) -> bytes:
    return as_pdf([page for _pupil, page in pages(pupil.current_class, [pupil], teacher, scope)])


def _period(period: Period, today: date) -> str:
    last = date_format(today, _("j F Y"))
    if period is Period.ALL:
        return last
    first = date_format(period.first_day(today), _("j F Y"))
    return f"{first} – {last}"


def _page(child: PupilFigures, been_set: Collection[int]) -> Json:
    return {
        "language": translation.get_language(),
        "kicker": _("Arithmetic with cards: progress report"),
        "name": child.pupil.full_name,
        "summary": list(_summary(child)),
        "columns": [_("Game"), _("Played"), _("Good choices"), _("How it is going")],
        "rows": [*map(_multiples_row, child.multiples.values()), *_tens_rows(child)],
        "key": _(
            "A good choice is a right card or sum when a wrong one was possible. The mark on a "
            "bar shows how far guessing would get."
        ),
        "chart": _chart(child),
        "at_home": game_for_home(child, been_set),
        "footer": _(
            "These figures come from card games, not from a test. The teacher knows the whole "
            "picture."
        ),
        "demo": _("Demo: this pupil and these games are simulated.") if settings.DEMO else None,
    }


def _stated_level(found: MultipleFigures) -> Level:
    return found.level if found.figures["level_days"] >= FEWEST_DAYS_FOR_LEVEL else Level.UNCLEAR


def _main_play(figures: Json) -> tuple[Json, str | None]:
    """A child who always has an aid or a team still has progress to show, though no level."""
    if figures["games"]:
        return figures, None
    if figures["aided"]["games"]:
        return figures["aided"], _("With an aid")
    return figures["team"], _("In a team")


def _summary(child: PupilFigures) -> Iterator[str]:
    played = [*child.multiples.values(), *child.tens.values()]
    games = sum(_main_play(found.figures)[0]["games"] for found in played)
    values = {"name": child.pupil.given, "games": games}
    if not played:
        yield (
            _(
                "%(name)s has not played our arithmetic card games in this period, so there is "
                "nothing to report. You can try one together at home."
            )
            % values
        )
        return
    yield (
        ngettext(
            "%(name)s has practised arithmetic in %(games)s card game.",
            "%(name)s has practised arithmetic in %(games)s card games.",
            games,
        )
        % values
    )
    secure = [n for n, found in child.multiples.items() if _stated_level(found) is Level.SECURE]
    for multiples, sentence in (
        (secure, _("Can spot multiples of %(list)s.")),
        ([n for n in child.multiples if n not in secure], _("Working on multiples of %(list)s.")),
    ):
        if multiples:
            yield sentence % {"list": get_text_list(list(map(str, multiples)), _("and"))}


def _row(
    title: str, games: int, good: int, chances: int, verdict: str, chance: float | None
) -> Json:
    bar = chances and {"good": good / chances, "guessing": chance and 1 - chance}
    count = _("%(good)s of %(choices)s") % {"good": good, "choices": chances}
    return {"title": title, "games": games, "count": count, "level": verdict, "bar": bar or None}


def _multiples_row(found: MultipleFigures) -> Json:
    play, how = _main_play(found.figures)
    words = {
        Level.SECURE: _("Secure"),
        Level.DEVELOPING: _("Getting there"),
        Level.NEEDS_HELP: _("Needs more practice"),
        Level.UNCLEAR: _("Warm-up") if found.topic == WARM_UP else _("Too early to say"),
    }
    return _row(
        _("Multiples of %(multiple)s") % {"multiple": found.topic},
        play["games"],
        play["choices"] - play["errors"],
        play["choices"],
        verdict=how or words[_stated_level(found)],
        chance=play["chance_rate"],
    )


def _tens_rows(child: PupilFigures) -> Iterator[Json]:
    for size, found in child.tens.items():
        play, how = _main_play(found.figures)
        yield _row(
            _("Tens with %(hand_size)s cards") % {"hand_size": size},
            play["games"],
            play["lays"] - play["wrong_sums"],
            play["lays"],
            verdict=how or _("Making tens"),
            chance=None,
        )


def _chart(child: PupilFigures) -> Json | None:
    """Beside guessing, because a harder multiple in some week is no step back."""
    weeks: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for found in child.multiples.values() or child.tens.values():
        for week in found.weeks:
            play = _main_play(week)[0]
            chances = play["choices" if child.multiples else "lays"]
            weeks[week["week"]].update(
                chances=chances,
                mistakes=play["errors" if child.multiples else "wrong_sums"],
                by_chance=(play.get("chance_rate") or 0) * chances,
            )
    shown = {
        date.fromisoformat(day): week
        for day, week in sorted(weeks.items())
        if week["chances"] >= FEWEST_CHOICES_IN_A_WEEK
    }
    if len(shown) < 2:
        return None
    lines = [Line(_("Good choices"), [1 - w["mistakes"] / w["chances"] for w in shown.values()])]
    key = None
    if child.multiples:
        key = _("Some numbers are harder than others, so look at the gap between the two lines.")
        lines.append(
            Line(_("Guessing"), [1 - w["by_chance"] / w["chances"] for w in shown.values()])
        )
    floor = 0.5 if all((value or 0) >= 0.5 for line in lines for value in line.values) else 0
    svg = weekly_chart(list(shown), lines, (floor, 1), percent, width=640)
    return {
        "title": _("Week by week"),
        "svg": str(svg),
        "alt": describe(lines, percent),
        "key": key,
    }
