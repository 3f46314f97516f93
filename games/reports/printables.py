"""Card sets to cut out, and each game's rules on one page."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.catalogue.multiples.rules import Multiples
from games.rules.fields import Json
from games.spec.registry import GAMES
from schoolgames.common.pdf import render_pdf


def cards_pdf(game: str, copies: int) -> bytes:
    """A set of Multiples cards for each player, or whole decks for Tens."""
    mark = _("Set %(number)s") if game == Multiples.name else _("Deck %(number)s")
    marks = [mark % {"number": number} for number in range(1, copies + 1)]
    data = {"language": get_language(), "title": GAMES[game].label, "game": game, "marks": marks}
    return render_pdf("reports/cards.typ", data)


def rules_pdf(game: str) -> bytes:
    rules = _multiples_rules() if game == Multiples.name else _tens_rules()
    headings = {"need": _("You need"), "steps": _("How to play"), "tips": _("Good to know")}
    data = {
        "language": get_language(),
        "title": GAMES[game].label,
        "game": game,
        "headings": headings,
    }
    return render_pdf("reports/rules.typ", data | rules)


def _multiples_rules() -> Json:
    return {
        "aim": _("Add a card to the pile, but never make a multiple."),
        "need": _(
            "Two players or more; four is best. Each has their own cards 1 to 10: a printed set, "
            "or the ace to 10 of one suit."
        ),
        "steps": [
            _("Agree on a number, such as 3. Keep your cards hidden."),
            _("Take turns to put one card on the pile, and say the new total aloud."),
            _(
                "If your card makes a multiple of the number, take the earlier cards and put "
                "them aside. Your card stays, and is the new total."
            ),
            _("When all cards are played, whoever has taken the fewest cards wins."),
        ],
        "example": {
            "cards": [10, 4, 8, 5],
            "sum": "22 + 5 = 27 = 9 × 3",
            "text": _(
                "The 5 makes a multiple of 3. That player takes three cards, and the total is 5."
            ),
        },
        "tips": [
            _("Sometimes every card that you hold makes a multiple. That is just bad luck."),
            _("To keep totals small, take off ten times the number whenever the total passes it."),
            _("Two or three children can play as a team. Change seats between games."),
        ],
    }


def _tens_rules() -> Json:
    return {
        "aim": _("Find cards that add up to 10, 20, 30 or 40."),
        "need": _(
            "Two to eight players, and the ace (1) to 9 of all four suits. Use one such deck "
            "for every two players."
        ),
        "steps": [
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
        "example": {
            "cards": [3, 6, 5, 7, 7],
            "sum": "3 + 7 = 10      6 + 7 + 7 = 20",
            "text": _("This hand holds two sets. You may lay down one of them."),
        },
        "tips": [
            _("After a wrong sum you may try once more. After a second, draw a card."),
            _("Hands of three cards make easy sums but many empty turns. Seven are a challenge."),
            _("Play several deals with a running total, and let the next player start each."),
        ],
    }
