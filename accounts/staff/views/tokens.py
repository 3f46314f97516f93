"""A teacher's tokens for the REST API."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import submissions
from accounts.access.audience import StaffRequest, staff_only
from accounts.fields import NameField
from accounts.models import ApiToken
from accounts.staff import tokens
from schoolgames.common.forms import posted, showing_refusal


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ApiToken
        fields = ["name"]
        field_classes = {"name": NameField}


@staff_only
def overview(request: StaffRequest) -> HttpResponse:
    staff, form = request.user, TokenForm(posted(request))
    if "revoke" in request.POST:
        tokens.revoke(staff, request.POST["revoke"])
        return redirect("accounts:tokens")
    if form.is_valid():
        with showing_refusal(form):
            return submissions.make_once(
                request, partial(tokens.issue, staff, form.cleaned_data["name"])
            )
    context = {"form": form, "token": _just_made(request), "own": staff.api_tokens.all()}
    return render(request, "accounts/tokens.html", context)


def _just_made(request: StaffRequest) -> str | None:
    if secret := submissions.secret_to_show(request):
        token = tokens.PREFIX + secret
        return token if tokens.is_held_by(request.user, token) else None
    return None
