"""Giving a substitute a pass, and using one."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import restore_journal
from accounts.access import passes
from accounts.access.audience import StaffRequest, activate_locale_of, public, staff_only
from accounts.access.lookups import own_class
from accounts.staff.views.staff import link_page


@staff_only
@require_POST
def manage(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    for each in school_class.passes.all():
        if each.id == request.POST.get("withdraw"):
            restore_journal.revoke(school_class.passes.filter(id=each.id))
    if "withdraw" in request.POST:
        return redirect("accounts:pupils", class_id)
    if request.POST.get("days", "") not in map(str, passes.DAYS):
        return HttpResponseBadRequest()
    path = passes.issue(school_class, int(request.POST["days"]))
    lasts = _("It works on any device until it ends, and cannot be shown again.")
    return link_page(request, path, _("A pass for a substitute"), lasts)


@public
def use(request: HttpRequest, token: str) -> HttpResponse:
    if (found := passes.find(token)) is None:
        return render(request, "accounts/pass_over.html", status=404)
    if request.method == "POST":
        passes.take_up(request, found)
        return redirect("front_door")
    activate_locale_of(found.school_class.school)
    return render(request, "accounts/use_pass.html", {"pass": found})
