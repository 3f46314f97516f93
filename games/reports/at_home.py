"""The game that a family is invited to play at home, with an ordinary pack of cards."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.progress.figures import PupilFigures
from games.progress.metrics.what_next import Why
from games.rules.fields import Json


def game_for_home(child: PupilFigures, been_set: Collection[int]) -> Json:
    suggestion = child.suggestion({*been_set, *child.multiples})
    multiples_are_fine = suggestion is None or suggestion.why is Why.MOVE_ON
    if suggestion is None or (child.tens and (multiples_are_fine or not child.multiples)):
        return _tens()
    return _multiples(suggestion.multiple)


def _multiples(multiple: int) -> Json:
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


def _tens() -> Json:
    return {
        "title": _("Play it at home: Tens"),
        "steps": [
            _("Take the ace to 9 of every suit from an ordinary pack, and deal five cards each."),
            _(
                "On your turn, lay down cards that add up to 10, 20 or 30, such as 6 + 7 + 7, and "
                "draw until you hold five again. If you cannot, draw one extra card."
            ),
            _(
                "When nobody can go on, add up what you laid down and take off what you still "
                "hold. The most points wins."
            ),
        ],
    }
