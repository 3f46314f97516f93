"""Single moves of Tens, for reviews, most-missed positions and spreadsheets."""

from collections.abc import Iterator, Sequence
from typing import cast

from django.utils.translation import gettext as _

from games.catalogue.tens.evidence import Evidence
from games.catalogue.tens.rules import Lay, Tens, Verdict, best_set, smallest_set
from games.catalogue.tens.wording import sum_of
from games.rules.records import Step
from games.spec.teachers import Card, Moment, MoveCells, Position


def moment(step: Step) -> Moment:
    hand = cast(Tens, step.before).hands[step.seat]
    laid = step.move.cards if isinstance(step.move, Lay) else ()
    icon, comment = {
        Verdict.OK: ("tick", _("Good")),
        Verdict.NO_SET: ("tick", _("There was no set")),
        Verdict.MISSED: ("again", _("A set was hiding")),
        Verdict.WRONG_SUM: ("again", _("Not a multiple of ten")),
    }[Verdict(step.verdict)]
    instead = None
    if step.verdict is not Verdict.OK and (other := smallest_set(hand)):
        instead = _("This would have worked:"), sum_of(other)
    elif step.verdict is Verdict.OK and sum(best := best_set(hand)) > sum(laid):
        instead = _("Even more points:"), sum_of(best)
    heading = sum_of(laid) if laid else _("Took a card")
    cards = _marked(hand, laid)
    return Moment(heading=heading, comment=comment, icon=icon, cards=cards, instead=instead)


def positions(hand_size: int, evidence: Evidence) -> Iterator[Position]:
    for hand in (turn.hand for turn in evidence.own if turn.missed):
        hidden, question = smallest_set(hand), _("Which cards make 10, 20 or 30?")
        yield Position(hidden, question, _marked(hand, hidden), [sum_of(hidden)])


def move_cells(step: Step) -> MoveCells:
    laid = step.move.cards if isinstance(step.move, Lay) else None
    return MoveCells(None, cast(Tens, step.before).hands[step.seat], laid)


def _marked(hand: Sequence[int], chosen: Sequence[int]) -> list[Card]:
    return [Card(card, hand[:at].count(card) < chosen.count(card)) for at, card in enumerate(hand)]
