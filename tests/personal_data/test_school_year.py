from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.classes import moving_up
from accounts.classes.actions import add_pupils, create_class, former_pupils, take_out_of_class
from accounts.classes.rosters.roster import Entry
from accounts.models import Disclosure, Enrolment, Pupil, School, SchoolClass, SignIn
from accounts.pupils import cards
from games import tasks
from games.play.models import Place
from tests.helpers import Player, browser_of, figures_for, play_out, run_jobs

MOVE_UP = reverse("teacher:move_up")


@pytest.fixture
def year_above(colleague):
    return create_class(colleague, "6A", [Entry("Eva", "Oldest")])


def names_in(class_name):
    return sorted(p.given for p in SchoolClass.objects.get(name=class_name).pupils)


def fates(**by_class):
    return {
        f"{SchoolClass.objects.get(name=name).id}-{field}": value
        for name, (fate, to) in by_class.items()
        for field, value in (("fate", fate), ("to", to))
    }


def everyone():
    return list(Enrolment.objects.filter(ended_on=None).values_list("id", flat=True))


def test_history_and_card_follow_a_child_to_a_colleague(
    teacher, colleague, year_above, ana, figures
):
    code, page = cards.code(ana), reverse("teacher:pupil", args=[ana.id])
    teacher.post(reverse("accounts:edit_pupil", args=[ana.id]), {"to": year_above.id})
    assert (teacher.get(page).status_code, cards.holder_of(code)) == (404, ana)
    assert teacher.get(reverse("teacher:personal_data", args=[ana.id])).status_code == 404
    assert "Multiples of 3" in browser_of(colleague).get(page).text


def test_a_child_cannot_be_moved_to_another_school(teacher, outsider, ana):
    elsewhere = create_class(outsider, "1b", [])
    teacher.post(reverse("accounts:edit_pupil", args=[ana.id]), {"to": elsewhere.id})
    assert ana.current_class.name == "5a"


@pytest.mark.parametrize(
    ("name", "above"),
    [("5a", "6a"), ("Groep 3/4", "Groep 4/5"), ("4.B 2026", "5.B 2026"), ("Owls", "Owls")],
)
def test_the_class_above_is_proposed(name, above):
    assert moving_up.next_name(name) == above


def test_a_school_moves_up_at_once_after_a_preview(teacher, assignment, year_above, ana):
    plan = fates(**{"5a": ("moves", "6a"), "6A": ("leaves", "")})
    preview = teacher.post(MOVE_UP, plan).text
    assert ("Novak" in preview, "Oldest" in preview, "Mr Ash" in preview) == (True, False, True)
    assert names_in("6A") == ["Eva"]

    ticked = [each for each in everyone() if each != ana.enrolments.get().id]
    for _double_tap in range(2):
        teacher.post(MOVE_UP, plan | {"confirm": "", "move": ticked})
    assert (names_in("5a"), names_in("6A")) == (["Ana"], ["Bo", "Cy", "Di"])
    assert [pupil.given for pupil in former_pupils(year_above)] == ["Eva"]
    assignment.refresh_from_db()
    assert not assignment.is_open


def test_a_teacher_moves_only_her_own_class_and_keeps_a_new_one(
    colleague, school_class, year_above
):
    plan = fates(**{"5a": ("leaves", ""), "6A": ("moves", "7A")})
    browser_of(colleague).post(MOVE_UP, plan | {"confirm": "", "move": everyone()})
    assert (names_in("7A"), len(names_in("5a"))) == (["Eva"], 4)
    assert list(SchoolClass.objects.get(name="7A").teachers.all()) == [colleague]


def test_a_class_is_deleted_only_once_nobody_would_be_stranded(teacher, school_class, pupils):
    url = reverse("accounts:delete_class", args=[school_class.id])
    for pupil in pupils:
        take_out_of_class(pupil)
    teacher.post(url)
    assert SchoolClass.objects.count() == 1
    Pupil.objects.all().delete()
    teacher.post(url)
    assert SchoolClass.objects.count() == 0


def test_merged_records_have_one_history_and_one_card(teacher, school_class, assignment, ana):
    (double,) = add_pupils(school_class, [Entry("Anna", "Novak")])
    for pupil in (ana, double):
        play_out([Player(pupil).sit("pupil:bots", assignment, level="easy")])
    run_jobs()
    choices = figures_for(ana)["choices"] + figures_for(double)["choices"]
    teacher.post(reverse("teacher:merge", args=[ana.id]), {"double": double.id})
    run_jobs()
    assert (figures_for(ana)["games"], figures_for(ana)["choices"]) == (2, choices)
    assert [cards.holder_of(cards.code(pupil)) for pupil in (ana, double)] == [ana, None]
    assert names_in("5a") == ["Ana", "Bo", "Cy", "Di"]


def test_two_who_sat_at_one_table_or_a_colleagues_pupil_are_not_merged(
    teacher, players, pupils, year_above
):
    url = reverse("teacher:merge", args=[pupils[0].id])
    assert "two children" in teacher.post(url, {"double": pupils[1].id}).text
    teacher.post(url, {"double": year_above.pupils.get().id})
    assert Pupil.objects.count() == 5


def test_children_are_purged_after_their_schools_period_and_no_sooner(players, pupils, outsider):
    create_class(outsider, "1b", [Entry("Zed")])
    ana, bo = pupils[:2]
    School.objects.filter(id=ana.school_id).update(retention_months=6)
    Enrolment.objects.update(started_on=F("started_on") - timedelta(days=400))
    Place.objects.update(seen_at=timezone.now() - timedelta(days=185))
    ana.places.update(seen_at=timezone.now() - timedelta(days=180))
    take_out_of_class(bo)
    tasks.purge()
    assert sorted(Pupil.objects.values_list("given", flat=True)) == ["Ana", "Bo", "Zed"]
    assert list(Disclosure.objects.values_list("kind", "staff")) == [("child_purged", None)] * 2


def test_sign_ins_that_have_expired_are_deleted(pupils):
    for pupil in pupils[:2]:
        Player(pupil)
    pupils[0].sign_ins.update(expires_at=timezone.now())
    tasks.tidy()
    assert SignIn.objects.get().pupil == pupils[1]


def test_a_child_is_told_how_long_their_school_keeps_things(ana):
    assert "that time is two years" in Player(ana).client.get(reverse("privacy")).text
