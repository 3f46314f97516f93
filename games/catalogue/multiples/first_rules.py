"""Version 1 of Multiples, whose questions were about made-up totals.

Its records replay as they were played. A game that is still under way asks nothing more.
"""

from random import Random
from typing import Self

from msgspec import Struct

from games.catalogue.multiples.cards import CARDS, busting
from games.catalogue.multiples.events import AnyMove, Check, Play, Recall, Verdict
from games.catalogue.multiples.options import MultiplesOptions
from games.catalogue.multiples.pile import PileGame
from games.facts.fact import USUAL_TABLE_SIZE
from games.rules import fields
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import replace, replaced

STARS_ON_OFFER = 9  # a question after every round but the last


class Checked(Struct, frozen=True, array_like=True):
    """The first half of a question, while the typed half is still to come."""

    total: int
    right: bool


class StarSheet(Struct, frozen=True, array_like=True):
    stars: int = 0
    settled: int = 0  # questions that are over, with a star or without
    dodged: int = 0  # unused, like `met`: they keep their places in stored states
    met: tuple[object, ...] = ()
    checked: Checked | None = None

    def after(self, move: Check | Recall, verdict: Verdict) -> Self:
        right = verdict is Verdict.RIGHT
        if isinstance(move, Check) and verdict is not Verdict.SKIPPED:
            return replace(self, checked=Checked(move.total, right))
        earned = right and (self.checked is None or self.checked.right)
        return replace(self, stars=self.stars + earned, settled=self.settled + 1, checked=None)


class FirstMultiples(PileGame, frozen=True, kw_only=True, forbid_unknown_fields=False):
    version = 1
    move_types = (Play, Check, Recall)

    wrap: bool
    sheets: tuple[StarSheet, ...] = ()  # by seat; none without stars

    @classmethod
    def read_options(cls, raw: Raw, seats: int) -> MultiplesOptions:
        return super().read_options({"wrap": False, **raw}, seats)

    @classmethod
    def start(cls, options: MultiplesOptions, seats: int, shuffled: Raw) -> Self:
        return cls(
            turn=0,
            multiple=options.multiple,
            show_total=options.show_total,
            hands=(tuple(CARDS),) * seats,
            penalties=(0,) * seats,
            wrap=options.wrap,
            sheets=(StarSheet(),) * seats if options.stars else (),
        )

    @classmethod
    def read_move(cls, raw: Raw) -> AnyMove:
        kind = fields.word(raw, "type", (Play.type, Check.type, Recall.type))
        if kind == Play.type:
            return Play.read(raw)
        return Check.read(raw) if kind == Check.type else Recall.read(raw)

    @property
    def wraps_after(self) -> int | None:
        return USUAL_TABLE_SIZE * self.multiple if self.wrap else None

    def judge(self, seat: int, move: AnyMove) -> Verdict:
        if isinstance(move, Play):
            return self._judge_card(seat, move.card)
        if isinstance(move, Check):
            if move.picked is None:
                return Verdict.SKIPPED
            right = move.picked == busting(move.total, CARDS, self.multiple)
            return Verdict.RIGHT if right else Verdict.WRONG
        if not move.product or move.product % self.multiple:
            raise IllegalMove(
                gettext_noop("%(product)s is not in the table of %(multiple)s."),
                product=move.product,
                multiple=self.multiple,
            )
        return move.verdict(self.multiple)

    def after(self, seat: int, move: AnyMove, verdict: Verdict) -> Self:
        if isinstance(move, Play):
            return self._after_card(seat, move, verdict)
        if seat not in self.owed:
            return self
        sheet = self.sheets[seat].after(move, verdict)
        return replace(self, sheets=replaced(self.sheets, seat, sheet))

    @property
    def stars(self) -> tuple[int, ...]:
        return tuple(sheet.stars for sheet in self.sheets)

    @property
    def owed(self) -> tuple[int, ...]:
        return tuple(
            seat
            for seat, sheet in enumerate(self.sheets)
            if min(len(CARDS) - len(self.hands[seat]), STARS_ON_OFFER) > sheet.settled
        )

    def has_answered(self, seat: int) -> bool:
        return not self.sheets or self.sheets[seat].settled > 0

    def bot_answer(self, seat: int, right: bool, rng: Random) -> Recall:
        """Children can win no more stars, so robots win none either."""
        return Recall(None, self.multiple, None)

    def view(self, seat: int | None) -> Json:
        still_to_win = {"stars_to_play_for": [0] * len(self.sheets)} if self.sheets else {}
        return super().view(seat) | {"questions_waiting": 0} | still_to_win
