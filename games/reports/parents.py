"""What a parent is told: one page, about their own child only, without jargon."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Pupil, SchoolClass, Staff
from games.facts.what_next import NextStep
from games.play.learners import learners
from games.progress.charts import Line, describe, weekly_chart
from games.progress.figures import PupilFigures, figures_of
from games.progress.scope import Period, Scope
from games.progress.wording import percent, title_of
from games.reports.models import Note
from games.reports.notes import signature
from games.rules.fields import Json
from games.spec.families import Choices
from games.spec.metrics import AnyFigures, Kind, TopicFigures
from games.spec.registry import GAMES
from games.spec.what_next import next_step
from schoolgames.common.pdf import render_pdf

FEWEST_CHOICES_IN_A_WEEK = 5  # fewer make the chart jump about for no reason


def pages(
    school_class: SchoolClass, pupils: Collection[Pupil], teacher: Staff, scope: Scope
) -> Iterator[tuple[Pupil, Json]]:
    """Each child's page, in their family's language."""
    knowing = learners(school_class.school, [pupil.id for pupil in pupils])
    notes = Note.objects.prefetch_related("authors").in_bulk([pupil.id for pupil in pupils])
    today = school_class.school.today()
    for child in figures_of(pupils, scope, weekly=True):
        with translation.override(child.pupil.family_language or school_class.school.language):
            details = [school_class.school.name, school_class.name, _period(scope.period, today)]
            note = notes.get(child.pupil.id)
            page = {
                **_page(child, next_step(knowing[child.pupil.id])),
                "details": details,
                "note": note and {"title": signature(note), "text": note.text},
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


def _page(child: PupilFigures, step: NextStep) -> Json:
    return {
        "language": translation.get_language(),
        "kicker": _("Arithmetic with cards: progress report"),
        "name": child.pupil.full_name,
        "summary": list(_summary(child)),
        "columns": [_("Game"), _("Played"), _("Good choices"), _("How it is going")],
        "rows": list(map(_row, child.topics.values())),
        "key": _(
            "A good choice is a right card or sum when a wrong one was possible. The mark on a "
            "bar shows how far guessing would get."
        ),
        "chart": _chart(child),
        "at_home": _game_for_home(child, step),
        "footer": _(
            "These figures come from card games, not from a test. The teacher knows the whole "
            "picture."
        ),
        "demo": _("Demo: this pupil and these games are simulated.") if settings.DEMO else None,
    }


def _main_play(game: str, figures: AnyFigures) -> tuple[Kind, Choices]:
    """A child who always has an aid or a team still has progress to show, though no level."""
    choices = GAMES[game].for_families.choices(figures)
    kind = next((kind for kind in Kind if kind in choices and choices[kind].games), Kind.OWN)
    return kind, choices[kind]


def _summary(child: PupilFigures) -> Iterator[str]:
    played = child.topics
    games = sum(_main_play(each.game, found.figures)[1].games for each, found in played.items())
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
    for game, topics in child.games.items():
        if topics:
            yield from GAMES[game].for_families.sentences(topics)


def _row(found: TopicFigures[Any]) -> Json:
    kind, play = _main_play(found.subject.game, found.figures)
    apart = {Kind.AIDED: _("With an aid"), Kind.TEAM: _("In a team")}
    good, guessing = play.count - play.mistakes, play.chance_rate and 1 - play.chance_rate
    return {
        "title": title_of(found.subject),
        "games": play.games,
        "count": _("%(good)s of %(choices)s") % {"good": good, "choices": play.count},
        "level": apart.get(kind) or GAMES[found.subject.game].for_families.verdict(found),
        "bar": {"good": good / play.count, "guessing": guessing} if play.count else None,
    }


def _game_for_home(child: PupilFigures, step: NextStep) -> Json | None:
    """One that the child needs, else the last in the catalogue that they know, else the first."""
    offers = {
        game: offer for game in child.games if (offer := GAMES[game].for_families.at_home(step))
    }
    known = [offer for game, offer in offers.items() if child.games[game]]
    ranked = [*(offer for offer in known if offer.is_needed), *reversed(known), *offers.values()]
    return asdict(ranked[0]) if ranked else None


def _chart(child: PupilFigures) -> Json | None:
    """Of the first game played. Beside guessing, because a harder topic is no step back."""
    weeks: defaultdict[date, list[Choices]] = defaultdict(list)
    for found in next(filter(None, child.games.values()), []):
        for day, figures in found.weeks.items():
            weeks[day].append(_main_play(found.subject.game, figures)[1])
    shown, good, guessing = [], [], []
    for day, week in sorted(weeks.items()):
        if (count := sum(play.count for play in week)) >= FEWEST_CHOICES_IN_A_WEEK:
            shown.append(day)
            good.append(1 - sum(play.mistakes for play in week) / count)
            guessing.append(1 - sum((play.chance_rate or 0) * play.count for play in week) / count)
    if len(shown) < 2:
        return None
    lines, key = [Line(_("Good choices"), good)], None
    if min(guessing) < 1:
        key = _("Some numbers are harder than others, so look at the gap between the two lines.")
        lines.append(Line(_("Guessing"), guessing))
    floor = 0.5 if all((value or 0) >= 0.5 for line in lines for value in line.values) else 0
    svg = weekly_chart(shown, lines, (floor, 1), percent, width=640)
    return {
        "title": _("Week by week"),
        "svg": str(svg),
        "alt": describe(lines, percent),
        "key": key,
    }
