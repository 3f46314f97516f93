"""Tens: lay down cards that add up to a multiple of ten. See docs/rules.md."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct

from games.catalogue.tens.options import CARDS, TensOptions
from games.facts.learner import Learner
from games.rules import fields
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import Game, Move, replace, replaced

Cards = tuple[int, ...]


class Verdict(StrEnum):
    OK = "ok"
    WRONG_SUM = "wrong_sum"
    NO_SET = "no_set"
    MISSED = "missed"


def best_set(hand: Iterable[int]) -> Cards:
    """The set worth most, or no cards if there is none."""
    best: dict[int, Cards] = {0: ()}  # by the remainder of their sum
    for card in hand:
        for group in [(*cards, card) for cards in best.values()]:
            best[sum(group) % 10] = max(group, best.get(sum(group) % 10, ()), key=sum)
    return best[0]


def most_points(hand: Iterable[int]) -> int:
    """What the best set is worth. It is far quicker than finding that set."""
    sums = 1  # bit n says that some of the cards add up to n
    for card in hand:
        sums |= sums << card
    return max(points for points in range(0, sums.bit_length(), 10) if sums >> points & 1)


def holds_set(hand: Iterable[int]) -> bool:
    return most_points(hand) > 0


def smallest_set(hand: Iterable[int]) -> Cards:
    """The set that is easiest to see, or no cards if there is none."""
    fewest: dict[int, Cards] = {}  # by the remainder of their sum
    for card in sorted(hand):
        for remainder, cards in [(0, ()), *fewest.items()]:
            reached = (remainder + card) % 10
            if reached not in fewest or len(cards) + 1 < len(fewest[reached]):
                fewest[reached] = (*cards, card)
    return fewest.get(0, ())


def without(hand: Cards, cards: Cards) -> Cards:
    kept = list(hand)
    for card in cards:
        kept.remove(card)
    return tuple(kept)


class Lay(Move, frozen=True):
    type = "lay"

    cards: Cards


class Draw(Move, frozen=True):
    type = "draw"


class LastMove(Struct, frozen=True, array_like=True):
    seat: int
    cards: Cards  # none for a draw
    verdict: str


class Tally(NamedTuple):
    """How one seat ended a deal."""

    face_up: tuple[Cards, ...]
    hand: Cards
    missed: tuple[Cards, ...]

    @property
    def score(self) -> int:
        return sum(map(sum, self.face_up)) - sum(self.hand)


class Tens(Game[TensOptions, Lay | Draw], frozen=True):
    name = "tens"
    version = 1
    seat_counts = range(2, 9)
    options_type = TensOptions
    move_types = (Lay, Draw)
    verdicts = Verdict
    right_verdicts = (Verdict.OK,)
    wrong_verdicts = (Verdict.WRONG_SUM, Verdict.MISSED)
    seconds_afterwards = 40  # to work out the score
    shuffled_types = {"stocks": list[Cards]}

    hand_size: int
    later_stocks: tuple[Cards, ...]
    totals: tuple[int, ...]  # over completed deals
    deal: int = -1
    stock: Cards = ()
    hands: tuple[Cards, ...] = ()
    face_up: tuple[tuple[Cards, ...], ...] = ()  # by seat, its sets
    missed: tuple[tuple[Cards, ...], ...] = ()  # by seat, a set it held on each needless draw
    overlooked: tuple[Cards, ...] = ()  # by seat, a set that it failed to lay in its last turn
    out: tuple[bool, ...] = ()
    second_try: bool = False  # the seat to move has had a wrong sum this turn
    last: LastMove | None = None  # of this deal
    tallies: tuple[Tally, ...] = ()  # of the last completed deal

    @classmethod
    def shuffle(cls, options: TensOptions, rng: Random, learners: Sequence[Learner] = ()) -> Json:
        cards = options.cards
        return {"stocks": [rng.sample(cards, len(cards)) for _ in range(options.deals)]}

    @classmethod
    def start(cls, options: TensOptions, seats: int, shuffled: Raw) -> Self:
        stocks = tuple(
            fields.numbers({"stocks": stock}, "stocks", CARDS)
            for stock in fields.sequence(shuffled, "stocks")
        )
        whole = sorted(options.cards)
        if len(stocks) != options.deals or any(sorted(stock) != whole for stock in stocks):
            raise Unreadable(gettext_noop("“stocks” must hold all the decks’ cards for each deal."))
        undealt = cls(None, options.hand_size, later_stocks=stocks, totals=(0,) * seats)
        return undealt._next_deal()

    def _next_deal(self) -> Self:
        seats, stock = len(self.totals), self.later_stocks[0]
        opener, dealt = (self.deal + 1) % seats, seats * self.hand_size
        return replace(
            self,
            turn=opener,
            deal=self.deal + 1,
            later_stocks=self.later_stocks[1:],
            stock=stock[dealt:],
            hands=tuple(stock[(seat - opener) % seats : dealt : seats] for seat in range(seats)),
            face_up=((),) * seats,
            missed=((),) * seats,
            overlooked=((),) * seats,
            out=(False,) * seats,
            last=None,
        )

    @classmethod
    def load(cls, stored: Raw) -> Self:
        game = super().load(stored)
        overlooked = game.overlooked or ((),) * len(game.hands)  # 1.0.0 did not store it
        return replace(game, overlooked=overlooked)

    @classmethod
    def read_move(cls, raw: Raw) -> Lay | Draw:
        if fields.word(raw, "type", (Lay.type, Draw.type)) == Draw.type:
            return Draw()
        return Lay(fields.numbers(raw, "cards", CARDS))

    def judge(self, seat: int, move: Lay | Draw) -> Verdict:
        self.require_turn(seat)
        if isinstance(move, Draw):
            return Verdict.MISSED if holds_set(self.hands[seat]) else Verdict.NO_SET
        if len(move.cards) < 2:
            raise IllegalMove(gettext_noop("A set needs two cards or more."))
        laid, hand = move.cards, self.hands[seat]
        if lacking := [card for card in set(laid) if laid.count(card) > hand.count(card)]:
            raise IllegalMove(
                gettext_noop("The card %(card)s is not in the hand."), card=min(lacking)
            )
        return Verdict.WRONG_SUM if sum(move.cards) % 10 else Verdict.OK

    def facts_met(self, seat: int, move: Lay | Draw) -> dict[str, bool]:
        """The bonds to ten. A larger set hardly ever comes up twice in one lesson."""
        verdict = self.judge(seat, move)
        cards = move.cards if isinstance(move, Lay) else smallest_set(self.hands[seat])
        if len(cards) != 2 or sum(cards) != 10:
            return {}
        return {f"{min(cards)} + {max(cards)}": verdict is Verdict.OK}

    def after(self, seat: int, move: Lay | Draw, verdict: Verdict) -> Self:
        cards = move.cards if isinstance(move, Lay) else ()
        game = replace(self, last=LastMove(seat, cards, verdict.value))
        if verdict is Verdict.OK:
            return game._lay(seat, cards)._pass_turn(seat)
        if verdict is Verdict.WRONG_SUM and not self.second_try:
            return replace(game, second_try=True)
        held = () if verdict is Verdict.NO_SET else smallest_set(self.hands[seat])
        game = replace(game, overlooked=replaced(self.overlooked, seat, held))
        if verdict is Verdict.MISSED:
            game = replace(game, missed=replaced(self.missed, seat, (*self.missed[seat], held)))
        if self.stock:
            return game._take(seat, self.hands[seat], 1)._pass_turn(seat)
        return replace(game, out=replaced(self.out, seat, True))._pass_turn(seat)

    def _lay(self, seat: int, cards: Cards) -> Self:
        kept = without(self.hands[seat], cards)
        after = self._take(seat, kept, max(self.hand_size - len(kept), 0))
        return replace(
            after,
            face_up=replaced(self.face_up, seat, (*self.face_up[seat], cards)),
            overlooked=replaced(self.overlooked, seat, ()),
            out=replaced(self.out, seat, not after.hands[seat]),
        )

    def _take(self, seat: int, kept: Cards, count: int) -> Self:
        hands = replaced(self.hands, seat, kept + self.stock[:count])
        return replace(self, hands=hands, stock=self.stock[count:])

    def _pass_turn(self, seat: int) -> Self:
        seats = len(self.hands)
        for step in range(1, seats + 1):
            if not self.out[following := (seat + step) % seats]:
                return replace(self, turn=following, second_try=False)
        tallies = tuple(map(Tally, self.face_up, self.hands, self.missed))
        totals = tuple(self.totals[seat] + tally.score for seat, tally in enumerate(tallies))
        scored = replace(self, turn=None, second_try=False, totals=totals, tallies=tallies)
        return scored._next_deal() if self.later_stocks else scored

    @property
    def scores(self) -> tuple[int, ...]:
        return self.totals

    @property
    def winners(self) -> tuple[int, ...]:
        return self.seats_scoring(max(self.totals)) if self.finished else ()

    @property
    def _deals(self) -> int:
        return self.deal + 1 + len(self.later_stocks)

    @property
    def progress(self) -> float:
        laid = sum(len(cards) for sets in self.face_up for cards in sets)
        left = 0 if self.finished else len(self.stock) + sum(map(len, self.hands))
        return (self.deal + (laid + 1) / (laid + 1 + left)) / self._deals

    @property
    def seconds_to_look(self) -> float:
        if self.last is None:
            return 8 if self.tallies else 0  # the last deal's score is being worked out
        return 1.5 if self.last.cards else 0

    def view(self, seat: int | None) -> Json:
        return {
            "deal": self.deal,
            "deals": self._deals,
            "hand": () if seat is None else self.hands[seat],
            "overlooked": () if seat is None else self.overlooked[seat],
            "hand_sizes": [len(hand) for hand in self.hands],
            "face_up": self.face_up,
            "stock_size": len(self.stock),
            "out": self.out,
            "last": self.last and self._view_last(self.last, seat),
            "deal_scores": [tally.score for tally in self.tallies],
            "tally": self.tallies[seat]._asdict() if self.tallies and seat is not None else None,
        }

    def _view_last(self, last: LastMove, seat: int | None) -> Json:
        if last.verdict == Verdict.OK:
            return {"seat": last.seat, "laid": last.cards}
        # A wrong sum's cards stay in the hand, so only its holder sees them.
        wrong = last.cards if seat == last.seat else ()
        return {"seat": last.seat, "wrong": wrong, "drew": not self.second_try}
