"""Giving a substitute a pass, and using one."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.access import passes, submissions
from accounts.access.audience import StaffRequest, activate_locale_of, public, staff_only
from accounts.access.lookups import own_class
from accounts.staff.views.links import link_page, no_longer_shown
from schoolgames.common.forms import telling_of_refusal


@staff_only
def manage(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, back = own_class(request, class_id), reverse("accounts:pupils", args=[class_id])
    if request.method != "POST":
        return _show(request, back)
    if "withdraw" in request.POST:
        passes.withdraw(school_class, request.POST["withdraw"])
        return redirect(back)
    if request.POST.get("days", "") not in map(str, passes.DAYS):
        return HttpResponseBadRequest()
    days = int(request.POST["days"])
    with telling_of_refusal(request):
        return submissions.make_once(
            request, lambda token: passes.issue(school_class, days, by=request.user, token=token)
        )
    return redirect("front_door")


def _show(request: StaffRequest, back: str) -> HttpResponse:
    token = submissions.secret_to_show(request)
    if not token or not (found := passes.find(token)):
        return no_longer_shown(request, back)
    day = formats.date_format(timezone.localtime(found.expires_at), _("l j F"))
    lasts = _("It works on any device. Last day: %(day)s.") % {"day": day}
    title = _("A pass for a substitute")
    return link_page(request, passes.path_of(token), title=title, lasts=lasts, back=back)


@public
def use(request: HttpRequest, token: str) -> HttpResponse:
    if (found := passes.find(token)) is None:
        return render(request, "accounts/pass_over.html", status=404)
    if request.method == "POST":
        passes.take_up(request, found)
        return redirect("front_door")
    activate_locale_of(found.school_class.school)
    return render(request, "accounts/use_pass.html", {"pass": found})
