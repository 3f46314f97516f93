"""Lessons that seat a class by its teaching groups."""

import pytest
from django.urls import reverse

from games.groups.actions import create_group
from games.plans.models import Plan
from games.plans.weeks import monday_of
from tests.helpers import Player


@pytest.fixture
def children(room):
    return room.enrol(10)


@pytest.fixture
def groups(school_class, children):
    members = {"Snails": children[:3], "Hares": children[3:9]}
    return [create_group(school_class, name, pupils) for name, pupils in members.items()]


def plan_week(school_class, groups, *cells):
    work = dict(zip([*(group.id for group in groups), "ungrouped"], cells, strict=True))
    week = {"starts_on": monday_of(school_class.school.today()), "answers": 20}
    week["grid"] = [{"holiday": False, "work": work}]
    Plan.objects.update_or_create(school_class=school_class, defaults=week)


def topics(players):
    return [player.table.topic for player in players]


def test_each_group_sits_together_on_its_table_of_the_week(room, school_class, children, groups):
    plan_week(school_class, groups, "multiples/5", "multiples/8", "multiples/3")
    form = room.teacher.get(reverse("teacher:new_lesson", args=[school_class.id])).text
    assert ("The 5, 3 and 8 times tables" in form, "Snails" in form) == (True, False)
    players = room.start(children[1:], groups="")
    assert topics(players) == [5, 5, *[8] * 6, 3]
    assert len({player.table_id for player in players}) == 4
    assert players[0].table.options["stars"]
    assert Player(children[0]).check_in().table_id == players[0].table_id

    room.do("end")
    plan_week(school_class, groups, "multiples/4", "tens/4", "nothing")
    players = room.start([children[0], children[3], children[9]], again="")
    assert topics(players) == [4, 2, 2]  # the next table of a child who has played none


def test_a_latecomer_whose_group_has_no_table_gets_one(room, school_class, children, groups):
    plan_week(school_class, groups, "multiples/5", "multiples/8", "next")
    room.start(children[:1], groups="")
    assert Player(children[3]).check_in().table.topic == 8


def test_ticked_tables_are_shared_out_and_a_shared_tablet_plays_the_easier(room, children, groups):
    tablets = [children[0], [children[3], children[1]], children[4]]
    assert topics(room.start(tablets, seating="group", multiple=[7, 5])) == [5, 5, 7]


def test_the_api_takes_the_topics_from_the_plan(api, school_class, children, groups):
    plan_week(school_class, groups, "multiples/5", "multiples/8", "multiples/8")

    def open_lesson(**more):
        sent = {"school_class": school_class.id, "game": "multiples", **more}
        return api.post("/api/v1/lessons/", sent, content_type="application/json")

    assert open_lesson().status_code == 400
    assert open_lesson(seating="group", layout="one_pile").status_code == 400
    lesson = open_lesson(seating="group").json()
    assert lesson["topics"] == [5, 8]
    players = [Player(pupil).check_in() for pupil in children[2:4]]
    api.post(f"/api/v1/lessons/{lesson['id']}/deal/")
    assert topics(player.check_in() for player in players) == [5, 8]


@pytest.mark.parametrize("teams", ["none", "twos"])
def test_a_group_on_the_2s_gets_a_fact_round_on_each_tablet(
    room, school_class, children, groups, teams
):
    plan_week(school_class, groups, "multiples/8", "multiples/2", "multiples/2")
    tablets = [children[0], children[3], [children[4], children[5]]]
    players = room.start(tablets, seating="group", multiple=[], teams=teams)
    players.append(Player(children[6]).check_in())
    played = [(player.table.game, player.table.topic, player.table.seats) for player in players]
    assert played == [("multiples", 8, 4), ("rounds", 2, 1), ("rounds", 2, 2), ("rounds", 2, 1)]
    assert len({player.table.desk for player in players}) == 4
    assert room.page("wall").status_code == 200


def test_the_2s_are_played_with_cards_if_she_ticks_them(room, children, groups):
    (player,) = room.start(children[:1], seating="group", multiple=[2])
    assert player.table.game == "multiples"
