"""A finished game, turn by turn, with what else a seat could have played."""

from collections.abc import Callable, Iterator
from typing import cast

from games.rules.fields import Json
from games.rules.game import Verdict
from games.rules.multiples import Multiples, Play, busts
from games.rules.records import By, Replay, Step
from games.rules.tens import Lay, Tens, best_set, smallest_set


def review(played: Replay, seat: int) -> list[Json]:
    """The seat's own turns. A stand-in's, or the bot's before a latecomer came, are left out."""
    steps = [
        step
        for step in played.steps
        if step.seat == seat and step.move.takes_turn and step.by is not By.BOT
    ]
    return [{"verdict": step.verdict, **_MOMENTS[played.end.name](step)} for step in steps]


def _multiples_moment(step: Step) -> Json:
    game, card = cast(Multiples, step.before), cast(Play, step.move).card
    return {
        "total": game.total,
        "card": card,
        "made": game.total + card,
        "times": (game.total + card) // game.multiple,
        "hand": [
            {
                "value": held,
                "chosen": held == card,
                "made": game.total + held,
                "busts": busts(game.total, held, game.multiple),
            }
            for held in game.hands[step.seat]
        ],
    }


def _tens_moment(step: Step) -> Json:
    game = cast(Tens, step.before)
    hand, laid = game.hands[step.seat], step.move.cards if isinstance(step.move, Lay) else ()
    other = best_set(hand) if step.verdict is Verdict.OK else smallest_set(hand)
    if step.verdict is Verdict.OK and sum(other) == sum(laid):
        other = ()
    return {
        "deal": game.deal + 1,
        "hand": list(_marked(hand, laid)),
        "laid": _sum(laid),
        "instead": _sum(other),
    }


def _marked(hand: tuple[int, ...], chosen: tuple[int, ...]) -> Iterator[Json]:
    left = list(chosen)
    for value in hand:
        yield {"value": value, "chosen": value in left}
        if value in left:
            left.remove(value)


def _sum(cards: tuple[int, ...]) -> str:
    return f"{' + '.join(map(str, cards))} = {sum(cards)}" if cards else ""


_MOMENTS: dict[str, Callable[[Step], Json]] = {
    Multiples.name: _multiples_moment,
    Tens.name: _tens_moment,
}
