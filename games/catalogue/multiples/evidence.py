"""What one game of Multiples shows of each child who played it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

from msgspec import Struct

from games.catalogue.multiples.cards import CARDS, busting, safe_cards
from games.catalogue.multiples.events import Check, Form, Play, Recall, Reply, Verdict
from games.catalogue.multiples.observations import Choice, Picks
from games.catalogue.multiples.options import WARM_UP
from games.catalogue.multiples.pile import PileGame
from games.facts.fact import Fact
from games.facts.occasions import Answer, How
from games.progress.counting import FEWEST_EVENTS, Milliseconds, owners
from games.rules.records import Replay, Step
from games.spec.metrics import Kind

SMALLEST_SCORED_PILE = 4  # busting on a smaller pile can be a tactic
SHORTEST_THINK_MS = 300
LONGEST_THINK_MS = 60_000
MISTAKES = (Verdict.ERROR, Verdict.WRONG)


class Prompt(Enum):
    """What the screen had told a child of the facts of one move."""

    NOTHING = auto()
    EARLIER = auto()  # it taught one earlier in this game, so the time says little
    GIVEN_AWAY = auto()
    ASKED_FOR = auto()


class Turn(Struct, frozen=True):
    hand_size: int
    busting: int
    safe: int
    pile_size: int
    total: int
    played_safe: bool
    bust: bool
    think_ms: Milliseconds | None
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


class Slip(Struct, frozen=True):
    """A multiple that the child did not see coming, and the position in which it came."""

    made: int
    total: int
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Evidence:
    own: tuple[Turn, ...] = ()
    aided: tuple[Turn, ...] = ()
    team: tuple[Turn, ...] = ()
    checks: tuple[bool, ...] = ()  # whether each was right
    skipped: tuple[int, ...] = ()  # the totals of skipped checks
    slips: tuple[Slip, ...] = ()
    # What bears on the facts
    dodges: tuple[Choice, ...] = ()
    searches: tuple[Picks, ...] = ()
    answers: tuple[Answer, ...] = ()
    helped_on: tuple[int, ...] = ()  # the totals of checks with which the child asked for help


def observe(played: Replay) -> dict[str, Evidence]:
    seen: defaultdict[str, list[tuple[Kind, Step]]] = defaultdict(list)
    for step in played.steps:
        for pupil, kind in owners(step):
            seen[pupil].append((kind, step))
    found = {pupil: _evidence(steps) for pupil, steps in seen.items()}
    return {pupil: evidence for pupil, evidence in found.items() if evidence != Evidence()}


def _evidence(steps: list[tuple[Kind, Step]]) -> Evidence:
    turns: dict[Kind, list[Turn]] = {kind: [] for kind in Kind}
    own, skipped = [], []
    alone = [step for kind, step in steps if kind is not Kind.TEAM]
    # A team shares a game's few jumps, so there its cards show that the child took part.
    took_part = steps if steps[0][1].before.version > 1 else alone
    prompted = list(_prompts(alone)) if len(took_part) >= FEWEST_EVENTS else []
    for kind, step in steps:
        if step.move.takes_turn:
            turns[kind].append(_turn(step))
        if isinstance(step.move, Check) and step.move.picked is None:
            skipped.append(step.move.total)
        elif kind is Kind.OWN:
            own.append(step)
    if len(own) < FEWEST_EVENTS:
        own, turns[Kind.OWN] = [], []
    telling = [step for step in own if not step.move.practice]
    unprompted = [step for step, prompt in prompted if own and _is_unaided(step, prompt)]
    return Evidence(
        own=tuple(turns[Kind.OWN]),
        aided=tuple(turns[Kind.AIDED]),
        team=tuple(turns[Kind.TEAM]),
        checks=tuple(
            step.verdict is Verdict.RIGHT for step in telling if isinstance(step.move, Check)
        ),
        skipped=tuple(skipped),
        slips=tuple(slip for step in telling if step.verdict in MISTAKES for slip in _slips(step)),
        dodges=tuple(_choice(s) for s in unprompted if s.move.takes_turn and _turn(s).is_choice),
        searches=tuple(
            Picks(step.move.total, step.move.picked)
            for step in unprompted
            if isinstance(step.move, Check) and step.move.picked is not None
        ),
        answers=tuple(answer for each in prompted for answer in _answers(*each)),
        helped_on=tuple(
            step.move.total
            for step, prompt in prompted
            if isinstance(step.move, Check) and prompt is Prompt.ASKED_FOR
        ),
    )


def _choice(step: Step) -> Choice:
    game = cast(PileGame, step.before)
    return Choice(game.total, game.hands[step.seat], cast(Play, step.move).card, len(game.pile))


def _prompts(steps: Sequence[Step]) -> Iterator[tuple[Step, Prompt]]:
    """A record has one mark, `practice`, for three things.

    They are help that the child asked for, an answer straight after its fact was taught, and a
    question through which a child is led: one with its hops drawn, or the first of a game. Older
    records do not say whether help with that one was asked for.
    """
    helped: set[int] = set()  # these are all products
    taught: set[int] = set()
    just_taught = None
    for step in steps:
        game, move, products = cast(PileGame, step.before), step.move, _products(step)
        has_hops = isinstance(move, Recall) and move.form is Form.HOPS
        asked = isinstance(move, Reply) and move.asked_for_help
        is_led = (has_hops or not game.has_answered(step.seat)) and not asked
        is_fresh_in_mind = just_taught in products and (move.practice or isinstance(move, Recall))
        if move.practice and not (move.takes_turn or is_led or is_fresh_in_mind):
            prompt = Prompt.ASKED_FOR
            helped.update(products)
        elif move.practice or has_hops or is_fresh_in_mind or helped.intersection(products):
            prompt = Prompt.GIVEN_AWAY
        else:
            prompt = Prompt.EARLIER if taught.intersection(products) else Prompt.NOTHING
        yield step, prompt
        if has_hops:
            helped.update(products)
        if not move.takes_turn:
            just_taught = None
        teaches = bool(game.stars) or (game.version > 1 and not move.takes_turn)
        if teaches and products and (step.verdict in MISTAKES or prompt is Prompt.ASKED_FOR):
            just_taught = next((slip.made for slip in _slips(step)), products[0])
            taught.add(just_taught)


def _products(step: Step) -> list[int]:
    """The multiples that a move is about."""
    game, move = cast(PileGame, step.before), step.move
    if isinstance(move, Recall):
        return [move.product]
    if isinstance(move, Check):
        return [move.total + card for card in busting(move.total, CARDS, game.multiple)]
    return [game.total + card for card in busting(game.total, game.hands[step.seat], game.multiple)]


def _is_unaided(step: Step, prompt: Prompt) -> bool:
    return not step.aided and prompt in (Prompt.NOTHING, Prompt.EARLIER)


def _answers(step: Step, prompt: Prompt) -> Iterator[Answer]:
    """After help or with an aid, only a mistake says anything."""
    multiple, move = cast(PileGame, step.before).multiple, step.move
    if isinstance(move, Recall):
        fact, is_right = Fact(move.product // multiple, multiple), step.verdict is Verdict.RIGHT
        if _is_unaided(step, prompt):
            is_timed = prompt is Prompt.NOTHING and not step.interrupted and move.answer is not None
            ms = step.think_ms if is_timed else None
            yield Answer(fact, How.RIGHT if is_right else How.WRONG, ms)
        elif prompt is Prompt.ASKED_FOR:
            yield Answer(fact, How.HELPED)
        elif not is_right:
            yield Answer(fact, How.MISSED)
    elif step.verdict in MISTAKES and not _is_unaided(step, prompt) and multiple != WARM_UP:
        for slip in _slips(step):
            yield Answer(Fact(slip.made // multiple, multiple), How.MISSED)


def _turn(step: Step) -> Turn:
    game, card = cast(PileGame, step.before), cast(Play, step.move).card
    hand = game.hands[step.seat]
    safe = safe_cards(game.total, hand, game.multiple)
    return Turn(
        hand_size=len(hand),
        busting=len(busting(game.total, hand, game.multiple)),
        safe=len(safe),
        pile_size=len(game.pile),
        total=game.total,
        played_safe=card in safe,
        bust=step.verdict is not Verdict.OK,
        think_ms=step.think_ms,
        undisturbed=not step.interrupted and game.last is not None,
    )


def _slips(step: Step) -> list[Slip]:
    game, move = cast(PileGame, step.before), step.move
    if isinstance(move, Play):
        return [Slip(game.total + move.card, game.total, game.hands[step.seat])]
    if not isinstance(move, Check):
        return []
    unseen = set(busting(move.total, CARDS, game.multiple)) - set(move.picked or ())
    return [Slip(move.total + card, move.total, tuple(CARDS)) for card in sorted(unseen)]
