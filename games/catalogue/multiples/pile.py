"""The cards of Multiples: hands, the pile, busts and the wrap. See docs/rules.md."""

from abc import abstractmethod
from typing import Self

from msgspec import Struct

from games.catalogue.multiples.cards import CARDS, busting, busts
from games.catalogue.multiples.events import AnyMove, Play, Recall, Verdict
from games.catalogue.multiples.options import MultiplesOptions
from games.facts.fact import TIMES, Fact
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.fields import Json
from games.rules.game import Game, replace, replaced

BOT_PACE_WITH_STARS = 0.45
SECONDS_FOR_A_BUST, SECONDS_FOR_A_WRAP = 3, 1.5


class LastPlay(Struct, frozen=True, array_like=True):
    seat: int
    card: int
    total_before: int
    taken: int  # penalty cards
    verdict: str

    @property
    def reached(self) -> int:
        return self.total_before + self.card


class PileGame(Game[MultiplesOptions, AnyMove], frozen=True, kw_only=True):
    """A version of the rules adds its questions and stars."""

    name = "multiples"
    seat_counts = range(2, 41)
    options_type = MultiplesOptions
    verdicts = Verdict

    multiple: int
    show_total: bool
    hands: tuple[tuple[int, ...], ...]
    penalties: tuple[int, ...]
    pile: tuple[tuple[int, int], ...] = ()  # (seat, card), bottom first
    total: int = 0
    removed: int = 0  # cards that left the game on a wrap
    last: LastPlay | None = None
    kept: int | None = None  # what the last card's player said it is saving

    @property
    @abstractmethod
    def wraps_after(self) -> int | None: ...

    @abstractmethod
    def has_answered(self, seat: int) -> bool:
        """Whether the seat's first question is over."""

    def _judge_card(self, seat: int, card: int) -> Verdict:
        self.require_turn(seat)
        hand = self.hands[seat]
        if card not in hand:
            raise IllegalMove(gettext_noop("The card %(card)s is not in the hand."), card=card)
        if not busts(self.total, card, self.multiple):
            return Verdict.OK
        return Verdict.FORCED if busting(self.total, hand, self.multiple) == hand else Verdict.ERROR

    def _after_card(self, seat: int, move: Play, verdict: Verdict) -> Self:
        card, wraps_after = move.card, self.wraps_after
        pile, total, taken = (*self.pile, (seat, card)), self.total + card, 0
        if verdict is not Verdict.OK:
            pile, total, taken = pile[-1:], card, len(self.pile)
        elif wraps_after and total > wraps_after:
            total -= wraps_after
            pile = tuple(entry for entry in pile if entry[1] == total)[:1]

        hands = replaced(
            self.hands, seat, tuple([held for held in self.hands[seat] if held != card])
        )
        following = (seat + 1) % len(hands)
        return replace(
            self,
            turn=following if hands[following] else None,
            hands=hands,
            penalties=replaced(self.penalties, seat, self.penalties[seat] + taken),
            pile=pile,
            total=total,
            removed=self.removed + len(self.pile) + 1 - len(pile) - taken,
            last=LastPlay(seat, card, self.total, taken, verdict.value),
            kept=move.keeps if self.stars and move.keeps in hands[seat] else None,
        )

    def facts_met(self, seat: int, move: AnyMove) -> dict[str, bool]:
        """A trap that was dodged may be luck, so only typing counts as recalling."""
        verdict, product = self.judge(seat, move), 0
        if isinstance(move, Recall):
            product = move.product
        elif isinstance(move, Play) and verdict is Verdict.ERROR:
            product = self.total + move.card
        fact = Fact(product // self.multiple, self.multiple)
        is_in_table = fact.times in TIMES and product <= (self.wraps_after or product)
        return {str(fact): verdict is Verdict.RIGHT} if is_in_table else {}

    @property
    def scores(self) -> tuple[int, ...]:
        return self.penalties

    @property
    def leaders(self) -> tuple[int, ...]:
        """The fewest cards, and of those the most stars."""
        best, stars = self.seats_scoring(min(self.penalties)), self.stars
        if not stars:
            return best
        most = max(stars[seat] for seat in best)
        return tuple(seat for seat in best if stars[seat] == most)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.finished else ()

    @property
    def bot_pace(self) -> float:
        return BOT_PACE_WITH_STARS if self.stars else 1

    @property
    def progress(self) -> float:
        return 1 - sum(map(len, self.hands)) / (len(CARDS) * len(self.hands))

    @property
    def seconds_to_look(self) -> float:
        if self.last is None:
            return 0
        if self.last.verdict != Verdict.OK:
            return SECONDS_FOR_A_BUST
        return SECONDS_FOR_A_WRAP if self.total != self.last.reached else 0

    def view(self, seat: int | None) -> Json:
        seen: Json = {
            "multiple": self.multiple,
            "hand": [] if seat is None else list(self.hands[seat]),
            "hand_sizes": [len(hand) for hand in self.hands],
            "pile": [{"seat": owner, "card": card} for owner, card in self.pile],
            # The part of the total that no card on the pile shows: the opening, or a wrap's rest.
            "carried": self.total - sum(card for _, card in self.pile),
            "total": self.total if self.show_total else None,
            "wraps_after": self.wraps_after,
            "last": self.last and self._view_last(self.last, seat),
        }
        if stars := self.stars:
            seen["stars"] = list(stars)
            if seat is not None:
                seen["leaders"] = list(self.leaders)
        return seen

    def _view_last(self, last: LastPlay, seat: int | None) -> Json:
        seen: Json = {"seat": last.seat, "card": last.card, "jumped": []}
        seen |= {"from": last.total_before, "reached": last.reached}
        if self.kept:
            seen["keeps"] = self.kept
        if last.verdict != Verdict.OK:
            seen["bust"] = {"total_before": last.total_before, "taken": last.taken}
            # Whether it could be helped tells of the hand, so only its holder hears that.
            if seat == last.seat:
                seen["bust"]["instead"] = [
                    card
                    for card in self.hands[last.seat]
                    if not busts(last.total_before, card, self.multiple)
                ]
        elif self.total != last.reached:
            seen["wrap"] = {"reached": last.reached, "total": self.total}
        return seen
