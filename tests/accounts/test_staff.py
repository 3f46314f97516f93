from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts.models import School, Staff
from tests.accounts.test_signing_in import SET_UP, is_teacher
from tests.helpers import PASSWORD, browser_of

NEW = {"name": "Mr Elm", "email": "Elm@oak.example", "password": PASSWORD}


def link(response):
    """From the page to which the form leads."""
    return urlsplit(response.client.get(response.url).context["address"]).path


def test_an_invitation_makes_one_colleague_who_is_no_administrator(client, teacher, owner):
    url = link(teacher.post(reverse("accounts:staff")))
    assert "already an account" in client.post(url, NEW | {"email": "OWNER@oak.example"}).text
    client.post(url, NEW | {"is_administrator": "on"})
    joined = Staff.objects.get(email="elm@oak.example")
    assert (joined.school, joined.is_administrator, is_teacher(client)) == (
        owner.school,
        False,
        True,
    )
    assert Client().get(url).status_code == 404


def test_only_an_administrator_invites_or_sees_the_staff(colleague, owner):
    page = browser_of(colleague).post(reverse("accounts:staff"))
    assert ("address" in page.context, owner.email in page.text) == (False, False)


def test_a_new_password_ends_the_old_sessions(client, teacher, colleague):
    old_session = browser_of(colleague)
    url = link(
        teacher.post(reverse("accounts:manage_staff", args=[colleague.id]), {"password": ""})
    )
    client.post(url, {"password": PASSWORD})
    assert (is_teacher(client), is_teacher(old_session)) == (True, False)


def test_a_blocked_colleague_is_signed_out_and_their_link_is_dead(client, teacher, colleague):
    session, manage = browser_of(colleague), reverse("accounts:manage_staff", args=[colleague.id])
    url = link(teacher.post(manage, {"password": ""}))
    teacher.post(manage, {"is_active": "no"})
    assert (is_teacher(session), client.get(url).status_code) == (False, 404)


def test_a_co_teacher_has_equal_rights_and_a_class_keeps_one(
    teacher, owner, colleague, outsider, school_class
):
    url, hers = reverse("accounts:co_teachers", args=[school_class.id]), browser_of(colleague)
    for staff in (colleague, outsider):
        teacher.post(url, {"add": staff.id})
    for staff in (owner, colleague):
        hers.post(url, {"remove": staff.id})
    assert list(school_class.teachers.all()) == [colleague]
    assert teacher.get(reverse("teacher:class", args=[school_class.id])).status_code == 404


def test_an_operator_adds_a_school_and_resets_a_password(client, owner, capsys):
    call_command("invite_school")
    client.post(capsys.readouterr().out.strip(), SET_UP)
    assert School.objects.count() == 2
    call_command("reset_password", "OWNER@oak.example")
    client.post(capsys.readouterr().out.strip(), {"password": "another long walk"})
    assert Staff.objects.get(id=owner.id).check_password("another long walk")
    with pytest.raises(CommandError, match="No active account"):
        call_command("reset_password", "nobody@oak.example")


def test_a_teacher_changes_her_password_and_stays_signed_in_only_here(teacher, owner):
    url, elsewhere = reverse("accounts:new_password"), browser_of(owner)
    wanted = {"password": "another long walk"}
    assert "not your present" in teacher.post(url, wanted | {"current": "a guess"}).text
    teacher.post(url, wanted | {"current": PASSWORD})
    assert (is_teacher(teacher), is_teacher(elsewhere)) == (True, False)
    assert Staff.objects.get().check_password("another long walk")
