"""A teacher's tokens for the REST API."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import restore_journal
from accounts.access.audience import StaffRequest, staff_only
from accounts.fields import NameField
from accounts.models import ApiToken
from accounts.staff import tokens
from schoolgames.common.forms import posted


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ApiToken
        fields = ["name"]
        field_classes = {"name": NameField}


@staff_only
def overview(request: StaffRequest) -> HttpResponse:
    own, form, token = request.user.api_tokens, TokenForm(posted(request)), None
    if "revoke" in request.POST:
        chosen = [each.id for each in own.all() if each.id == request.POST["revoke"]]
        restore_journal.revoke(own.filter(id__in=chosen))
        return redirect("accounts:tokens")
    if form.is_valid() and own.count() >= tokens.MOST_TOKENS:
        too_many = _("You have %(most)s tokens. Revoke one first.")
        form.add_error(None, too_many % {"most": tokens.MOST_TOKENS})
    if form.is_valid():
        form, token = TokenForm(), tokens.issue(request.user, form.cleaned_data["name"])
    return render(request, "accounts/tokens.html", {"form": form, "token": token, "own": own.all()})
