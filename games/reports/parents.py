"""What a parent is told: one page, about their own child only, without jargon."""

from django.conf import settings
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.models import Pupil, Staff
from games.progress.figures import MultipleFigures, PupilFigures
from games.progress.metrics.skill import Level
from games.rules.fields import Json
from games.rules.multiples import WARM_UP
from schoolgames.pdf import render_pdf

FEWEST_DAYS_FOR_LEVEL = 2  # one bad morning is not for sending home
FIRST_MULTIPLE = 3


def report_pdf(child: PupilFigures, teacher: Staff) -> bytes:
    return render_pdf("reports/parents.typ", report_content(child, teacher))


def stated_level(found: MultipleFigures) -> Level:
    return found.level if found.figures["level_days"] >= FEWEST_DAYS_FOR_LEVEL else Level.UNCLEAR


def report_content(child: PupilFigures, teacher: Staff) -> Json:
    pupil, played = child.pupil, list(child.multiples.values())
    today = date_format(pupil.school.today(), _("j F Y"))
    return {
        "language": get_language(),
        "kicker": _("Times tables: progress report"),
        "name": pupil.full_name,
        "details": [pupil.school.name, pupil.current_class.name, teacher.name, today],
        "summary": _summary(pupil, played),
        "columns": [_("Times table"), _("Games"), _("Good choices"), _("How it is going")],
        "rows": [_row(found) for found in played],
        "key": _(
            "A good choice is a card that avoided a multiple when another card would have made "
            "one. The mark on each bar shows how far guessing would get."
        ),
        "at_home": _at_home(played),
        "footer": _(
            "These figures come from card games, not from a test. The teacher knows the whole "
            "picture."
        ),
        "demo": _("Demo: this pupil and these games are simulated.") if settings.DEMO else None,
    }


def _summary(pupil: Pupil, played: list[MultipleFigures]) -> list[str]:
    if not played:
        return [
            _(
                "%(name)s has not played our times tables card game yet, so there is nothing to "
                "report. You can already try it together at home."
            )
            % {"name": pupil.given}
        ]
    games = sum(found.figures["games"] for found in played)
    lines = [
        ngettext(
            "%(name)s has played %(games)s game of Multiples, a card game for times tables.",
            "%(name)s has played %(games)s games of Multiples, a card game for times tables.",
            games,
        )
        % {"name": pupil.given, "games": games}
    ]
    for levels, sentence in (
        ({Level.SECURE}, _("Going well: multiples of %(list)s.")),
        ({Level.DEVELOPING, Level.NEEDS_HELP}, _("Working on: multiples of %(list)s.")),
    ):
        if multiples := [str(f.multiple) for f in played if stated_level(f) in levels]:
            lines.append(sentence % {"list": get_text_list(multiples, _("and"))})
    return lines


def _row(found: MultipleFigures) -> Json:
    figures = found.figures
    good = figures["choices"] - figures["errors"]
    words = {
        Level.SECURE: _("Secure"),
        Level.DEVELOPING: _("Getting there"),
        Level.NEEDS_HELP: _("Needs more practice"),
        Level.UNCLEAR: _("Warm-up") if found.multiple == WARM_UP else _("Too early to say"),
    }
    row = {
        "multiple": found.multiple,
        "games": figures["games"],
        "count": _("%(good)s of %(choices)s") % {"good": good, "choices": figures["choices"]},
        "level": words[stated_level(found)],
        "bar": None,
    }
    if figures["choices"]:
        row["bar"] = {"good": 1 - figures["error_rate"], "guessing": 1 - figures["chance_rate"]}
    return row


def _at_home(played: list[MultipleFigures]) -> Json:
    to_practise = [f for f in played if f.figures["skill"] and stated_level(f) is not Level.SECURE]
    weakest = min(to_practise, key=lambda found: found.figures["skill"]["mean"], default=None)
    multiple = weakest.multiple if weakest else FIRST_MULTIPLE
    card = min(multiple - 1, 5)
    values = {"n": multiple, "before": 4 * multiple - card, "card": card, "total": 4 * multiple}
    return {
        "title": _("Play it at home: multiples of %(n)s") % values,
        "steps": [
            _("Give each player the ace to 10 of one suit from an ordinary pack. The ace is 1."),
            _("Take turns to put a card on the pile, and say the new total aloud."),
            _(
                "Do not make a multiple of %(n)s. If the total is %(before)s and you play "
                "%(card)s, you make %(total)s, which is 4 × %(n)s. You then take the earlier "
                "cards and put them aside, and your card starts a new pile."
            )
            % values,
            _("When all cards are played, whoever has taken the fewest wins."),
        ],
    }
