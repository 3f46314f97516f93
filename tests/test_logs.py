import logging

import pytest
from django.urls import reverse

from accounts.staff import invitations
from schoolgames.common.logs import Formatter


@pytest.fixture
def log(caplog, client):
    client.raise_request_exception = False
    caplog.handler.setFormatter(Formatter())
    return caplog


def test_a_failing_page_is_logged_by_its_route_without_its_secret_or_a_name(
    client, log, ana, monkeypatch
):
    monkeypatch.setattr(invitations, "find", lambda token: {}[ana.family])
    assert client.get(reverse("accounts:set_up", args=["hush-hush"])).status_code == 500
    assert "500 for GET /set-up/<slug:token>/" in log.text
    assert "KeyError" in log.text
    assert ("hush-hush" in log.text, ana.family in log.text) == (False, False)


def test_trouble_with_the_machine_keeps_its_cause(log):
    logging.getLogger("games").error("No luck", exc_info=OSError(28, "No space left on device"))
    assert "OSError: No space left on device" in log.text
