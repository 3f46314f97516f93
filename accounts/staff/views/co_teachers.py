"""Sharing a class with a colleague, or with the school's coordinators."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.staff import co_teachers
from schoolgames.common.forms import telling_of_refusal


@staff_only
@require_POST
def change(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    colleagues = school_class.school.staff.in_bulk()
    with telling_of_refusal(request):
        if joining := colleagues.get(request.POST.get("add")):
            co_teachers.add(school_class, joining, by=request.user)
        if leaving := colleagues.get(request.POST.get("remove")):
            co_teachers.remove(school_class, leaving, by=request.user)
        if "is_shared" in request.POST:
            is_shared = request.POST["is_shared"] == "yes"
            co_teachers.share_with_coordinators(school_class, is_shared, by=request.user)
    still_theirs = school_class.teachers.contains(request.user)
    return redirect("accounts:pupils", class_id) if still_theirs else redirect("front_door")
