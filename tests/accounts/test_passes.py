from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import SubstitutePass
from accounts.pupils import cards, lesson_codes
from games.lessons.models import Lesson
from tests.accounts.test_staff import link
from tests.helpers import LESSON, Player
from tests.teacher.knowing import knows, knows_all_before


@pytest.fixture
def pass_link(teacher, school_class):
    return link(teacher.post(reverse("accounts:passes", args=[school_class.id]), {"days": 2}))


@pytest.fixture
def substitute(pass_link):
    browser = Client()
    browser.post(pass_link)
    return browser


def test_a_substitute_runs_a_lesson_and_sees_no_results(substitute, teacher, pupils):
    ana, bo = pupils[:2]
    knows_all_before(ana, 7)
    knows(ana, 7, lacks=range(2, 10))
    form = substitute.get("/", follow=True)
    assert "Login cards" not in form.text
    substitute.post(form.request["PATH_INFO"], LESSON)
    lesson = Lesson.objects.get()
    Player(ana).check_in()
    lesson_codes.knock(lesson.code, bo, "a tablet")
    substitute.post(reverse("teacher:let_in", args=[lesson.id, bo.knocks.get().id]))
    assert bo.knocks.get().let_in
    for control in ("deal", "end"):
        substitute.post(reverse("teacher:control", args=[lesson.id]), {"do": control})
    assert lesson.tables.get().status == "stopped"
    wall = reverse("teacher:wall", args=[lesson.id])
    assert ("Ana" in teacher.get(wall).text, "Ana" in substitute.get(wall).text) == (True, False)


def test_a_pass_lasts_to_the_end_of_its_last_day_at_school(pass_link, owner):
    ends = SubstitutePass.objects.get().expires_at.astimezone(owner.school.zone)
    assert (ends.date(), ends.hour) == (owner.school.today() + timedelta(days=1), 23)
    assert pass_link.split("/")[-2] not in str(list(SubstitutePass.objects.values()))


@pytest.mark.parametrize("how", ["expired", "revoked", "handed to a child"])
def test_a_pass_that_has_ended_opens_nothing(substitute, teacher, school_class, ana, how):
    url = reverse("teacher:new_lesson", args=[school_class.id])
    assert substitute.get(url).status_code == 200
    if how == "expired":
        SubstitutePass.objects.update(expires_at=timezone.now())
    elif how == "revoked":
        withdraw = {"withdraw": SubstitutePass.objects.get().id}
        teacher.post(reverse("accounts:passes", args=[school_class.id]), withdraw)
    else:
        substitute.post(reverse("accounts:card"), {"code": cards.code(ana)})
    assert substitute.get(url).url.startswith("/sign-in/")
