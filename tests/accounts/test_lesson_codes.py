from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.classes.actions import create_class
from accounts.classes.rosters.roster import Entry
from accounts.models import Knock, LessonCode, SignIn
from accounts.pupils import cards, lesson_codes
from tests.helpers import Player


@pytest.fixture
def door(school_class):
    return lesson_codes.path_of(lesson_codes.issue(school_class))


def tap(client, door, pupil, *, right=True, query=""):
    pictures = cards.secret_pictures(pupil)[:: 1 if right else -1]
    return client.post(f"{door}{pupil.id}/{query}", {"picture": pictures})


def signed_in():
    return [sign_in.pupil.given for sign_in in SignIn.objects.valid().order_by("id")]


def test_the_typed_code_leads_to_given_names_only(client, door):
    typed = door.split("/")[2].lower()
    page = client.post(reverse("accounts:card"), {"code": typed}, follow=True).text
    assert (len(typed), "Ana" in page, "Novak" in page) == (8, True, False)


def test_only_the_right_pictures_in_the_right_order_sign_in(client, door, ana):
    assert "Try again" in tap(client, door, ana, right=False).text
    tap(client, door, ana)
    assert signed_in() == ["Ana"]


def test_a_code_opens_only_its_own_class(client, door, owner):
    other = create_class(owner, "5b", [Entry("Zed", "")]).pupils.get()
    assert tap(client, door, other).status_code == 404


def test_the_code_and_its_sign_ins_die_after_two_hours(client, door, ana, monkeypatch):
    tap(client, door, ana)
    later = timezone.now() + timedelta(hours=2)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    assert (client.get(door).status_code, signed_in()) == (404, [])


def test_wrong_codes_are_throttled_but_never_lock_the_class_out(client, door, pupils):
    statuses = [client.get("/join/AAAAAAAA/").status_code for _ in range(101)]
    assert statuses[-2:] == [404, 429]
    for pupil in pupils[:3]:
        tap(Client(), door, pupil)
    Player(pupils[3])
    assert len(signed_in()) == 4


def test_typos_lock_one_childs_pictures_and_the_teacher_undoes_it(client, door, pupils):
    ana, bo = pupils[:2]
    for _ in range(5):
        tap(client, door, ana, right=False)
    assert "ask your teacher" in tap(client, door, ana).text
    tap(Client(), door, bo)
    client.post(f"{door}{ana.id}/knock/")
    assert client.get(f"{door}{ana.id}/knock/").context["number"] == Knock.objects.get().number
    assert signed_in() == ["Bo"]

    lesson_codes.let_in(Knock.objects.get())
    Client().get(f"{door}{ana.id}/knock/")
    assert signed_in() == ["Bo"]
    client.get(f"{door}{ana.id}/knock/")
    assert signed_in() == ["Bo", "Ana"]
    assert not lesson_codes.is_locked(LessonCode.objects.get(), ana)


def test_her_tap_on_an_old_request_does_not_let_a_newer_device_in(client, door, ana):
    client.post(f"{door}{ana.id}/knock/")
    seen_by_teacher = Knock.objects.get()
    Client().post(f"{door}{ana.id}/knock/")
    lesson_codes.let_in(seen_by_teacher)
    assert not Knock.objects.get().let_in


def test_three_friends_share_a_device_and_one_who_moves_leaves_it(client, door, pupils):
    for pupil in pupils[:3]:
        tap(client, door, pupil, query="?friend")
    assert SignIn.objects.values("device").distinct().count() == 1
    tap(Client(), door, pupils[0])
    assert signed_in() == ["Bo", "Cy", "Ana"]


def test_switching_child_goes_straight_to_the_names(client, door, ana):
    tap(client, door, ana)
    assert client.post(reverse("accounts:hand_back")).url == door
    assert signed_in() == []
