"""Fact rounds for the whole class: the closing round, the placement, and a lesson of practice."""

import pytest
from django.urls import reverse

from games.groups.models import division_of
from games.lessons.models import piles_of
from games.lessons.wall import wall_of
from tests.helpers import Player, run_jobs
from tests.lessons.steering import answer
from tests.rounds.playing import answer_all


def facts_asked(player, **lacks):
    return {(each.times, each.table) for each in answer_all(player.check_in(), **lacks)}


def test_everyone_answers_the_facts_that_most_children_missed(room, pupils):
    shared, cy, di = players = room.start([pupils[:2], *pupils[2:]])
    game = cy.table
    for player in players:
        answer(player, 21, False)
    answer(cy, 28, False)
    answer(di, 28, False)
    answer(di, 14, False, False, False, False)
    answer(di, 35, False)
    answer(di, 84, *[False] * 5)  # past the school's tables
    room.do("pause")
    for _tap in range(2):
        room.do("closing")
    game.refresh_from_db()
    assert (game.status, room.lesson.paused) == ("stopped", False)
    assert room.lesson.closing_facts == [[3, 7], [4, 7], [2, 7]]
    assert sorted(room.lesson.tables.filter(game="rounds").values_list("seats")) == [
        (1,),
        (1,),
        (2,),
    ]

    assert facts_asked(shared) == facts_asked(cy) == {(3, 7), (4, 7), (2, 7)}
    board = room.page("projector").text
    assert ("3 × 7 = ?" in board, "Finished: 3 of 4" in board) == (True, True)
    assert ("Right first time" in board, "Pause and show" in board) == (False, True)
    facts_asked(di, lacks=lambda times, table: times == 4)
    assert not any("Pause and show" in room.page(name).text for name in ("wall", "projector"))
    assert [(o.at_once, o.asked) for o in wall_of(room.lesson).outcomes] == [(4, 4), (3, 4), (4, 4)]
    for control in ("resume", "end"):
        room.do(control)
        board = room.page("projector").text
        assert ("4 × 7 = 28" in board, "Right first time: 3 of 4" in board) == (True, True)


@pytest.mark.parametrize(
    ("multiple", "facts"), [([7], [[8, 7], [6, 7], [9, 7]]), ([7, 8], [[8, 7], [6, 7], [6, 8]])]
)
def test_without_misses_it_asks_the_lessons_hard_facts(room, ana, multiple, facts):
    room.start([ana], multiple=multiple)
    room.do("closing")
    assert room.lesson.closing_facts == facts


def test_a_fact_missed_either_way_round_is_one_fact(room):
    players = room.start(room.enrol(8), multiple=[7, 8])
    on = {player.table.topic: player for player in players}
    for player in on.values():
        answer(player, 56, False)
    answer(on[7], 21, False, False)
    room.do("closing")
    assert room.lesson.closing_facts[:2] == [[7, 8], [3, 7]]


def test_teammates_and_a_latecomer_each_answer_once(room, pupils, clock):
    team, cy = room.start([pupils[:2], pupils[2]], teams="tablet")
    room.do("closing")
    assert team.check_in().table.seats == 2
    answer_all(team)
    cy.check_in().add(pupils[3]).check_in()
    clock.advance(2)
    assert room.lesson.tables.filter(game="rounds").count() == 2  # the tablet is in use
    answer_all(cy)
    clock.advance(2)
    assert list(cy.check_in().table.places.values_list("pupil", flat=True)) == [pupils[3].id]
    answer_all(cy)
    room.do("deal")
    for _look in range(3):
        clock.advance(12)
        assert (team.check_in().table_id, cy.check_in().table_id) == (None, None)


def test_a_closing_round_that_nobody_answered_gives_no_score(room, pupils):
    room.start(pupils[:2])
    room.do("closing")
    room.do("pause")
    board = room.page("projector").text
    assert ("Nobody has answered this one." in board, "0 of 0" in board) == (True, False)


