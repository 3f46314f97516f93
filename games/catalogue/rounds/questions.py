"""One question of a round, as it is stored with the game."""

from enum import StrEnum
from typing import NamedTuple, Self

from games.facts.fact import TABLES, TIMES, Fact
from games.rules import fields
from games.rules.errors import Unreadable, gettext_noop
from games.rules.fields import Json
from games.rules.given_facts import HIGHEST_CARD, totals_short_of
from games.spec.drills import Operation

CARDS = range(1, HIGHEST_CARD + 1)


class Form(StrEnum):
    PRODUCT = "product"  # 8 x 7 = ?
    TIMES = "times"  # 56 = ? x 7
    DIVISION = "division"  # 56 ÷ 7 = ?
    COUNT = "count"  # a picture and no sum: how many are there?
    CARDS = "cards"  # 51 + ? = 56. Only rounds of the first rules have it.


class Picture(StrEnum):
    NONE = ""
    GROUPS = "groups"  # 3 plates of 2
    ARRAY = "array"  # 3 rows of 2
    STEPS = "steps"  # 2, 4, 6


PLAIN_FORMS = {
    Operation.MULTIPLICATION: (Form.PRODUCT,),
    Operation.DIVISION: (Form.DIVISION,),
    Operation.BOTH: (Form.PRODUCT, Form.DIVISION),
}


class Help(StrEnum):
    """What a child gets who asks. It fades in this order."""

    LINE = "line"  # the hops on a number line
    WORDS = "words"  # 5 x 7 = 35, and 7 more
    START = "start"  # 5 x 7 = 35


class Question(NamedTuple):
    times: int
    table: int
    form: str = Form.PRODUCT.value
    start: int = 0  # the fact from which this child is shown the way
    help: str = Help.LINE.value
    taught: bool = False  # the way is shown from the start
    picture: str = Picture.NONE.value  # which is then the way, in place of the number line
    total: int = 0
    cards: tuple[int, ...] = ()

    @classmethod
    def read(cls, raw: object) -> Self:
        if not isinstance(raw, dict):
            raise Unreadable(gettext_noop("A question must be a JSON object."))
        question = cls(
            fields.number(raw, "times", TIMES),
            fields.number(raw, "table", TABLES),
            fields.word(raw, "form", tuple(Form), Form.PRODUCT.value),
            fields.number(raw, "start", range(TIMES.stop), 0),
            fields.word(raw, "help", tuple(Help), Help.LINE.value),
            fields.flag(raw, "taught", default=False),
            fields.word(raw, "picture", tuple(Picture), Picture.NONE.value),
        )
        if question.form == Form.COUNT and not (question.taught and question.picture):
            raise Unreadable(gettext_noop("A “count” question needs a “picture” and “taught”."))
        if question.form != Form.CARDS:
            return question
        total = fields.number(raw, "total", totals_short_of(question.fact))
        cards = fields.numbers(raw, "cards", CARDS)
        if [card for card in cards if not (total + card) % question.table] != [
            question.product - total
        ]:
            raise Unreadable(gettext_noop("Exactly one of “cards” must make a multiple."))
        return question._replace(total=total, cards=cards)

    def dump(self) -> Json:
        return self._asdict() | {"cards": list(self.cards)}

    @property
    def fact(self) -> Fact:
        return Fact(self.times, self.table)

    @property
    def product(self) -> int:
        return self.times * self.table

    @property
    def answer(self) -> int:
        if self.form == Form.CARDS:
            return self.product - self.total
        return self.product if self.form in (Form.PRODUCT, Form.COUNT) else self.times

    def as_taught(self) -> Self:
        form = Form.PRODUCT.value if self.form == Form.CARDS else self.form
        return self._replace(form=form, taught=True, total=0, cards=())

    def with_less_help(self) -> Self:
        return self._replace(help=(Help.WORDS if self.help == Help.LINE else Help.START).value)
