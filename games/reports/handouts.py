"""Hands a report or a file to a teacher, by page or by API, and logs that it left."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import Disclosure, Pupil, SchoolClass, Staff
from games.progress.scope import Scope
from games.reports import files, parents, spreadsheets
from games.reports.models import ClassFile
from schoolgames.common.downloads import download


def report(pupil: Pupil, staff: Staff, scope: Scope, *, inline: bool = False) -> HttpResponse:
    pdf = parents.as_pdf([parents.report_on(pupil, scope)])
    Disclosure.note(staff, Disclosure.Kind.REPORT, pupil.id)
    return download(pdf, _("Report %(name)s") % {"name": pupil.full_name}, "pdf", inline=inline)


def spreadsheet(
    school_class: SchoolClass, staff: Staff, title: str, rows: spreadsheets.Rows, form: str
) -> HttpResponse:
    if form not in spreadsheets.EXTENSIONS:
        raise Http404
    Disclosure.note(staff, Disclosure.Kind.CLASS_EXPORTED, school_class.id)
    content = spreadsheets.write(form, school_class.name, rows)
    return download(content, f"{title} {school_class.name}", spreadsheets.EXTENSIONS[form])


def class_file(job: ClassFile, staff: Staff) -> HttpResponse:
    assert job.content is not None
    kind = files.KINDS[job.kind]
    Disclosure.note(staff, Disclosure.Kind.CLASS_EXPORTED, job.school_class_id)
    return download(bytes(job.content), f"{kind.title} {job.school_class.name}", kind.extension)
