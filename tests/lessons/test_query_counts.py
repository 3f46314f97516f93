"""What a lesson asks every two seconds takes a few queries, however large the class."""

import pytest

from accounts.access import devices, leaders
from games.lessons import dealer
from games.lessons.news import news_of
from games.lessons.reading import Reading
from games.lessons.register import lesson_with
from games.lessons.wall import wall_from, wall_of
from games.lessons.whereabouts import whereabouts
from games.play import tables
from games.pupil.table_page import dealt_to
from tests.helpers import Player, pass_time, statements
from tests.lessons.steering import answer, give


def verbs(work):
    with statements() as sent:
        work()
    return [statement.split()[0] for statement in sent]


@pytest.fixture(params=[4, 12])
def keys(request, room):
    """Of the tablets in a lesson under way, in which one child is marked and has been helped."""
    players = room.start(room.enrol(request.param))
    answer(players[0], 42, False, False)
    give(room, players[0].pupil, "aid")
    return list(room.lesson.attendances.values_list("device", flat=True))


def test_a_class_is_told_where_to_be_at_once_and_marked_present_by_one_write(keys):
    assert verbs(lambda: whereabouts(keys, awake=keys)) == ["SELECT"] * 4
    pass_time(10)
    assert verbs(lambda: whereabouts(keys, awake=keys)) == ["SELECT"] * 4 + ["UPDATE"]


def test_the_news_of_the_wall(room, keys):
    lesson = lesson_with(room.lesson.id)
    assert verbs(lambda: news_of(lesson, wall_of(lesson))) == ["SELECT"] * 6


def test_between_rings_the_wall_reads_only_the_games_and_the_knocks(room):
    players = room.start(room.enrol(8))
    reading = Reading.of(lesson_with(room.lesson.id))
    answer(players[0], 42, False, False)
    assert verbs(lambda: wall_from(reading.caught_up())) == ["SELECT"] * 2
    assert wall_from(reading.caught_up()).marks == wall_of(room.lesson).marks != []
    tables.stop(players[0].table_id)
    assert reading.caught_up() is None


def test_a_lobby_reads_no_games(room, ana):
    room.open()
    Player(ana).check_in()
    lesson = lesson_with(room.lesson.id)
    assert verbs(lambda: news_of(lesson, wall_of(lesson))) == ["SELECT"] * 3
    keys = [ana.sign_ins.get().device]
    assert verbs(lambda: whereabouts(keys, awake=keys)) == ["SELECT"] * 3


def test_a_class_is_sent_its_tables_at_once(room, keys):
    table_ids = {key: found.table_id for key, found in whereabouts(keys, awake=keys).items()}
    assert len(verbs(lambda: dealt_to(table_ids))) <= 6 + 2 * len(set(table_ids.values()))


def test_the_dealers_round_with_nothing_to_deal(keys):
    assert verbs(dealer.lessons_due) == ["SELECT"] * 3


def test_a_tablet_outside_a_lesson(pupils):
    Player(*pupils[:3])
    key = pupils[0].sign_ins.get().device
    assert verbs(lambda: [p.school.zone for p in devices.device_with(key).pupils]) == ["SELECT"]
    assert verbs(lambda: whereabouts([key], awake=[key])) == ["SELECT"] * 2


def test_a_socket_asks_who_leads(teacher, owner, django_assert_max_num_queries):
    session_key = teacher.session.session_key
    with django_assert_max_num_queries(3):
        assert leaders.leader_in(session_key) == owner
