"""One page for each sheet in its family's language, and then the key in the teacher's."""

from collections.abc import Sequence
from datetime import date

from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import SchoolClass
from games.assignments.sheets import Sheet
from games.paper.wording import title_of, written
from games.rules.fields import Json
from games.spec.teachers import BLANK
from schoolgames.common.pdf import render_pdf


def week_title(monday: date) -> str:
    return _("Week of %(day)s") % {"day": date_format(monday, _("j F"))}


def as_pdf(school_class: SchoolClass, sheets: Sequence[Sheet]) -> bytes:
    return render_pdf(
        "reports/sheets.typ",
        {
            "language": translation.get_language(),
            "title": f"{school_class.name}, {week_title(sheets[0].week)}",
            "pages": [_page(school_class, sheet) for sheet in sheets],
            "key": {
                "title": _("Answers, for the teacher"),
                "name": _("Name"),
                "code": _("Sheet"),
            },
        },
    )


def _page(school_class: SchoolClass, sheet: Sheet) -> Json:
    with translation.override(sheet.language):
        return {
            "language": sheet.language,
            "name": f"{sheet.pupil.given} {sheet.pupil.numbered_family}".strip(),
            "details": [school_class.name, week_title(sheet.week)],
            "code": sheet.code,
            "title": title_of(sheet),
            "ladder_title": _("A new table: each line is one step on from the line before."),
            "ways_title": _("How to work these out"),
            "questions_title": _("Fill in the answers"),
            "questions": [written(each).split(BLANK) for each in sheet.questions.values()],
            "answers": [each.answer for each in sheet.questions.values()],
            "footer": _(
                "For the grown-ups: there is no clock. Please leave mistakes as they are, so that "
                "the next sheet fits your child. Bring this sheet back to school."
            ),
            **sheet.words,
        }
