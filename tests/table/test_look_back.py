import pytest
from django.urls import reverse

from tests.helpers import play_out
from tests.lessons.conftest import Room


@pytest.fixture
def look_back(teacher, school_class, pupils):
    """Plays a game with Ana and Bo on one tablet, and returns whose turns a page of it shows."""
    (tablet,) = Room(teacher, school_class).start([list(pupils[:2])])
    play_out([tablet])

    def look(**query):
        page = tablet.client.get(reverse("pupil:review", args=[tablet.table_id]), query)
        names = [pupil.given for pupils, _moments in page.context["seats"] for pupil in pupils]
        assert ("moments" in page.text) == bool(names)
        return names

    look.seats = dict(tablet.table.places.values_list("pupil__given", "seat"))
    return look


def test_children_who_share_a_tablet_look_back_one_at_a_time(look_back):
    assert look_back() == []
    assert [look_back(seat=look_back.seats[name]) for name in ("Ana", "Bo")] == [["Ana"], ["Bo"]]


def test_a_seat_that_is_not_the_tablets_own_shows_nothing(look_back):
    for seat in ({0, 1, 2, 3} - set(look_back.seats.values())) | {"", "²", "-1"}:
        assert look_back(seat=seat) == []


def test_a_friend_who_did_not_play_is_not_shown_the_other_childs_game(players):
    play_out(players)
    players[0].add(players[1].pupil)
    players[0].table.places.filter(pupil=players[1].pupil).delete()
    page = players[0].client.get(reverse("pupil:review", args=[players[0].table_id]))
    assert "Who wants to look back?" in page.text
    assert page.context["seats"] == []
