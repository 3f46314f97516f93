from django.utils.translation import gettext_lazy as _

from games.catalogue.multiples.cards import CARDS
from games.spec.families import Printable

PRINTABLE = Printable(
    values=CARDS,
    suited=False,
    mark=_("Set %(number)s"),
    copies_label=_("Sets: one page for each player or team"),
    usual_copies=6,
    aim=_("Add a card to the pile, but never make a multiple."),
    need=_(
        "Two players or more; four is best. Each has their own cards 1 to 10: a printed set, "
        "or the ace to 10 of one suit."
    ),
    steps=[
        _("Agree on a number, such as 3. Keep your cards hidden."),
        _("Take turns to put one card on the pile, and say the new total aloud."),
        _(
            "If your card makes a multiple of the number, take the earlier cards and put "
            "them aside. Your card stays, and is the new total."
        ),
        _("When all cards are played, whoever has taken the fewest cards wins."),
    ],
    example_cards=[10, 4, 8, 5],
    example_sum="22 + 5 = 27 = 9 × 3",
    example=_("The 5 makes a multiple of 3. That player takes three cards, and the total is 5."),
    tips=[
        _("Sometimes every card that you hold makes a multiple. That is just bad luck."),
        _("To keep totals small, take off ten times the number whenever the total passes it."),
        _("Two or three children can play as a team. Change seats between games."),
    ],
)
