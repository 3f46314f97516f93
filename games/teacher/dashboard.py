"""The class grid, a child's page and their report."""

from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.audience import StaffRequest, staff_only
from accounts.models import SchoolClass
from accounts.views.classes import own_class, own_pupil
from games.progress.figures import figures_of
from games.progress.metrics.skill import Level
from games.progress.models import Summary
from games.reports import parents
from games.rules.multiples import Multiples
from schoolgames.downloads import download

MEASURES = ("level", "errors", "hesitation")


@staff_only
@require_safe
def home(request: StaffRequest) -> HttpResponse:
    classes = list(SchoolClass.objects.taught_by(request.user))
    if not classes:
        return redirect("accounts:new_class")
    return render(request, "teacher/classes.html", {"classes": classes})


@staff_only
@require_safe
def class_page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    summaries = Summary.objects.filter(pupil__in=school_class.pupils)
    revision = str(summaries.aggregate(sum=Sum("computed_revision", default=0))["sum"])
    if request.GET.get("since") == revision:  # the page polls; with nothing new, leave it alone
        return HttpResponse(status=204)

    children = figures_of(school_class.pupils)
    assigned = school_class.assignments.open().filter(game=Multiples.name)
    multiples = sorted(
        {assignment.topic for assignment in assigned}.union(*(c.multiples for c in children))
    )
    measure = request.GET.get("show")
    context = {
        "school_class": school_class,
        "revision": revision,
        "measure": measure if measure in MEASURES else MEASURES[0],
        "multiples": multiples,
        "rows": [(c.pupil, [c.multiples.get(n) for n in multiples]) for c in children],
        "in_need": [
            (child.pupil, weak)
            for child in children
            if (
                weak := [
                    f.multiple for f in child.multiples.values() if f.level is Level.NEEDS_HELP
                ]
            )
        ],
    }
    return render(request, "teacher/class.html", context)


@staff_only
@require_safe
def pupil_page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    context = {"school_class": pupil.current_class, "child": figures_of([pupil])[0]}
    return render(request, "teacher/pupil.html", context)


@staff_only
@require_safe
def report(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    pdf = parents.report_pdf(figures_of([pupil])[0], request.user)
    return download(pdf, _("Report %(name)s") % {"name": pupil.full_name}, "pdf")
