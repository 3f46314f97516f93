from django.utils.translation import gettext_lazy as _

from games.catalogue.tens.options import CARDS
from games.spec.families import Printable

PRINTABLE = Printable(
    values=CARDS,
    suited=True,
    mark=_("Deck %(number)s"),
    copies_label=_("Decks: four pages for every two players"),
    usual_copies=2,
    aim=_("Find cards that add up to 10, 20, 30 or 40."),
    need=_(
        "Two to eight players, and the ace (1) to 9 of all four suits. Use one such deck "
        "for every two players."
    ),
    steps=[
        _("Shuffle, and deal five cards each. The rest are the stock."),
        _(
            "On your turn, lay down one set of cards that add up to a multiple of ten. Then "
            "draw until you hold five again."
        ),
        _(
            "If you have no set, draw one extra card instead. If there is none left to draw, "
            "you are out."
        ),
        _(
            "When all are out, add up your sets and take off the cards in your hand. The "
            "most points wins."
        ),
    ],
    example_cards=[3, 6, 5, 7, 7],
    example_sum="3 + 7 = 10      6 + 7 + 7 = 20",
    example=_("This hand holds two sets. You may lay down one of them."),
    tips=[
        _("After a wrong sum you may try once more. After a second, draw a card."),
        _("Hands of three cards make easy sums but many empty turns. Seven are a challenge."),
        _("Play several deals with a running total, and let the next player start each."),
    ],
)
