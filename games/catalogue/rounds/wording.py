"""What teachers and parents are told of rounds. What a child knows is said of the times table."""

from typing import cast

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.catalogue.rounds.metrics import Evidence, RoundFigures
from games.catalogue.rounds.options import RoundOptions
from games.catalogue.rounds.questions import Form, Question
from games.catalogue.rounds.rules import Answer, Round, Verdict
from games.rules.fields import Raw
from games.rules.records import Step
from games.spec.drills import Operation, Purpose
from games.spec.families import Choices, ForFamilies
from games.spec.metrics import Kind, TopicFigures
from games.spec.teachers import Card, Cell, ForTeachers, Measure, Moment, MoveCells


def title_of(raw: Raw) -> str | None:
    options = RoundOptions.read(raw)
    if options.purpose == Purpose.PLACEMENT:
        return _("Placement round")
    if options.purpose == Purpose.ENGLAND_CHECK:
        return _("Timed check as in England")
    if options.purpose == Purpose.OWN_CHECK:
        return _("Timed check: %(facts)s") % {"facts": _subject_of(options)}
    if options.purpose == Purpose.INTRODUCTION and options.operation != Operation.DIVISION:
        return _("Fact round: meet the %(table)s times table") % {"table": options.times_table}
    if options.facts or options.tables or options.operation != Operation.MULTIPLICATION:
        return _("Fact round: %(facts)s") % {"facts": _subject_of(options)}
    return None


def _subject_of(options: RoundOptions) -> str:
    if facts := sorted(options.given, key=lambda fact: (fact.table, fact.times)):
        divides = options.operation == Operation.DIVISION
        return ", ".join(_division(f.product, f.table) if divides else str(f) for f in facts)
    tables = [str(table) for table in options.chosen_tables]
    listed = {"list": get_text_list([*tables], _("and"))}
    match Operation(options.operation):
        case Operation.DIVISION:
            return _("dividing by %(list)s") % listed if tables else _("dividing")
        case Operation.BOTH if tables:
            return _("multiplying and dividing by %(list)s") % listed
        case Operation.BOTH:
            return _("multiplying and dividing")
        case Operation.MULTIPLICATION:
            return _("multiplying by %(list)s") % listed if tables else _("multiplying")


def _division(product: int, table: int) -> str:
    return _("%(product)s ÷ %(table)s") % {"product": product, "table": table}


def _cell(found: TopicFigures[RoundFigures]) -> Cell:
    figures = vars(found.figures)
    rounds = ngettext("%(games)s round", "%(games)s rounds", found.figures.games)
    return Cell(_("%(right)s of %(asked)s right first time") % figures, rounds % figures)


def _sum(question: Question) -> str:
    fact = f"{question.times} × {question.table}"
    return {
        Form.PRODUCT: f"{fact} = {question.product}",
        Form.COUNT: f"{fact} = {question.product}",
        Form.TIMES: f"{question.product} = {fact}",
        Form.DIVISION: f"{_division(question.product, question.table)} = {question.times}",
        Form.CARDS: f"{question.total} + {question.answer} = {question.product} = {fact}",
    }[Form(question.form)]


def _moment(step: Step) -> Moment:
    question, answer = cast(Round, step.before).asking, cast(Answer, step.move).answer
    icon, comment = {
        Verdict.RIGHT: ("tick", _("Right")),
        Verdict.FOLLOWED: ("tick", _("Right")),
        Verdict.WRONG: ("again", _("Not yet")),
        Verdict.SKIPPED: ("", _("Skipped")),
        Verdict.TIMED_OUT: ("", _("Out of time")),
    }[Verdict(step.verdict)]
    if question.taught or step.move.practice:
        comment = _("%(verdict)s, with help") % {"verdict": comment}
    cards = [
        Card(card, card == answer, question.total + card, card == question.answer)
        for card in question.cards
    ]
    typed = "" if cards or answer is None else _("Typed: %(answer)s") % {"answer": answer}
    return Moment(
        heading=_sum(question), comment=comment, icon=icon, cards=cards, for_teacher=typed
    )


def _move_cells(step: Step) -> MoveCells:
    question, answer = cast(Round, step.before).asking, cast(Answer, step.move).answer
    given = None if answer is None else [answer]
    if question.cards:
        return MoveCells(question.total, question.cards, given)
    return MoveCells(question.product, [question.times, question.table], given)


FOR_TEACHERS = ForTeachers[Evidence, RoundFigures](
    heading=lambda table: " ".join([_("Fact rounds"), str(table or "")]).strip(),
    measures={"errors": Measure(gettext_lazy("Right first time"), _cell)},
    moment=_moment,
    move_cells=_move_cells,
    table_header=(
        *(gettext_lazy("Fact round"), gettext_lazy("Rounds")),
        *(gettext_lazy("Asked"), gettext_lazy("Right")),
    ),
    table_row=lambda found: (found.figures.games, found.figures.asked, found.figures.right),
)

FOR_FAMILIES = ForFamilies[RoundFigures](
    choices=lambda f: {Kind.OWN: Choices(f.games, f.asked, f.asked - f.right, None)},
    played=lambda f: f.games,
)
