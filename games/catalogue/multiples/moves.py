"""Single moves of Multiples, for reviews, most-missed positions and spreadsheets."""

from collections.abc import Collection, Iterable, Iterator
from typing import cast

from django.utils.safestring import mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.catalogue.multiples.cards import CARDS, busting, busts, jumped
from games.catalogue.multiples.events import AnyMove, Check, Form, Recall, Verdict
from games.catalogue.multiples.evidence import Evidence
from games.catalogue.multiples.pile import PileGame
from games.facts.fact import USUAL_TABLE_SIZE
from games.rules.records import Step
from games.spec.teachers import Card, Moment, MoveCells, Position


def moment(step: Step) -> Moment:
    game, move = cast(PileGame, step.before), cast(AnyMove, step.move)
    icon, comment = {
        Verdict.OK: ("tick", _("Good")),
        Verdict.FORCED: ("", _("Bad luck: no other way")),
        Verdict.ERROR: ("again", _("Another card would have worked")),
        Verdict.RIGHT: ("tick", _("Right")),
        Verdict.WRONG: ("cross", _("Wrong")),
        Verdict.SKIPPED: ("", _("Skipped")),
    }[Verdict(step.verdict)]
    if move.practice:
        comment = _("%(verdict)s (practice)") % {"verdict": comment}
    if isinstance(move, Recall):
        heading = _fact(move, game.multiple)
        typed = "" if move.answer is None else _("Typed: %(answer)s") % {"answer": move.answer}
        return Moment(heading=heading, comment=comment, icon=icon, cards=(), for_teacher=typed)
    if isinstance(move, Check):
        heading = _("Quick check on %(total)s") % {"total": move.total}
        cards = _options(move.total, CARDS, move.picked or (), game.multiple)
        return Moment(heading=heading, comment=comment, icon=icon, cards=cards)
    pile = " + ".join(str(card) for _seat, card in game.pile)
    if game.version > 1 and (products := jumped(game.total, move.card, game.multiple)):
        comment = _("Jumped over %(multiples)s") % {
            "multiples": get_text_list([*map(str, products)], _("and"))
        }
    return Moment(
        heading=_sum(game.total, move.card, game.multiple, _table_end(game)),
        comment=comment,
        icon=icon,
        cards=_options(game.total, game.hands[step.seat], [move.card], game.multiple),
        for_teacher=pile and _("On the pile:") + f" {pile}",
    )


def _table_end(game: PileGame) -> int | None:
    """Children read their reviews, and a pile that never wraps has no end of its own."""
    usual = USUAL_TABLE_SIZE * game.multiple if game.version > 1 else None
    return game.wraps_after or usual


def _fact(move: Recall, multiple: int) -> str:
    """The way round that it was asked."""
    times = move.product // multiple
    if move.form is Form.DIVISION:
        return f"{move.product} ÷ {multiple} = {times}"
    if move.form is Form.PRODUCT:
        return f"{times} × {multiple} = {move.product}"
    return f"{move.product} = {times} × {multiple}"


def _options(
    total: int, cards: Iterable[int], chosen: Collection[int], multiple: int
) -> list[Card]:
    return [Card(c, c in chosen, total + c, busts(total, c, multiple)) for c in cards]


def _sum(total: int, card: int, multiple: int, table_end: int | None = None) -> str:
    """With the fact of a bust, unless that lies past the end of the table."""
    added = f"{total} + {card} = {total + card}"
    times, rest = divmod(total + card, multiple)
    is_beyond = table_end and total + card > table_end
    return added if rest or is_beyond else f"{added} = {times} × {multiple}"


def positions(multiple: int, evidence: Evidence) -> Iterator[Position]:
    question = _(
        "The total is <mark>%(total)s</mark>. Which cards make a multiple of %(multiple)s?"
    )
    # A position is a total, whatever the hand. A check that overlooked two cards is one miss.
    for before, slip in zip((None, *evidence.slips), evidence.slips, strict=False):
        is_same_check = (
            before is not None
            and before.cards == slip.cards == tuple(CARDS)
            and before.total == slip.total
            and before.made < slip.made
        )
        if not is_same_check:
            answers = busting(slip.total, CARDS, multiple)
            yield Position(
                missed=(multiple, slip.made),
                question=mark_safe(question % {"total": slip.total, "multiple": multiple}),
                cards=[Card(card, card in answers) for card in CARDS],
                answers=[_sum(slip.total, card, multiple) for card in answers],
            )


def move_cells(step: Step) -> MoveCells:
    game, move = cast(PileGame, step.before), cast(AnyMove, step.move)
    if isinstance(move, Recall):
        return MoveCells(move.product, None, None if move.answer is None else [move.answer])
    if isinstance(move, Check):
        return MoveCells(move.total, None, move.picked)
    return MoveCells(game.total, game.hands[step.seat], [move.card])
