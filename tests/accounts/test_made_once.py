"""Reloading or resending a form that makes a secret never makes another."""

import re
from typing import NamedTuple

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from accounts.models import ApiToken, Invitation, Receipt, SubstitutePass
from games.reports.models import ParentLink
from tests.accounts.test_access_ends import race
from tests.helpers import browser_of


class Form(NamedTuple):
    page: str
    action: str
    choice: dict
    model: type

    def filled_in(self, browser):
        html = browser.get(self.page).text
        return {"submission": re.search(r'"submission" value="(\w+)"', html)[1], **self.choice}


@pytest.fixture(params=["invitation", "password", "pass", "token", "report"])
def form(request, school_class, ana, colleague, settings):
    settings.HTTPS, settings.PUBLIC_URL = True, "https://games.oak.example"
    staff, tokens = reverse("accounts:staff"), reverse("accounts:tokens")
    manage = reverse("accounts:manage_staff", args=[colleague.id])
    pupils, passes = (
        reverse(f"accounts:{n}", args=[school_class.id]) for n in ("pupils", "passes")
    )
    report, link = (
        reverse(f"teacher:{n}", args=[ana.id]) for n in ("prepare_report", "report_link")
    )
    return {
        "invitation": Form(staff, staff, {}, Invitation),
        "password": Form(staff, manage, {"password": ""}, Invitation),
        "pass": Form(pupils, passes, {"days": 2}, SubstitutePass),
        "token": Form(tokens, tokens, {"name": "script"}, ApiToken),
        "report": Form(report, link, {}, ParentLink),
    }[request.param]


def secret_on(page):
    found = re.search(r'readonly value="[^"]*?([\w-]{32})/?"', page.text)
    return found and found[1]


def test_sending_again_and_reloading_show_the_same_secret(teacher, form):
    data = form.filled_in(teacher)
    first = teacher.post(form.action, data, follow=True)
    stored, shown_at = list(form.model.objects.values()), first.redirect_chain[-1][0]
    again = [teacher.post(form.action, data, follow=True), teacher.get(shown_at)]
    assert list(map(secret_on, again)) == [secret_on(first)] * 2
    assert (len(stored), list(form.model.objects.values())) == (1, stored)
    sessions = [session.get_decoded() for session in Session.objects.all()]
    assert secret_on(first) not in str([stored, list(Receipt.objects.values()), sessions, shown_at])
    fresh = teacher.post(form.action, form.filled_in(teacher), follow=True)
    assert secret_on(fresh) not in (None, secret_on(first))


def test_sending_again_does_not_bring_back_what_has_ended(teacher, form):
    data = form.filled_in(teacher)
    teacher.post(form.action, data)
    form.model.objects.all().delete()
    assert secret_on(teacher.post(form.action, data, follow=True)) is None
    assert not form.model.objects.exists()


def test_it_is_shown_only_in_that_browser_and_not_for_long(teacher, owner, form):
    shown_at = teacher.post(form.action, form.filled_in(teacher)).url
    assert secret_on(browser_of(owner).get(shown_at, follow=True)) is None
    Receipt.objects.update(shown_until=timezone.now())
    assert secret_on(teacher.get(shown_at, follow=True)) is None


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one(teacher, owner, form):
    data, twin = form.filled_in(teacher), browser_of(owner)
    twin.cookies = teacher.cookies
    first, second = race(*(lambda b=b: b.post(form.action, data).url for b in (teacher, twin)))
    assert (first, form.model.objects.count()) == (second, 1)
    assert secret_on(teacher.get(first))
