"""Two requests at one moment, on threads with connections of their own."""

from functools import partial
from threading import Event

import pytest
from django.urls import reverse

from accounts.classes.actions import add_pupil, create_class
from accounts.models import Pupil, SchoolClass
from games.lessons.models import Lesson
from games.play import tables
from games.play.models import Place
from tests import racing
from tests.accounts.test_moving import program_of
from tests.helpers import Player, browser_of
from tests.lessons.conftest import Room

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*requests):
    """Their statuses, in order. A request that raises fails the test."""
    return [response.status_code for response in racing.at_once(*requests)]


def posting(staff, route, *targets, **data):
    return partial(browser_of(staff).post, reverse(route, args=[t.id for t in targets]), data)


def test_of_those_who_take_one_class_name_at_once_one_gets_it(owner, school_class):
    create = [partial(program_of(owner).post, "classes/", {"name": n}) for n in ("7b", "7B", "7b")]
    rename = posting(owner, "accounts:rename_class", school_class, name="7B")
    assert sorted(at_once(*create, rename)) in ([200, 201, 400, 400], [302, 400, 400, 400])
    assert SchoolClass.objects.filter(name__iexact="7b").count() == 1


def test_a_double_tap_adds_one_child(owner, school_class):
    taps = [posting(owner, "accounts:new_pupil", school_class, given="Eva") for _ in range(2)]
    assert sorted(at_once(*taps)) == [200, 302]
    assert school_class.pupils.filter(given="Eva").count() == 1


def test_two_records_merged_into_each_other_at_once_leave_one(owner, pupils):
    one, other = pupils[:2]
    at_once(
        posting(owner, "teacher:merge", one, double=other.id),
        posting(owner, "teacher:merge", other, double=one.id),
    )
    assert Pupil.objects.count() == 3


def test_no_child_is_moved_into_a_class_as_it_is_archived(owner, ana):
    empty = create_class(owner, "5b", [])
    at_once(
        posting(owner, "accounts:delete_class", empty),
        posting(owner, "accounts:edit_pupil", ana, to=empty.id),
    )
    assert ana.current_class.archived_at is None


@pytest.fixture
def room(teacher, school_class):
    return Room(teacher, school_class)


@pytest.fixture(params=["merge", "erase", "move", "take out"])
def change(request, owner, school_class, ana):
    """A request that takes Ana's record out of the class."""
    kept, other = add_pupil(school_class, given="Anna"), create_class(owner, "5b", [])
    return {
        "merge": posting(owner, "teacher:merge", kept, double=ana.id),
        "erase": posting(owner, "teacher:personal_data", ana, given="Ana"),
        "move": posting(owner, "accounts:edit_pupil", ana, to=other.id),
        "take out": posting(owner, "accounts:remove_pupil", ana),
    }[request.param]


def test_a_record_can_change_in_the_middle_of_a_deal(change, room, pupils, ana, monkeypatch):
    room.open()
    for pupil in pupils:
        Player(pupil).check_in()
    dealing, changed, deal_for = Event(), Event(), tables.deal_for

    def slowly(*arguments):
        """The deal has chosen its children, and gives the change every chance to get in first."""
        dealing.set()
        changed.wait(0.3)
        return deal_for(*arguments)

    def change_meanwhile():
        assert dealing.wait(20)
        response = change()
        changed.set()
        return response

    monkeypatch.setattr(tables, "deal_for", slowly)
    assert at_once(partial(room.do, "deal"), change_meanwhile) == [302, 302]
    assert ana not in room.school_class.pupils
    assert Place.objects.filter(table__status="playing").count() == 4
    assert not Place.objects.filter(pupil__merged_into__isnull=False).exists()


def test_a_lesson_can_end_while_a_record_changes(change, room, pupils):
    room.start(pupils)
    assert at_once(partial(room.do, "end"), change) == [302, 302]
    assert not Lesson.objects.open().exists()