def test_a_pause_shows_the_result_and_no_bot_answers_for_a_child_who_is_offline(
    room, pupils, clock
):
    ana, bo = room.start(pupils[:2])
    room.do("closing")
    answer_all(ana.check_in())
    room.do("pause")
    assert "Right first time: 1 of 1" in room.page("projector").text
    room.do("resume")
    for _look in range(8):
        clock.advance(12)
        ana.check_in()
    assert wall_of(room.lesson).round.is_over
    assert len(answer_all(bo.check_in())) == 3


def test_more_games_undoes_a_closing_round_begun_by_mistake(room, pupils, clock):
    ana, *_ = room.start(pupils)
    for _time in range(2):
        room.do("closing")
        assert ana.check_in().table.game == "rounds"
        room.do("more_games")
        for _look in range(2):
            clock.advance(12)
            ana.check_in()
        assert (ana.table.game, room.lesson.closing_facts) == ("multiples", [])


def test_one_pile_gives_way_to_the_closing_round_on_the_projector(room, pupils):
    ana, *_ = room.start(pupils, layout="one_pile")
    room.do("closing")
    assert not piles_of(room.lesson.id).exists()
    corner = room.teacher.get(reverse("teacher:knocks", args=[room.lesson.id]))
    assert corner["HX-Redirect"] == reverse("teacher:projector", args=[room.lesson.id])
    assert "8 × 7 = ?" in room.page("projector").text
    assert ana.check_in().table.game == "rounds"


@pytest.mark.parametrize(
    ("choices", "controls"),
    [
        ({}, []),
        ({}, ["deal", "end"]),
        ({"game": "tens"}, ["deal"]),
        ({"layout": "projector"}, []),
        ({"placement": ""}, ["deal"]),
    ],
)
def test_a_lesson_that_can_have_no_closing_round_says_so(room, ana, api, choices, controls):
    room.open(**choices)
    Player(ana).check_in()
    for control in controls:
        room.do(control)
    assert "do-closing" not in room.page("wall").text
    refusal = api.post(f"/api/v1/lessons/{room.lesson.id}/closing-round/")
    assert (refusal.status_code, "times tables" in refusal.text) == (409, True)


def test_the_api_starts_the_closing_round(room, ana, api):
    room.start([ana])
    lesson = api.post(f"/api/v1/lessons/{room.lesson.id}/closing-round/").json()
    assert (lesson["last_game"], len(lesson["closing_facts"])) == (True, 3)


def test_a_placement_lesson_leads_to_proposed_groups(room, school_class, clock):
    pupils = room.enrol(7)  # the last is absent
    knows_up_to = [0, 0, 5, 5, 12, 12]
    players = room.start([pupils[:2], *pupils[2:5]], placement="")
    late = Player(pupils[5]).check_in()
    clock.advance(2)
    assert "Placement round" in room.page("projector").text
    for player in (*players, late.check_in()):
        limit = knows_up_to[pupils.index(player.pupil)]
        answer_all(player, lambda times, table, limit=limit: table > limit)
    clock.advance(15)
    assert [player.check_in().table_id for player in players] == [None] * 4
    assert "End, and on to the groups" in room.page("wall").text

    room.do("end")
    assert "Propose groups" not in room.page("wall").text  # not from half of the answers
    run_jobs()
    assert "Propose groups" in room.page("wall").text
    room.teacher.post(reverse("teacher:make_groups", args=[school_class.id]), {"count": 3})
    division = division_of(school_class)
    pairs = [set(pupils[first : first + 2]) for first in (0, 2, 4)]
    assert [set(members) for members in division.groups.values()] == pairs
    assert division.ungrouped == pupils[6:]


def test_a_lesson_of_practice_deals_each_tablet_round_after_round(room, clock):
    players = room.start(room.enrol(5), game="rounds", times_table=6, teams="twos")
    assert {player.table.seats for player in players} == {1}
    first = players[0].table_id
    assert {each.table for each in answer_all(players[0])} == {6}
    for expected in (False, True):
        clock.advance(12)
        assert bool(players[0].check_in().table_id) is expected
    assert players[0].table_id != first
    room.do("last_game")
    answer_all(players[0])
    for _look in range(2):
        clock.advance(12)
        assert players[0].check_in().table_id is None
