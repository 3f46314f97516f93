"""A child's next step, and its words for each reader, so that every screen and report agrees."""

from collections.abc import Iterable

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.facts.fact import Fact
from games.facts.what_next import NextStep, Why
from games.spec.registry import GAMES


def for_child(step: NextStep) -> str:
    if step.begins_with_introduction:
        return new_table_title(step.table)
    if step.why in (Why.BY_HEART, Why.KEEP_BY_HEART):
        return _("The %(table)s times table by heart") % {"table": step.table}
    return table_title(step.table)


def new_table_title(table: int) -> str:
    return _("New: the %(table)s times table") % {"table": table}


def table_title(table: int) -> str:
    return _("The %(table)s times table") % {"table": table}


def for_teacher(step: NextStep) -> str:
    reason = {
        Why.NOT_MET: _("The %(table)s times table: next in the school’s order, and not met yet."),
        Why.TOO_EARLY: _("The %(table)s times table: begun, with too little play for a level."),
        Why.DEVELOPING: _("The %(table)s times table: not secure yet."),
        Why.NEEDS_HELP: _("The %(table)s times table, with your help or an aid."),
        Why.FEW_AT_A_TIME: _("The %(table)s times table, a few facts at a time."),
        Why.TO_CONFIRM: _("No table seems weak. The %(table)s times table is the least certain."),
        Why.BY_HEART: _("No table seems weak. Next is the %(table)s times table by heart."),
        Why.KEEP_BY_HEART: _("Every table is by heart. Keep the %(table)s times table so."),
    }[step.why]
    blind = _("Seems to tap without working it out, which is not the same as cannot.")
    return _with_facts(reason, step, blind)


def for_family(step: NextStep) -> str:
    """It follows the words "is aiming for"."""
    reason = {
        Why.NOT_MET: _("The %(table)s times table, which comes next."),
        Why.TOO_EARLY: _("The %(table)s times table, which has just begun."),
        Why.DEVELOPING: _("A secure %(table)s times table."),
        Why.NEEDS_HELP: _("The %(table)s times table, which needs more practice."),
        Why.FEW_AT_A_TIME: _("The %(table)s times table, a few facts at a time."),
        Why.TO_CONFIRM: _("Showing that the %(table)s times table is secure."),
        Why.BY_HEART: _("The %(table)s times table by heart."),
        Why.KEEP_BY_HEART: _("Keeping every table by heart, above all the %(table)s times table."),
    }[step.why]
    return _with_facts(reason, step, _("First of all: taking the time to work each answer out."))


def listed(facts: Iterable[Fact]) -> str:
    """Such as "6 × 7 and 8 × 7"."""
    sums = [str(fact).replace(" ", "\N{NO-BREAK SPACE}") for fact in facts]
    return str(get_text_list([*sums], _("and")))


def _with_facts(reason: str, step: NextStep, if_blind: str) -> str:
    sentences = [reason % {"table": step.table}]
    if step.taps_blindly:
        sentences.append(if_blind)
    elif step.facts:
        sentences.append(_("Start with %(facts)s.") % {"facts": listed(step.facts)})
    for gap in step.gaps:
        if (spec := GAMES.get(gap.game)) and (words := spec.for_teachers.facts):
            facts = get_text_list([words.name(spec.usual_topic, n) for n in gap.facts], _("and"))
            values = {"game": spec.label, "facts": facts}
            sentences.append(_("Also practise in %(game)s: %(facts)s.") % values)
    return " ".join(sentences)
