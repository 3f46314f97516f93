"""Private marks on the wall, the help that they offer, and what the projector gets of it all."""

import json
import re
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from games.catalogue.multiples.events import Play, Recall
from games.catalogue.multiples.rules import Multiples
from games.catalogue.tens.rules import Draw, Lay, Tens
from games.groups.actions import create_group
from games.lessons.today import tries_by_child, trouble
from games.lessons.wall import wall_of
from games.play.models import Place, PupilAids, Table
from games.rules.game import replace
from tests.helpers import Player
from tests.lessons.steering import answer, finish_games, give, marks

MISS, RIGHT = False, True


def next_topics(room):
    return dict(room.lesson.attendances.values_list("pupil__given", "desk__topic"))


def test_a_fact_missed_twice_is_marked_until_it_is_recalled_twice(room, pupils):
    ana, bo, *_ = room.start(pupils)
    answer(ana, 42, MISS)
    answer(ana, 56, MISS)
    answer(bo, 42, MISS)
    answer(bo, 77, MISS, MISS)  # the school's tables end at ten times
    assert marks(room) == {}
    answer(ana, 42, MISS, RIGHT, RIGHT)  # straight after a miss, it is only practice
    assert marks(room) == {"Ana": [("6 × 7", 2)]}
    assert "<b>6 × 7</b> missed 2 times" in room.page("wall").text
    answer(ana, 42, RIGHT)
    assert marks(room) == {}


def test_misses_add_up_over_games(room, ana, clock):
    (player,) = room.start([ana], checks="")
    answer(player, 42, MISS)
    finish_games([player])
    clock.advance(25)
    player.check_in()
    clock.advance(1)
    answer(player.check_in(), 42, MISS)
    assert (room.lesson.tables.count(), marks(room)) == (2, {"Ana": [("6 × 7", 2)]})


def test_a_fact_is_one_whichever_way_round_it_was_missed():
    counts = [{"0.0": {"8 × 7": "x"}}, {"0.0": {"7 × 8": "x"}}, {"0.0": {"8 × 7": "oo"}}]
    games = [Table(wall_counts=each) for each in counts]
    places = [Place(table=game, seat=0, member=0, pupil_id="ana") for game in games]
    marked = [trouble(tries_by_child(games[:n], places)["ana"], 10) for n in (2, 3)]
    assert marked == [[("7 × 8", 2)], []]


def test_in_a_team_only_a_childs_own_answers_are_theirs(room, pupils):
    (team,) = room.start([pupils[:2]], teams="tablet")
    team.pupil = pupils[1]
    answer(team, 42, MISS, MISS)
    assert list(marks(room)) == [pupils[1].given]


def test_the_games_say_which_facts_a_move_misses():
    classic = Multiples.read_options({"multiple": 7}, 2)
    game = Multiples.start(classic, 2, Multiples.shuffle(classic, Random(0)))
    assert game.facts_met(0, Play(7)) == {"1 × 7": False}
    assert game.facts_met(0, Play(6)) == {}
    assert game.apply(0, Play(8)).facts_met(0, Recall(0, 7, 2)) == {"1 × 7": False}

    options = Tens.read_options({}, 2)
    dealt = Tens.start(options, 2, Tens.shuffle(options, Random(0)))
    tens = replace(dealt, hands=((7, 1, 3), ()))
    assert tens.facts_met(0, Draw()) == {"3 + 7": False}
    assert tens.facts_met(0, Lay((7, 3))) == {"3 + 7": True}
    assert tens.facts_met(0, Lay((7, 1))) == {}


def test_the_worst_five_get_buttons_and_help_lets_the_next_in(room):
    pupils = room.enrol(6)
    players = room.start(pupils)
    for player in players:
        answer(player, 42, MISS, MISS, *[MISS] * (player is not players[0]))
    assert [mark.name for mark in wall_of(room.lesson).more_marks] == ["Ana"]
    give(room, pupils[1], "aid")
    assert wall_of(room.lesson).more_marks == []


def test_an_aid_comes_at_once_flags_moves_and_lasts_only_for_the_lesson(room, pupils):
    ana, bo, *_ = room.start(pupils)
    seq = ana.snapshot()["seq"]
    for _tap in range(2):
        give(room, ana.pupil, "aid")
    assert (ana.snapshot()["aids"], bo.snapshot()["aids"]) == (["number_line"], [])
    assert ana.snapshot()["seq"] > seq
    answer(ana, 42, MISS, MISS, RIGHT, RIGHT)
    assert set(ana.table.events.values_list("aided", flat=True)) == {True}
    assert marks(room) == {"Ana": [("6 × 7", 2)]}  # with an aid it is not put right
    give(room, ana.pupil, "no_aid")
    assert ana.snapshot()["aids"] == []

    give(room, ana.pupil, "aid")
    room.do("end")
    assert give(room, ana.pupil, "aid").status_code == 302
    (ana,) = room.start([ana.pupil])
    assert (ana.snapshot()["aids"], PupilAids.objects.count()) == ([], 0)


