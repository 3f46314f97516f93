"""A finished game, turn by turn, with what else a seat could have played."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import cast

from games.catalogue.multiples.rules import CARDS, Check, Multiples, Play, Verdict, busts
from games.catalogue.tens.rules import Lay, Tens, best_set, smallest_set
from games.rules.fields import Json
from games.rules.records import By, Replay, Step


def review(played: Replay, seat: int) -> list[Json]:
    """The seat's own turns. A stand-in's, or the bot's before a latecomer came, are left out."""
    steps = [
        step
        for step in played.steps
        if step.seat == seat and step.move.takes_turn and step.by is not By.BOT
    ]
    return [{"verdict": step.verdict, **_MOMENTS[played.end.name](step)} for step in steps]


def replay_for_teacher(played: Replay, pupil_id: str) -> list[Json]:
    """All that the child did, alone or in a team, checks included."""
    return [
        {
            "verdict": step.verdict,
            **{fact: getattr(step, fact) for fact in ("think_ms", "team", "aided", "interrupted")},
            **_MOMENTS[played.end.name](step),
        }
        for step in played.steps
        if pupil_id in (step.pupil, *step.team)
    ]


def _options(
    total: int, cards: Iterable[int], chosen: Collection[int], multiple: int
) -> list[Json]:
    return [
        {
            "value": card,
            "chosen": card in chosen,
            "made": total + card,
            "busts": busts(total, card, multiple),
        }
        for card in cards
    ]


def _multiples_moment(step: Step) -> Json:
    game, move = cast(Multiples, step.before), cast(Play | Check, step.move)
    if isinstance(move, Check):
        options = _options(move.total, CARDS, move.picked or (), game.multiple)
        return {"check": True, "total": move.total, "hand": options}
    return {
        "pile": [card for _, card in game.pile],
        "total": game.total,
        "card": move.card,
        "made": game.total + move.card,
        "times": (game.total + move.card) // game.multiple,
        "hand": _options(game.total, game.hands[step.seat], [move.card], game.multiple),
    }


def _tens_moment(step: Step) -> Json:
    game = cast(Tens, step.before)
    hand, laid = game.hands[step.seat], step.move.cards if isinstance(step.move, Lay) else ()
    other = best_set(hand) if step.verdict == Verdict.OK else smallest_set(hand)
    if step.verdict == Verdict.OK and sum(other) == sum(laid):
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
