"""Robots that match the child, and where a child who has finished goes."""

from random import Random

import pytest
from django.urls import reverse

from games.assignments.actions import assign, usual_terms
from games.catalogue.multiples.options import BIG_TOTALS
from games.facts.knowledge import NOT_MET
from games.facts.learner import Learner
from games.path.awards import Shelf
from games.path.earning import hand_out_awards
from games.play import robots, tables
from games.play.loaded_table import LoadedTable
from games.play.models import Event, Table
from games.rules.bots import BotLevel
from games.spec.registry import GAMES
from games.spec.robots import up_and_down
from tests.helpers import play_out
from tests.lessons.conftest import Room
from tests.path.conftest import knows

TWOS, SEVENS = (reverse("pupil:practise", args=["multiples", table]) for table in (2, 7))


@pytest.fixture
def end(monkeypatch):
    """Ends a game as won or lost, without the time that playing it takes."""
    won_at = set()
    monkeypatch.setattr(robots, "has_won", lambda place: place.table_id in won_at)

    def end(table, *, won):
        seat, now = table.places.first().seat, table.started_at
        Event.objects.create(table=table, seq=999, seat=seat, by="solo", move={}, at=now)
        Table.objects.filter(id=table.id).update(status="finished")
        won_at.update([table.id] * won)
        return table

    return end


def learning_sevens(pupil):
    pupil.school.table_order = [7]
    pupil.school.save()
    knows(pupil, 7, "needs_help", known=6)


def open_rungs(child, url=SEVENS):
    return [step.rung.name for step in child.client.get(url).context["steps"] if step.is_open]


@pytest.mark.parametrize("where", ["play", "homework"])
def test_robots_get_stronger_as_a_child_wins_and_weaker_as_she_loses(
    child, ana, school_class, end, where
):
    learning_sevens(ana)
    if where == "homework":
        assign(school_class, "multiples", usual_terms("multiples", {"multiple": 7}))
    met = [end(child.start(), won=won) for won in (True, True, False, False, False)]
    assert [table.bot_level for table in met] == ["easy", "easy", "steady", "steady", "easy"]
    assert {(table.seats, table.options["wrap"], table.options["stars"]) for table in met} == {
        (4, True, True)
    }
    assert met[0].assignment_id if where == "homework" else not met[0].assignment_id


def test_games_played_in_another_way_or_on_another_table_do_not_change_the_robots(ana, end):
    for topic, options in [(8, {}), (7, {"stars": False})] * 2:
        dealt = tables.practise(ana, "multiples", topic, BotLevel.STEADY, options=options)
        end(Table.objects.get(id=dealt.table_id), won=True)
    assert robots.matched(ana, "multiples", {"multiple": 7, "stars": True}) is BotLevel.EASY


def test_a_child_whose_classmates_do_not_come_gets_robots_that_match(child, assignment):
    child.sit("pupil:classmates", assignment).send({"type": "start"})
    assert (child.table.status, child.table.bot_level) == ("playing", "easy")


@pytest.mark.parametrize(("children", "level"), [(1, "easy"), (2, "steady")])
def test_in_a_lesson_robots_match_a_child_who_has_only_them(
    teacher, school_class, pupils, children, level
):
    players = Room(teacher, school_class).start(pupils[:children], preset="jumps")
    assert players[0].table.bot_level == level


@pytest.mark.parametrize(
    ("last", "has_won", "then"),
    [("easy", False, "easy"), ("easy", True, "steady"), ("sharp", False, "steady")],
)
def test_in_other_games_robots_go_up_after_a_win_and_down_after_a_loss(last, has_won, then):
    assert up_and_down(NOT_MET, 5, [(BotLevel(last), has_won)]) == then


def test_winning_opens_the_next_rung_and_losing_does_not(child):
    assert child.client.post(f"{SEVENS}?rung=full").url == SEVENS
    for _game in range(20):
        table = child.start(f"{SEVENS}?rung=duel")
        play_out([child])
        hand_out_awards(child.pupil)
        if child.snapshot()["seat"] in LoadedTable.read(table.id).game.winners:
            break
        assert open_rungs(child) == ["duel"]
    assert "The Wobbly ones: won!" in child.home().text
    assert child.start(f"{SEVENS}?rung=full").bot_level == "steady"


def test_big_totals_stay_shut_until_the_child_knows_the_table(child, ana):
    Shelf(ana).add(f"rung/multiples/7/{rung}" for rung in ("duel", "full"))
    knows(ana, 7, "developing", known=8)
    assert child.client.post(f"{SEVENS}?rung=big").url == SEVENS
    knows(ana, 7)
    assert child.start(f"{SEVENS}?rung=big").options["wrap"] is False


def test_play_gives_a_child_who_has_all_by_heart_each_challenge_in_turn(child, ana, end):
    for table in ana.school.table_order:
        knows(ana, table, recall="by_heart")
    assert "times table · Big totals" in child.home().text
    big, hidden, division, clever, again = (end(child.start(), won=True) for _game in range(5))
    assert (big.options["wrap"], hidden.options["show_total"]) == (False, False)
    assert (division.options["division"], clever.bot_level) == (True, "sharp")
    assert again.options == big.options
    assert f"rung/multiples/{big.topic}/division" in Shelf(ana)


def test_rungs_that_were_won_before_the_ladder_grew_stay_won(child, ana):
    won = ["duel", "full", "hidden", "clever"]
    Shelf(ana).add(f"rung/multiples/{table}/{rung}" for rung in won for table in (2, 7))
    for url in (SEVENS, TWOS):
        steps = child.client.get(url).context["steps"]
        assert [step.rung.name for step in steps if step.is_beaten and step.is_open] == won


def test_a_win_by_the_old_rules_is_not_taken_for_one_on_big_totals(child, ana, end):
    knows(ana, 7, recall="by_heart")
    end(child.start(f"{SEVENS}?rung=big"), won=True)
    Table.objects.update(rules_version=1)
    hand_out_awards(ana)
    assert "rung/multiples/7/big" not in Shelf(ana)


def test_the_2s_have_rounds_and_no_ladder(child, ana):
    knows(ana, 2, "developing", known=8)
    page = child.client.get(TWOS).text
    assert ("Beat the robots" in page, "Practise these" in page) == (False, True)
    assert child.client.post(f"{TWOS}?rung=duel").url == TWOS


def test_big_totals_can_be_dealt_where_the_tables_go_to_twelve():
    rules, rng = GAMES["multiples"].rules, Random(0)
    options = rules.read_options({"multiple": 7, **BIG_TOTALS.options}, 4)
    deals = (rules.shuffle(options, rng, [Learner(times_up_to=12)]) for _deal in range(50))
    assert all(rules.start(options, 4, deal).total % 7 for deal in deals)