def test_an_easier_table_is_for_that_tablet_from_the_next_game(room, pupils, clock):
    players = room.start([pupils[:2], *pupils[2:]], checks="")
    answer(players[0], 42, MISS, MISS)
    assert "Easier table (Bo too)" in room.page("wall").text
    for _tap in range(2):
        give(room, pupils[0], "ease 7")
    assert list(next_topics(room).values()) == [4, 4, 7, 7]
    assert players[0].check_in().table.topic == 7
    assert wall_of(room.lesson).open_marks == []

    finish_games(players)
    for _look in range(2):
        clock.advance(12)
        topics = [player.check_in().table_id and player.table.topic for player in players]
    assert topics == [4, 7, 7]
    assert Player(room.enrol(5)[-1]).check_in().table.topic == 7  # a latecomer is not sent there
    give(room, pupils[0], "back")
    assert set(next_topics(room).values()) == {7}


@pytest.mark.parametrize(
    ("choices", "control"),
    [({"layout": "one_pile"}, "resume"), ({}, "last_game"), ({"multiple": 2}, "resume")],
)
def test_no_easier_table_is_offered_where_none_could_be_played(room, pupils, choices, control):
    ana, *_ = room.start(pupils, **choices)
    topic = ana.table.topic
    answer(ana, 6 * topic, MISS, MISS)
    room.do(control)
    wall = room.page("wall").text
    assert ("Give an aid" in wall, "Easier table" in wall) == (True, False)
    give(room, ana.pupil, f"ease {topic}")
    assert set(next_topics(room).values()) == {topic}


@pytest.mark.parametrize("wanted", ["", "ease", "ease 1", "ease ²", "aid aid"])
def test_help_that_does_not_exist_is_refused(room, ana, wanted):
    room.start([ana])
    assert give(room, ana, wanted).status_code == 400


def test_a_substitute_runs_the_lesson_without_marks(room, pupils):
    (substitute := Client()).post(room.issue_pass())
    ana, *_ = room.start(pupils)
    answer(ana, 42, MISS, MISS)
    assert give(room, ana.pupil, "aid", substitute).status_code != 200
    assert ana.snapshot()["aids"] == []
    room.teacher = substitute
    assert "6 × 7" not in room.page("wall").text
    room.do("closing")
    assert room.lesson.closing_at


def test_going_back_on_the_projector_does_not_land_on_the_wall(room, pupils):
    ana, *_ = room.start(pupils)
    answer(ana, 42, MISS, MISS)
    form = reverse("teacher:new_lesson", args=[room.school_class.id])
    assert "6 × 7" not in room.teacher.get(form, follow=True).text


def projected(room):
    """The page, its live part, and the news that is also what its socket carries."""
    lesson = room.lesson
    url = reverse("teacher:projector", args=[lesson.id], query={"stage": lesson.stage})
    part = room.teacher.get(url, headers={"HX-Request": "true"}).text
    pages = re.sub(r'[A-Za-z0-9]{64}"', "", room.page("projector").text + part)  # CSRF tokens
    return pages, room.page("news").json()


@pytest.mark.parametrize("seating", ["mixed", "level", "group"])
def test_the_projector_gets_nothing_of_who_struggles_or_is_helped(room, pupils, seating, clock):
    create_group(room.school_class, "Snails", pupils[:2])
    players = room.start(pupils, seating=seating, checks="")
    pages, news = projected(room)
    assert ("Ana" in pages) is (seating == "mixed")  # where to sit, if that tells nothing

    answer(players[0], 42, MISS, MISS)
    give(room, pupils[0], "aid")
    give(room, pupils[0], "ease 7")
    assert "Ana" in marks(room)
    later, later_news = projected(room)
    assert later == pages
    assert later_news["versions"].pop("wall") != news["versions"].pop("wall")
    assert later_news == news

    finish_games(players)
    private = [
        "Snails",
        "4 times table",
        *(each for p in pupils for each in (f">{p.given}<", p.id)),
    ]
    for control in ("resume", "last_game", "closing", "pause", "end"):
        room.do(control)
        clock.advance(3)
        pages, news = projected(room)
        assert [word for word in private if word in pages + json.dumps(news)] == []
