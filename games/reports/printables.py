"""Cards to cut out, and each game's rules on one page."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.spec.game import GameSpec
from schoolgames.common.pdf import render_pdf


def cards_pdf(spec: GameSpec, copies: int) -> bytes:
    assert spec.printable
    marks = [str(spec.printable.mark) % {"number": number} for number in range(1, copies + 1)]
    return _render("reports/cards.typ", spec, marks=marks, values=list(spec.printable.values))


def rules_pdf(spec: GameSpec) -> bytes:
    headings = {"need": _("You need"), "steps": _("How to play"), "tips": _("Good to know")}
    return _render("reports/rules.typ", spec, headings=headings)


def _render(template: str, spec: GameSpec, **more: object) -> bytes:
    assert spec.printable
    data = {"language": get_language(), "title": spec.label, **vars(spec.printable)}
    return render_pdf(template, data | more)
