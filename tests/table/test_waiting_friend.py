from django.urls import reverse

from tests.lessons.conftest import Room


def test_a_friend_who_is_added_at_a_full_table_is_told_when_they_will_play(teacher, school_class):
    room = Room(teacher, school_class)
    *seated, friend = room.enrol(6)
    tablet = room.start(seated)[0]
    url = reverse("pupil:table", args=[tablet.table_id])
    assert "plays from the next game" not in tablet.client.get(url).text
    tablet.add(friend).check_in()
    assert f"{friend.given} plays from the next game." in tablet.client.get(url).text
