"""What one game of Multiples shows of each child who played it."""

from collections import defaultdict
from typing import NamedTuple, cast

from games.catalogue.multiples.rules import CARDS, Check, Multiples, Play, Verdict, busting, is_safe
from games.progress.metrics.evidence import FEWEST_EVENTS, Kind, owners
from games.rules.fields import Json
from games.rules.records import Replay, Step

SMALLEST_SCORED_PILE = 4  # busting on a smaller pile can be a tactic
SHORTEST_THINK_MS = 300
LONGEST_THINK_MS = 60_000


class Turn(NamedTuple):
    hand_size: int
    busting: int
    safe: int
    pile_size: int
    total: int
    played_safe: bool
    bust: bool
    think_ms: float | None
    undisturbed: bool  # not interrupted, and not the card that opens the game

    @property
    def is_choice(self) -> bool:
        return 0 < self.busting < self.hand_size

    @property
    def is_scored(self) -> bool:
        return (
            not self.played_safe
            and self.pile_size >= SMALLEST_SCORED_PILE
            and 0 < self.busting < self.hand_size - self.safe
        )

    @property
    def is_timed(self) -> bool:
        return (
            self.undisturbed
            and self.think_ms is not None
            and SHORTEST_THINK_MS <= self.think_ms <= LONGEST_THINK_MS
            and self.hand_size > 1
            and not self.bust
        )


class Slip(NamedTuple):
    """A multiple that the child did not see coming, and the position in which it came."""

    made: int
    total: int
    cards: tuple[int, ...]


def observe(played: Replay) -> dict[str, Json]:
    """By pupil: their turns under each kind of play that they had, their checks and their slips."""
    seen: defaultdict[str, defaultdict[str, list[object]]] = defaultdict(lambda: defaultdict(list))
    for step in played.steps:
        for pupil, kind in owners(step):
            facts = seen[pupil]
            if not isinstance(step.move, Check):
                facts[kind].append(_turn(step))
            elif step.verdict is Verdict.SKIPPED:
                facts["skipped"].append(step.move.total)
            elif kind is Kind.OWN:
                facts["checks"].append(step.verdict is Verdict.RIGHT)
            if kind is Kind.OWN and step.verdict in (Verdict.ERROR, Verdict.WRONG):
                facts["slips"].extend(_slips(step))
    for facts in seen.values():
        if len(facts[Kind.OWN]) + len(facts["checks"]) < FEWEST_EVENTS:
            for key in (Kind.OWN, "checks", "slips"):
                facts.pop(key, None)
    return {pupil: dict(facts) for pupil, facts in seen.items() if facts}


def _turn(step: Step) -> Turn:
    game, card = cast(Multiples, step.before), cast(Play, step.move).card
    hand = game.hands[step.seat]
    return Turn(
        hand_size=len(hand),
        busting=len(busting(game.total, hand, game.multiple)),
        safe=sum(is_safe(game.total, held, game.multiple) for held in hand),
        pile_size=len(game.pile),
        total=game.total,
        played_safe=is_safe(game.total, card, game.multiple),
        bust=step.verdict is not Verdict.OK,
        think_ms=step.think_ms,
        undisturbed=not step.interrupted and game.last is not None,
    )


def _slips(step: Step) -> list[Slip]:
    game, move = cast(Multiples, step.before), step.move
    if isinstance(move, Play):
        return [Slip(game.total + move.card, game.total, game.hands[step.seat])]
    check = cast(Check, move)
    unseen = set(busting(check.total, CARDS, game.multiple)) - set(check.picked or ())
    return [Slip(check.total + card, check.total, tuple(CARDS)) for card in sorted(unseen)]
