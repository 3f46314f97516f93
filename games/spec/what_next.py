"""A child's next step, and its words for each reader, so that every screen and report agrees."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.facts.learner import Learner
from games.facts.what_next import NextStep, Why, what_next
from games.spec.registry import GAMES, times_table_game


def next_step(learner: Learner) -> NextStep:
    return what_next(learner, times_table_game().name)


def for_child(step: NextStep) -> str:
    if step.why is Why.NOT_MET:
        return _("New: the %(table)s times table") % {"table": step.table}
    return table_title(step.table)


def table_title(table: int) -> str:
    return _("The %(table)s times table") % {"table": table}


def for_teacher(step: NextStep) -> str:
    reason = {
        Why.NOT_MET: _("The %(table)s times table: next in the school’s order, and not met yet."),
        Why.TOO_EARLY: _("The %(table)s times table: begun, with too little play for a level."),
        Why.DEVELOPING: _("The %(table)s times table: not secure yet."),
        Why.NEEDS_HELP: _("The %(table)s times table, with your help or an aid."),
        Why.ALL_SECURE: _("Every table is secure. The %(table)s times table is the least firm."),
    }[step.why]
    if step.is_for_gold:  # the medal is not named, since the child may have won it long ago
        reason = _("Every table is secure. Next is the %(table)s times table by heart.")
    return _with_facts(reason, step)


def for_family(step: NextStep) -> str:
    """It follows the words "is aiming for"."""
    reason = {
        Why.NOT_MET: _("The %(table)s times table, which comes next."),
        Why.TOO_EARLY: _("The %(table)s times table, which has just begun."),
        Why.DEVELOPING: _("A secure %(table)s times table."),
        Why.NEEDS_HELP: _("The %(table)s times table, which needs more practice."),
        Why.ALL_SECURE: _("Keeping every table secure, above all the %(table)s times table."),
    }[step.why]
    if step.is_for_gold:
        reason = _("The %(table)s times table by heart, now that every table is secure.")
    return _with_facts(reason, step)


def _with_facts(reason: str, step: NextStep) -> str:
    sentences = [reason % {"table": step.table}]
    if step.facts:
        sums = [f"{times}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{step.table}" for times in step.facts]
        sentences.append(_("Start with %(facts)s.") % {"facts": get_text_list([*sums], _("and"))})
    for gap in step.gaps:
        if gap.game in GAMES and (words := GAMES[gap.game].for_teachers.facts):
            facts = get_text_list([words.name(gap.topic, fact) for fact in gap.facts], _("and"))
            values = {"game": GAMES[gap.game].label, "facts": facts}
            sentences.append(_("Also practise in %(game)s: %(facts)s.") % values)
    return " ".join(sentences)
