from datetime import timedelta
from math import log2

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.classes.actions import replace_card, take_out_of_class
from accounts.models import Pupil, School, SignIn, Staff
from accounts.pupils import cards
from accounts.staff import invitations
from tests.helpers import PASSWORD, Player

SET_UP = {
    "school": "Oak School",
    "name": "Ms Vale",
    "email": "Vale@Oak.example",
    "password": PASSWORD,
    "time_zone": "Europe/Amsterdam",
    "language": "en",
}


def is_pupil(client):
    return client.get(reverse("pupil:home")).status_code == 200


def is_teacher(client):
    return client.get(reverse("accounts:new_class")).status_code == 200


def sign_in(client, password=PASSWORD, query="", **extra):
    data = {"email": "OWNER@oak.example", "password": password}
    return client.post(reverse("accounts:sign_in") + query, data, **extra)


def test_the_set_up_link_works_once(client, db):
    url = invitations.invite_first_school()
    client.post(url, SET_UP)
    assert is_teacher(client)
    assert Staff.objects.get().email == "vale@oak.example"
    assert Client().post(url, SET_UP | {"email": "b@oak.example"}).status_code == 404
    assert School.objects.count() == 1


def test_a_weak_password_keeps_the_link_and_what_was_typed(client, db):
    url = invitations.invite_first_school()
    page = client.post(url, SET_UP | {"password": "short"})
    assert "too short" in page.text
    assert "Oak School" in page.text
    assert client.get(url).status_code == 200


def test_a_new_start_replaces_the_link(client, db):
    old, _new = invitations.invite_first_school(), invitations.invite_first_school()
    assert client.get(old).status_code == 404


@pytest.mark.parametrize(("wanted", "to"), [("/classes/", "/classes/"), ("//other.test/", "/")])
def test_signing_in_leads_only_to_our_own_pages(client, owner, wanted, to):
    assert sign_in(client, query=f"?next={wanted}").url == to


def test_guessing_a_password_is_throttled_without_locking_the_teacher_out(client, owner):
    for _ in range(10):
        assert "do not match" in sign_in(client, "wrong").text
    assert "Too many" in sign_in(client).text
    assert sign_in(client, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_code_has_fifty_bits_and_is_not_stored(ana):
    assert cards.CODE_LENGTH * log2(len(set(cards.ALPHABET))) >= 50
    assert cards.code(ana) not in str(list(Pupil.objects.values()))


def test_a_code_depends_on_the_installations_key(ana, settings):
    code = cards.code(ana)
    settings.SECRET_KEY = "another installation"
    assert cards.code(ana) != code


def test_a_code_may_be_typed_in_any_case_and_spacing(client, ana):
    client.post(reverse("accounts:card"), {"code": " ".join(cards.code(ana).lower())})
    assert is_pupil(client)


@pytest.mark.parametrize(("code", "advice"), [("AAAA", "You typed 4"), ("A" * 12, "does not work")])
def test_a_wrong_code_says_what_to_do(client, ana, code, advice):
    assert advice in client.post(reverse("accounts:card"), {"code": code}).text


@pytest.mark.parametrize("action", [replace_card, take_out_of_class])
def test_a_withdrawn_card_signs_out_and_stops_working(ana, action):
    player, code = Player(ana), cards.code(ana)
    action(ana)
    assert not is_pupil(player.client)
    assert cards.holder_of(code) is None


def test_a_sign_in_expires(ana):
    player = Player(ana)
    SignIn.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert not is_pupil(player.client)


def test_a_child_never_inherits_a_teachers_or_a_classmates_sign_in(teacher, pupils):
    for pupil in pupils[:2]:
        teacher.post(reverse("accounts:card"), {"code": cards.code(pupil)})
    assert not is_teacher(teacher)
    assert SignIn.objects.get().pupil == pupils[1]


@pytest.mark.parametrize("demo", [False, True])
def test_only_in_the_demo_does_a_teachers_open_tab_survive_a_pupils_sign_in(
    teacher, ana, settings, demo
):
    settings.DEMO = demo
    teacher.get(reverse("accounts:card"))
    token = teacher.cookies[settings.CSRF_COOKIE_NAME].value
    teacher.post(reverse("accounts:card"), {"code": cards.code(ana)})
    assert (teacher.cookies[settings.CSRF_COOKIE_NAME].value == token) is demo
    assert is_teacher(teacher) is demo


def test_a_replaced_card_does_not_come_back_when_a_colleague_replaces_it_too(ana):
    as_a_colleague_read_it, digests = Pupil.objects.get(id=ana.id), {ana.card_digest}
    for pupil in (ana, ana, as_a_colleague_read_it):
        replace_card(pupil)
        digests.add(Pupil.objects.get(id=ana.id).card_digest)
    assert len(digests) == 4
