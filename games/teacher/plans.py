"""The plan's page: one grid of weeks by groups."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from games.plans.actions import stop_plan
from games.reports import handouts
from games.reports.exports import plan_rows
from games.teacher.plan_form import PlanForm
from schoolgames.common.forms import posted
from schoolgames.common.network import address_to_print


@staff_only
def page(request: StaffRequest, class_id: str) -> HttpResponse:
    reaches_homes = address_to_print(request).reaches_homes
    form = PlanForm(posted(request), own_class(request, class_id), reaches_homes=reaches_homes)
    if form.is_valid() and "fill" in request.POST:
        form = form.filled()
    elif form.is_valid() and "enter" not in request.POST:  # Enter only draws the grid again
        if form.awaits_filling:
            form = form.filled(keeping=form.cells_made_by_hand())
        if form.is_valid() and form.save():
            messages.success(request, _("The plan is saved."))
            return redirect("teacher:plan", class_id)
    context = {
        "school_class": form.school_class,
        "form": form,
        "first_week": min(form.ahead, default=None),
        "last_week": max(form.ahead, default=None),
    }
    return render(request, "teacher/plan.html", context)


@staff_only
@require_POST
def stop(request: StaffRequest, class_id: str) -> HttpResponse:
    stop_plan(own_class(request, class_id))
    messages.success(request, _("The plan has stopped. This week’s work stays."))
    return redirect("teacher:plan", class_id)


@staff_only
@require_safe
def export(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, form = own_class(request, class_id), request.GET.get("form", "xlsx")
    return handouts.spreadsheet(
        school_class, request.user, _("Plan"), plan_rows(school_class), form
    )
