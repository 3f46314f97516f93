"""Multiples: add a card to the pile without making the total a multiple. See docs/rules.md."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from games.catalogue.multiples.options import MultiplesOptions
from games.rules import fields
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import Game, Move, replaced

CARDS = range(1, 11)
SOLO_CHECK_ROUNDS = (2, 5, 8)
CHECKS_PER_MEMBER = 3
CHECK_TOTALS = range(1_000_001)
MEMBERS = range(1000)


class Verdict(StrEnum):
    OK = "ok"
    ERROR = "error"
    FORCED = "forced"
    RIGHT = "right"
    WRONG = "wrong"
    SKIPPED = "skipped"


def busts(total: int, card: int, multiple: int) -> bool:
    return (total + card) % multiple == 0


def is_safe(total: int, card: int, multiple: int) -> bool:
    return card % multiple == 0 and total % multiple != 0


def busting(total: int, cards: Iterable[int], multiple: int) -> tuple[int, ...]:
    return tuple(card for card in cards if busts(total, card, multiple))


@dataclass(frozen=True)
class Play(Move):
    type = "play"

    card: int


@dataclass(frozen=True)
class Check(Move):
    type = "check"
    takes_turn = False

    member: int
    total: int
    picked: tuple[int, ...] | None  # None when skipped


class LastPlay(NamedTuple):
    seat: int
    card: int
    total_before: int
    taken: int  # penalty cards
    verdict: str


@dataclass(frozen=True)
class Multiples(Game[MultiplesOptions, Play | Check]):
    name = "multiples"
    version = 1
    seat_counts = range(2, 41)
    options_type = MultiplesOptions
    move_types = (Play, Check)
    verdicts = Verdict

    multiple: int
    wrap: bool
    show_total: bool
    checks: bool
    hands: tuple[tuple[int, ...], ...]
    penalties: tuple[int, ...]
    answered: tuple[tuple[int, ...], ...]  # by seat, the member behind each answered check
    pile: tuple[tuple[int, int], ...] = ()  # (seat, card), bottom first
    total: int = 0
    removed: int = 0  # cards that left the game on a wrap
    last: LastPlay | None = None

    @classmethod
    def start(cls, options: MultiplesOptions, seats: int, shuffled: Raw) -> Self:
        return cls(
            **vars(options),
            turn=0,
            hands=(tuple(CARDS),) * seats,
            penalties=(0,) * seats,
            answered=((),) * seats,
        )

    @classmethod
    def load(cls, stored: Raw) -> Self:
        return super().load({**stored, "last": stored["last"] and LastPlay(*stored["last"])})

    @classmethod
    def read_move(cls, raw: Raw) -> Play | Check:
        if fields.word(raw, "type", (Play.type, Check.type)) == Play.type:
            return Play(fields.number(raw, "card", CARDS))
        skipped = raw.get("picked", ()) is None
        return Check(
            member=0 if raw.get("member") is None else fields.number(raw, "member", MEMBERS),
            total=fields.number(raw, "total", CHECK_TOTALS),
            picked=None if skipped else tuple(sorted(set(fields.numbers(raw, "picked", CARDS)))),
        )

    def judge(self, seat: int, move: Play | Check) -> Verdict:
        if isinstance(move, Check):
            if move.picked is None:
                return Verdict.SKIPPED
            right = move.picked == busting(move.total, CARDS, self.multiple)
            return Verdict.RIGHT if right else Verdict.WRONG

        self.require_turn(seat)
        hand = self.hands[seat]
        if move.card not in hand:
            raise IllegalMove(gettext_noop("The card %(card)s is not in the hand."), card=move.card)
        if not busts(self.total, move.card, self.multiple):
            return Verdict.OK
        return Verdict.FORCED if busting(self.total, hand, self.multiple) == hand else Verdict.ERROR

    def apply(self, seat: int, move: Play | Check) -> Self:
        verdict = self.judge(seat, move)
        if isinstance(move, Play):
            return self._after_play(seat, move.card, verdict)
        if verdict is Verdict.SKIPPED:
            return self
        answered = (*self.answered[seat], move.member)
        return replace(self, answered=replaced(self.answered, seat, answered))

    def _after_play(self, seat: int, card: int, verdict: Verdict) -> Self:
        pile, total, taken = (*self.pile, (seat, card)), self.total + card, 0
        if verdict is not Verdict.OK:
            pile, total, taken = pile[-1:], card, len(self.pile)
        elif self.wrap and total > self._wrap_at:
            total -= self._wrap_at
            pile = tuple(entry for entry in pile if entry[1] == total)[:1]

        hands = replaced(self.hands, seat, tuple(held for held in self.hands[seat] if held != card))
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
        )

    @property
    def _wrap_at(self) -> int:
        return 10 * self.multiple

    @property
    def scores(self) -> tuple[int, ...]:
        return self.penalties

    @property
    def winners(self) -> tuple[int, ...]:
        return self.seats_scoring(min(self.penalties)) if self.finished else ()

    @property
    def progress(self) -> float:
        return 1 - sum(map(len, self.hands)) / (len(CARDS) * len(self.hands))

    @property
    def seconds_to_look(self) -> float:
        """After a bust or a wrap."""
        if self.last is None:
            return 0
        wrapped = self.total != self.last.total_before + self.last.card
        return 3 if wrapped or self.last.verdict != Verdict.OK else 0

    def question(self, seat: int, members: list[int], rng: Random) -> Json | None:
        if not self.checks or not self.hands[seat]:
            return None
        rounds_played = len(CARDS) - len(self.hands[seat])
        # Counting what is owed, not which round it is, brings a skipped check back.
        owed = CHECKS_PER_MEMBER
        if len(members) == 1:
            owed = sum(due <= rounds_played for due in SOLO_CHECK_ROUNDS)
        member = min(members, key=self.answered[seat].count)
        if self.answered[seat].count(member) >= owed:
            return None
        totals = [
            total
            for total in range(1, self._wrap_at)
            if total % self.multiple
            and total != self.total
            and busting(total, CARDS, self.multiple)
        ]
        return {"type": Check.type, "member": member, "total": rng.choice(totals)}

    def view(self, seat: int | None) -> Json:
        return {
            "multiple": self.multiple,
            "hand": [] if seat is None else list(self.hands[seat]),
            "hand_sizes": [len(hand) for hand in self.hands],
            "pile": [{"seat": owner, "card": card} for owner, card in self.pile],
            # What a wrap left of the total when no card on the pile could show it.
            "carried": self.total - sum(card for _, card in self.pile),
            "total": self.total if self.show_total else None,
            "last": self.last and self._view_last(self.last, seat),
        }

    def _view_last(self, last: LastPlay, seat: int | None) -> Json:
        seen: Json = {"seat": last.seat, "card": last.card}
        if last.verdict != Verdict.OK:
            seen["bust"] = {"total_before": last.total_before, "taken": last.taken}
            # Whether it could be helped tells of the hand, so only its holder hears that.
            if seat == last.seat:
                seen["bust"]["instead"] = [
                    card
                    for card in self.hands[last.seat]
                    if not busts(last.total_before, card, self.multiple)
                ]
        elif self.total != last.total_before + last.card:
            seen["wrap"] = {"reached": self.total + self._wrap_at, "total": self.total}
        return seen
