"""Reports for parents, and the class's exports."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from accounts.access import submissions
from accounts.access.audience import StaffRequest, for_secret_holders, staff_only
from accounts.access.lookups import class_of, own_class, own_pupil, pupil_in_care
from accounts.models import Pupil
from accounts.staff.views.links import no_longer_shown
from games import access
from games.facts.what_next import what_next
from games.play.learners import learners
from games.progress.scope import Scope
from games.reports import exports, files, handouts, links, parents
from games.reports.models import LONGEST_NOTE, ParentLink
from games.spec.what_next import for_teacher
from games.teacher.families import link_gone, privately
from games.teacher.scopes import scope_choices
from schoolgames.common.downloads import download
from schoolgames.common.forms import posted, telling_of_refusal


class ReportForm(forms.Form):
    language = Pupil._meta.get_field("family_language").formfield()


@staff_only
@require_safe
def overview(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    pupils = list(school_class.pupils.select_related("note").prefetch_related("note__authors"))
    knowing = learners(school_class.school, [pupil.id for pupil in pupils])
    context = {
        "school_class": school_class,
        "rows": [(pupil, for_teacher(what_next(knowing[pupil.id]))) for pupil in pupils],
        "longest_note": LONGEST_NOTE,
        "unprintable": parents.unprintable(school_class, pupils),
    }
    return render(request, "teacher/reports.html", context | scope_choices(request))


@staff_only
def prepare(request: StaffRequest, pupil_id: str) -> HttpResponse:
    """One child's report, with its note, its language and its link."""
    if (pupil := Pupil.objects.taught_by(request.user).filter(id=pupil_id).first()) is None:
        return _has_left(request, pupil_id)
    form = ReportForm(posted(request), initial={"language": pupil.family_language})
    if form.is_valid():
        pupil.family_language = form.cleaned_data["language"]
        pupil.save(update_fields=["family_language"])
        messages.success(request, gettext("Saved."))
        return redirect(request.get_full_path())
    school_class = class_of(pupil)
    context = {
        "school_class": school_class,
        "pupil": pupil,
        "report": parents.reports(school_class, [pupil], Scope.read(request.GET))[0],
        "longest_note": LONGEST_NOTE,
        "unprintable": parents.unprintable(school_class, [pupil]),
        "form": form,
        "link": ParentLink.objects.filter(pupil=pupil).defer("pdf").first(),
        "can_link": links.can_be_opened_at_home(),
    }
    return render(request, "teacher/report.html", context | scope_choices(request))


@staff_only
@require_safe
def report(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    inline = "preview" in request.GET
    return handouts.report(pupil, request.user, Scope.read(request.GET), inline=inline)


def _has_left(request: StaffRequest, pupil_id: str) -> HttpResponse:
    """For a page that was open, or bookmarked, before the child left."""
    pupil = pupil_in_care(request, pupil_id)
    if "withdraw" in request.POST:
        links.withdraw(pupil)
    left = gettext("%(name)s has left, so no link to their report works.")
    messages.success(request, left % {"name": pupil.full_name})
    return redirect("teacher:home")


@staff_only
def link(request: StaffRequest, pupil_id: str) -> HttpResponse:
    if (pupil := Pupil.objects.taught_by(request.user).filter(id=pupil_id).first()) is None:
        return _has_left(request, pupil_id)
    back = reverse("teacher:prepare_report", args=[pupil.id])
    if request.method != "POST":
        token = submissions.secret_to_show(request)
        if not token or not links.find(token):
            return no_longer_shown(request, back)
        address = links.address_of("teacher:shared_report", token)
        context = {"school_class": pupil.current_class, "pupil": pupil, "address": address}
        return render(request, "teacher/report_link.html", context)
    if "withdraw" in request.POST:
        links.withdraw(pupil)
        messages.success(request, gettext("The link no longer works."))
    elif links.can_be_opened_at_home():
        pdf = parents.as_pdf([parents.report_on(pupil, Scope.read(request.POST))])
        with telling_of_refusal(request):
            return submissions.make_once(
                request, lambda token: links.create(pupil, pdf, by=request.user, token=token)
            )
    return redirect(back)


@for_secret_holders
@require_safe
def shared_report(request: HttpRequest, token: str) -> HttpResponse:
    if found := links.find(token):
        return privately(download(bytes(found.pdf), gettext("Report"), "pdf", inline=True))
    return link_gone(request)


@staff_only
@require_safe
def export_metrics(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, form = own_class(request, class_id), request.GET.get("form", "xlsx")
    rows = exports.metric_rows(school_class, Scope.read(request.GET))
    return handouts.spreadsheet(school_class, request.user, gettext("Metrics"), rows, form)


@staff_only
@require_safe
def export_sheets(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, form = own_class(request, class_id), request.GET.get("form", "xlsx")
    rows = exports.sheet_rows(school_class, Scope.read(request.GET))
    return handouts.spreadsheet(school_class, request.user, gettext("Marked sheets"), rows, form)


@staff_only
@require_POST
def order_file(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, kind = own_class(request, class_id), request.POST.get("kind")
    if kind not in files.KINDS:
        return HttpResponseBadRequest()
    if not school_class.pupils.exists():
        messages.warning(request, gettext("This class has no pupils yet."))
        return redirect("teacher:reports", class_id)
    job = files.order(school_class, request.user, kind, Scope.read(request.POST))
    return redirect("teacher:file", job.id)


@staff_only
@require_safe
def class_file(request: StaffRequest, file_id: str) -> HttpResponse:
    job = get_object_or_404(access.files_of_teacher(request.user).defer("content"), id=file_id)
    if "download" in request.GET and job.content is not None:
        return handouts.class_file(job, request.user)
    context = {"school_class": job.school_class, "job": job, "kind": files.KINDS[job.kind]}
    return render(request, "teacher/file.html", context)
