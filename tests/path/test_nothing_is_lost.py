"""A child's games and awards keep, whatever they open next and however late."""

import pytest
from django.urls import reverse

from games.path import parcels
from games.path.awards import Shelf
from games.play.loaded_table import LoadedTable
from games.play.models import Table
from tests.helpers import careful_move, pass_time, play_out, run_jobs, tick
from tests.path.conftest import days_pass

SEVENS, EIGHTS = (reverse("pupil:practise", args=["multiples", table]) for table in (7, 8))
ROUND = reverse("pupil:round")
STARTS = {
    "a rung": (f"{SEVENS}?rung=duel", {}),
    "another stop": (f"{EIGHTS}?rung=duel", {}),
    "practise these": (ROUND, {"table": 7}),
    "fix your three": (ROUND, {"purpose": "fix", "facts": "6x7"}),
}


def play(child, games, url=SEVENS):
    """While the worker is down."""
    for _game in range(games):
        child.start(f"{url}?rung=duel")
        play_out([child])


@pytest.mark.parametrize("first", STARTS)
def test_no_start_button_ends_a_game_under_way(child, first):
    begun = child.start(STARTS[first][0], **STARTS[first][1])
    for url, sent in STARTS.values():
        child.start(url, **sent)
    assert list(Table.objects.values_list("status", flat=True)) == ["playing"] * len(STARTS)
    assert child.start(STARTS[first][0], **STARTS[first][1]) == begun


def test_play_goes_back_to_a_game_that_was_begun_but_not_to_one_only_looked_at(child):
    begun = child.start(f"{SEVENS}?rung=duel")
    while not (move := careful_move(child.snapshot())):
        pass_time(12)
        tick()
    child.send(move)
    child.start(ROUND, table=3)
    play(child, 1, EIGHTS)
    assert ["Carry on" in child.client.get(url).text for url in (SEVENS, EIGHTS)] == [True, False]
    assert child.start() == begun
    child.finish()
    assert child.home().context["today"].choice.kind != "under_way"


def test_each_full_week_gives_its_present_however_late_the_worker_comes(child, ana):
    for games in (3, 2, 3):
        play(child, games)
        ana.awards.all().delete()  # as in lessons, where no game is started from the map
        days_pass(7)
    run_jobs()
    for _visit in range(2):
        today = child.home().context["today"]
        assert len(parcels.earned(today.shelf)) == 2
        assert today.has_present_waiting
    play(child, 3)
    run_jobs()
    shown = child.client.get(reverse("pupil:presents")).context
    assert len(parcels.earned(Shelf(ana))) == 3
    assert not shown["has_present_waiting"]


def test_a_present_that_a_wrong_clock_dated_ahead_holds_up_no_other(child, ana):
    play(child, 3)
    run_jobs()
    days_pass(-700)
    play(child, 3)
    run_jobs()
    assert len(parcels.earned(Shelf(ana))) == 2


def test_a_win_counts_however_many_games_came_before_the_next_page(child):
    for _game in range(30):
        table = child.start(f"{SEVENS}?rung=duel")
        play_out([child])
        if child.snapshot()["seat"] in LoadedTable.read(table.id).game.winners:
            break
    for _game in range(3):
        child.start(f"{EIGHTS}?rung=duel")
        play_out([child])
    days_pass(30)
    run_jobs()
    assert "rung/multiples/7/duel" in child.home().context["today"].shelf
