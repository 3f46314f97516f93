import re
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.urls import reverse

from accounts.models import Invitation, Staff
from benchmarks.harness.waiting import eventually, free_port
from tests.accounts.test_signing_in import is_teacher
from tests.accounts.test_staff import NEW
from tests.helpers import PASSWORD

FORGOTTEN = reverse("accounts:forgotten_password")


@pytest.fixture
def mail_settings(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://games.oak.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return settings


@pytest.fixture
def inbox(mail_settings):
    received = []

    async def deliver(server, session, envelope):
        received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    server = Controller(SimpleNamespace(handle_DATA=deliver), "127.0.0.1", mail_settings.EMAIL_PORT)
    server.start()
    yield received
    server.stop()


def link_in(mail):
    return re.search(r"https://games\.oak\.example(\S+)", mail.get_content())[1]


def test_an_invitation_can_be_mailed(client, teacher, inbox):
    teacher.post(reverse("accounts:staff"), {"email": "elm@oak.example"})
    (mail,) = inbox
    assert (mail["To"], mail["Subject"]) == ("elm@oak.example", "Join Oak School on schoolgames")
    client.post(link_in(mail), NEW)
    assert is_teacher(client)


def test_a_mail_server_that_is_down_is_said_to_be(teacher, mail_settings):
    page = teacher.post(reverse("accounts:staff"), {"email": "elm@oak.example"})
    assert "could not be sent" in page.text
    assert not Invitation.objects.exists()


def test_an_invitation_sent_twice_is_mailed_once_and_listed(teacher, inbox):
    form = {"email": "elm@oak.example", "submission": "one page"}
    for _tap in range(2):
        page = teacher.post(reverse("accounts:staff"), form, follow=True)
    assert (len(inbox), page.text.count("elm@oak.example")) == (1, 1)


def test_the_old_address_hears_of_a_change(teacher, inbox):
    teacher.post(reverse("accounts:new_email"), {"email": "new@oak.example", "current": PASSWORD})
    (mail,) = eventually(lambda: inbox)
    assert (mail["To"], "new@oak.example" in mail.get_content()) == ("owner@oak.example", True)


def test_no_link_is_made_for_an_address_that_a_restore_brought_back(client, owner, inbox):
    Staff.objects.update(email_is_outdated=True)
    client.post(FORGOTTEN, {"email": owner.email})
    assert not Invitation.objects.exists()


def test_a_forgotten_password_is_mailed_without_telling_who_has_an_account(client, owner, inbox):
    for email in ("nobody@oak.example", owner.email):
        assert "on its way" in client.post(FORGOTTEN, {"email": email}).text
    (mail,) = eventually(lambda: inbox)
    client.post(link_in(mail), {"password": "another long walk"})
    assert Staff.objects.get().check_password("another long walk")


def test_without_a_mail_server_the_page_says_whom_to_ask(client, owner):
    assert "An administrator" in client.post(FORGOTTEN, {"email": owner.email}).text
    assert not owner.invitations.exists()
