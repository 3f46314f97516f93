"""The moves of Multiples, as they stand in a record, and the verdicts on them."""

from enum import StrEnum
from typing import Self

from games.catalogue.multiples.cards import CARDS
from games.rules import fields
from games.rules.fields import Raw
from games.rules.game import Move, replace

TOTALS = range(1_000_001)
MEMBERS = range(1000)
ANSWERS = range(1000)


class Verdict(StrEnum):
    OK = "ok"
    ERROR = "error"
    FORCED = "forced"
    RIGHT = "right"
    WRONG = "wrong"
    SKIPPED = "skipped"


class Form(StrEnum):
    HOPS = "hops"  # ? x 7 = 56, with the hops there to be counted
    TIMES = "times"  # ? x 7 = 56
    DIVISION = "division"  # 56 ÷ 7 = ?
    PRODUCT = "product"  # 8 x 7 = ?


class Play(Move, frozen=True):
    type = "play"

    card: int
    keeps: int | None = None  # a card that a bot says it is saving for later
    unasked: bool = False  # its jump brings no question
    free_star: bool = False  # and wins its star all the same

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(
            card=fields.number(raw, "card", CARDS),
            keeps=fields.number_or_none(raw, "keeps", CARDS),
            unasked=fields.flag(raw, "unasked", default=False),
            free_star=fields.flag(raw, "free_star", default=False),
            practice=fields.flag(raw, "practice", default=False),
        )

    def without_remarks(self) -> Self:
        return replace(self, keeps=None)


class Reply(Move, frozen=True, kw_only=True):
    """To a question."""

    takes_turn = False

    asked_for_help: bool = False  # which `practice` alone leaves open

    def with_help(self) -> Self:
        return replace(self, practice=True, asked_for_help=True)

    def helped_as(self, raw: Raw) -> Self:
        if not fields.flag(raw, "practice", default=False):
            return self
        has_asked = fields.flag(raw, "asked_for_help", default=False)
        return replace(self, practice=True, asked_for_help=has_asked)


class Recall(Reply, frozen=True):
    """The fact behind a multiple, typed."""

    type = "recall"

    member: int | None  # None from a bot
    product: int
    answer: int | None  # None for "I don't know"
    form: Form = Form.TIMES

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(
            member=fields.number_or_none(raw, "member", MEMBERS) if "member" in raw else 0,
            product=fields.number(raw, "product", TOTALS),
            answer=fields.number_or_none(raw, "answer", ANSWERS),
            form=Form(fields.word(raw, "form", tuple(Form), Form.TIMES)),
        ).helped_as(raw)

    def right_answer(self, multiple: int) -> int:
        return self.product if self.form is Form.PRODUCT else self.product // multiple

    def verdict(self, multiple: int) -> Verdict:
        if self.answer is None:
            return Verdict.SKIPPED
        return Verdict.RIGHT if self.answer == self.right_answer(multiple) else Verdict.WRONG


class Check(Reply, frozen=True):
    """Only in version 1: the cards that would bust on a made-up total."""

    type = "check"

    member: int
    total: int
    picked: tuple[int, ...] | None  # None when skipped

    @classmethod
    def read(cls, raw: Raw) -> Self:
        skipped = raw.get("picked", ()) is None
        return cls(
            member=fields.number_or_none(raw, "member", MEMBERS) or 0,
            total=fields.number(raw, "total", TOTALS),
            picked=None if skipped else tuple(sorted(set(fields.numbers(raw, "picked", CARDS)))),
        ).helped_as(raw)


AnyMove = Play | Check | Recall
