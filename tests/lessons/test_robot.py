"""The class against the big robot."""

import pytest
from django.urls import reverse

from games.lessons import robot
from games.lessons.news import news_of
from games.lessons.wall import wall_of
from games.play.loaded_table import LoadedTable
from games.play.models import Table
from tests.helpers import Player
from tests.lessons.steering import finish_games


def pushed(room):
    return wall_of(room.lesson).pushed


def push(room, pushes):
    for table in room.lesson.tables.all():
        Table.objects.filter(id=table.id).update(wall_counts=table.wall_counts | {"good": pushes})
    return pushed(room).metres


def test_the_childrens_stars_push_it_and_neither_their_cards_nor_the_bots_do(room, ana):
    (player,) = room.start([ana], preset="jumps")
    assert pushed(room) == (0, 0, 1)
    finish_games([player])
    stars = LoadedTable.read(player.table_id).game.stars[player.table.places.get().seat]
    assert (pushed(room).pushes, pushed(room).playing) == (stars, 0)
    assert pushed(room).metres > 0


def test_a_push_changes_the_scenes_numbers_and_fetches_nothing(room, pupils):
    room.start(pupils)
    before = news_of(room.lesson, wall_of(room.lesson))
    metres = push(room, 30)
    after = news_of(room.lesson, wall_of(room.lesson))
    assert after["versions"] == before["versions"]
    assert (after["meters"]["pushes"], after["meters"]["metres"]) == (30, metres)


def test_the_finish_fits_those_who_came_and_the_time_that_they_have(room):
    children, metres = room.enrol(8), []
    for present, minutes in ((4, 20), (8, 20), (8, 10)):
        room.start(children[:present], length=minutes, preset="jumps")
        metres.append(push(room, 55))  # at each table, in ten usual minutes
        room.do("end")
    assert metres == pytest.approx([100, 100, 200], abs=2)


def test_it_gains_no_ground_when_children_come_or_go(room, pupils):
    first, _second = room.start(pupils[:2], bots="")
    metres = push(room, 30)
    Player(pupils[2]).check_in()
    first.client.post(reverse("accounts:hand_back"))
    assert (room.lesson.tables.count(), pushed(room).metres) == (2, metres)


def test_the_record_is_the_classs_best_in_earlier_lessons_of_that_game_and_length(room, ana):
    def lesson(pushes, **choices):
        room.start([ana], **choices)
        record, metres = robot.scene_of(room.lesson).record, push(room, pushes)
        room.do("end")
        assert robot.scene_of(room.lesson).record == record
        return record, metres

    none, best = lesson(50)
    assert none == lesson(90, length=10)[0] == lesson(90, game="tens", hand_size=5)[0] == 0
    assert lesson(20)[0] == lesson(60)[0] == best
    assert f'data-record="{best}"' in room.page("projector").text


def test_a_placement_and_a_lesson_without_a_push_have_no_finale(room, ana):
    room.open(placement="")
    assert "robot-scene" not in room.page("projector").text
    room.do("end")
    room.start([ana])
    assert "robot-scene" in room.page("projector").text
    room.do("end")
    assert "robot-scene" not in room.page("projector").text


def test_the_scene_is_told_when_the_closing_rounds_result_is_shown(room, ana):
    room.start([ana])
    for action, phase in (("closing", "closing"), ("pause", "revealed"), ("resume", "closing")):
        room.do(action)
        assert f'data-phase="{phase}"' in room.page("projector").text


def test_same_as_last_time_keeps_the_length_and_the_turns(room):
    room.open(length=45, by_turns="on")
    room.do("end")
    room.open(again="")
    assert (room.lesson.minutes, room.lesson.by_turns, room.lesson.ended_at) == (45, True, None)


def test_a_timed_checks_minutes_are_not_the_lessons(room):
    room.open(game="rounds", times_table=6, minutes=3)
    assert room.lesson.minutes == 15
