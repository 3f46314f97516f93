from django.utils.translation import gettext_lazy as _

from games.catalogue.multiples.cards import CARDS
from games.spec.families import Printable

PRINTABLE = Printable(
    values=CARDS,
    suited=False,
    mark=_("Set %(number)s"),
    copies_label=_("Sets: one page for each player or team"),
    usual_copies=6,
    aim=_("Jump over the multiples, but never land on one."),
    need=_(
        "Two players or more; four is best. Each has their own cards 1 to 10: a printed set, "
        "or the ace to 10 of one suit. Counters or buttons are the stars."
    ),
    steps=[
        _("Agree on a times table, such as 7. Start from any number below 70 that is not in it."),
        _("Take turns to put one card on the pile, and say the new total aloud."),
        _("If your card jumps over a multiple, say its fact and take a star."),
        _(
            "If your card makes a multiple of the number, take the earlier cards and put "
            "them aside. Your card stays, and is the new total."
        ),
        _("Once past 70, the end of the table, take 70 off the total and clear the pile away."),
        _("When all cards are played, the fewest cards taken wins. Stars break a tie."),
    ],
    example_cards=[8],
    example_sum="51 + 8 = 59",
    example=_("The 8 jumps over 56. Say “8 × 7 = 56” and take a star. A 5 would land on 56."),
    tips=[
        _("Sometimes every card that you hold makes a multiple. That is just bad luck."),
        _("Jump with the smallest card that will do, and keep the big ones for later."),
        _("The classic game starts from 0, has no stars, and lets the total keep growing."),
        _("Two or three children can play as a team. Change seats between games."),
    ],
)
