"""What a parent's report says of Multiples."""

from collections.abc import Iterator, Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.catalogue.multiples.metrics import MultipleFigures
from games.catalogue.multiples.options import WARM_UP
from games.facts.knowledge import Level
from games.facts.what_next import NextStep, Why
from games.spec.families import Choices, ForFamilies, HomeGame
from games.spec.metrics import Kind, TopicFigures

FEWEST_DAYS_FOR_LEVEL = 2  # one bad morning is not for sending home

Found = TopicFigures[MultipleFigures]


def _choices(figures: MultipleFigures) -> dict[Kind, Choices]:
    kinds = {Kind.OWN: figures, Kind.AIDED: figures.aided, Kind.TEAM: figures.team}
    return {kind: Choices(f.games, f.choices, f.errors, f.chance_rate) for kind, f in kinds.items()}


def _stated_level(found: Found) -> Level:
    is_settled = found.figures.level_days >= FEWEST_DAYS_FOR_LEVEL
    return found.figures.level if is_settled else Level.UNCLEAR


def _verdict(found: Found) -> str:
    return {
        Level.SECURE: _("Secure"),
        Level.DEVELOPING: _("Getting there"),
        Level.NEEDS_HELP: _("Needs more practice"),
        Level.UNCLEAR: _("Warm-up") if found.topic == WARM_UP else _("Too early to say"),
    }[_stated_level(found)]


def _sentences(played: Sequence[Found]) -> Iterator[str]:
    secure = [found.topic for found in played if _stated_level(found) is Level.SECURE]
    others = [found.topic for found in played if found.topic not in secure]
    for multiples, sentence in (
        (secure, _("Can spot multiples of %(list)s.")),
        (others, _("Working on multiples of %(list)s.")),
    ):
        if multiples:
            yield sentence % {"list": get_text_list(list(map(str, multiples)), _("and"))}


def _at_home(step: NextStep) -> HomeGame:
    multiple, card = step.table, min(step.table - 1, 5)
    values = {"n": multiple, "before": 4 * multiple - card, "card": card, "total": 4 * multiple}
    return HomeGame(
        title=_("Play it at home: multiples of %(n)s") % values,
        steps=[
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
        is_needed=step.why not in (Why.NOT_MET, Why.ALL_SECURE),
    )


FOR_FAMILIES = ForFamilies(
    choices=_choices, verdict=_verdict, sentences=_sentences, at_home=_at_home
)
