"""Setting up an authenticator app, and asking for its code."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access.audience import StaffRequest, activate_locale_of, public, staff_only
from accounts.models import Staff
from accounts.pupils import cards
from accounts.staff import second_factor, sessions
from accounts.staff.forms import FactorCodeForm
from schoolgames.common.forms import posted

SEED = "second_factor_seed"


def _explain_refusal(form: FactorCodeForm, staff: Staff) -> None:
    if second_factor.CODE_THROTTLE.blocks(staff.id):
        form.add_error("code", _("Too many wrong codes. Try again in an hour."))
    else:
        form.add_error("code", _("That code is wrong or already used. Wait for the next one."))


@public
def ask(request: HttpRequest) -> HttpResponse:
    if (waiting := sessions.half_way(request)) is None:
        return redirect("accounts:sign_in")
    (staff, page), form = waiting, FactorCodeForm(posted(request))
    activate_locale_of(staff)
    if form.is_valid():
        if second_factor.accepts(staff, form.cleaned_data["code"]):
            return sessions.start(request, staff, page)
        _explain_refusal(form, staff)
    return render(request, "accounts/factor_code.html", {"form": form})


def _set_up(request: StaffRequest) -> HttpResponse:
    """A code from the app turns it on, and another turns it off."""
    staff, form = request.user, FactorCodeForm(posted(request))
    seed = request.session.setdefault(SEED, second_factor.new_seed())
    if form.is_valid():
        code = form.cleaned_data["code"]
        if not staff.factor_seed:
            changed = second_factor.add(staff, seed, code)
        elif changed := second_factor.accepts(staff, code):
            second_factor.remove(staff)
        if changed:
            del request.session[SEED]
            auth.update_session_auth_hash(request, staff)
            messages.success(request, _("Saved."))
            return redirect("accounts:preferences")
        _explain_refusal(form, staff)
    app = second_factor.authenticator(seed)
    context = {
        "form": form,
        "link": app.provisioning_uri(staff.email),
        "secret": cards.grouped(app.secret).replace("-", " "),
    }
    return render(request, "accounts/second_factor.html", context)


set_up = staff_only(_set_up, before_second_factor=True)
