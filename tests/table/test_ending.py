"""What the end of a game tells a child of themselves."""

import html
import re

import pytest
from django.urls import reverse

from games.assignments.actions import Terms, assign
from games.facts.knowledge import Fact, FactState, Knowledge
from games.lessons import actions
from games.play import learners
from games.play.models import Event, Table
from tests.helpers import Player, careful_move, play_out, run_jobs

KNOWN, MISSING = Fact(FactState.KNOWN, 0.99, 3, 3), Fact(FactState.MISSING, 0.01, 3, 0)


def knows(pupil, known=(), missing=()):
    facts = dict.fromkeys(known, KNOWN) | dict.fromkeys(missing, MISSING)
    learners.store(pupil.id, "multiples", 7, Knowledge(facts))


def news_url(player):
    page = player.client.get(reverse("pupil:table", args=[player.table_id])).text
    return html.unescape(re.search(r'data-news="([^"]+)', page)[1])


def sums_in(response):
    return re.findall(r"\d+ × \d+ = \d+", response.text)


def start_fixing(player):
    news = player.client.post(news_url(player)).text
    form = re.search(r"<form[^>]*fix-them.*?</form>", news, re.DOTALL)[0]
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    player.client.post(reverse("pupil:round"), fields)
    return news


def overlooking(snapshot):
    """Plays cards with care, and picks none in a check."""
    message = careful_move(snapshot)
    if message and message["move"]["type"] == "check":
        message["move"]["picked"] = []
    return message


@pytest.fixture
def player(school_class, ana):
    work = assign(school_class, "multiples", Terms(options={"multiple": 7, "stars": True}, games=1))
    return Player(ana).sit("pupil:bots", work, level="easy")


def test_the_news_waits_for_the_figures_and_names_what_the_game_showed(player):
    url = news_url(player)
    assert player.client.post(url).status_code == 409

    play_out([player])
    assert player.client.post(url, {"patient": ""}).status_code == 202
    assert sums_in(player.client.post(url)) == []

    run_jobs()
    assert len(sums_in(player.client.post(url, {"patient": ""}))) == 3
    assert sums_in(player.client.post(news_url(player))) == []  # after a reload it is old news


def test_only_a_fact_that_was_not_known_before_is_news(player, ana):
    knows(ana, known=[6, 7], missing=[8])
    url = news_url(player)
    play_out([player])
    knows(ana, known=[6, 7, 8])
    assert sums_in(player.client.post(url)) == ["8 × 7 = 56"]
    assert sums_in(player.client.post(url + "x")) == []


def test_a_fact_that_was_last_missed_in_this_very_game_is_no_news(player, ana):
    def wrong_answers(snapshot):
        message = careful_move(snapshot)
        if message and message["move"]["type"] == "recall":
            message["move"]["answer"] += 1
        return message

    url = news_url(player)
    play_out([player], move_for=wrong_answers)
    typed = Event.objects.filter(table=player.table_id, move__type="recall", by="solo")
    knows(ana, known={each.move["product"] // 7 for each in typed})
    assert len(typed) == 9
    assert sums_in(player.client.post(url)) == []


def test_fix_your_three_starts_a_round_on_the_weakest_facts(player, ana):
    play_out([player])
    knows(ana, known=[2], missing=[6, 8, 9])
    assert "Fix your three" in start_fixing(player)
    assert Table.objects.get(game="rounds").options["facts"] == [[6, 7], [8, 7], [9, 7]]


def test_a_fact_is_fixed_on_the_position_in_which_it_was_missed(player, ana):
    play_out([player], move_for=overlooking)
    events = Event.objects.filter(table=player.table_id, verdict="wrong", move__type="check")
    total = [each.move["total"] for each in events if not each.move.get("practice")][-1]
    missed = total // 7 + 1
    knows(ana, missing=[missed])
    start_fixing(player)
    questions = Table.objects.get(game="rounds").shuffled["questions"][0]
    assert (questions[-1]["times"], questions[-1]["total"]) == (missed, total)


def test_nothing_is_left_to_fix_once_today_has_been_enough(player, ana, monkeypatch):
    monkeypatch.setattr("games.path.goal.GAMES_A_DAY", 1)
    play_out([player])
    knows(ana, missing=[6, 8, 9])
    news = player.client.post(news_url(player)).text
    assert "Enough for today" in news
    assert "fix-them" not in news


def test_a_shared_tablet_shows_each_childs_good_news_and_nobodys_weak_facts(
    school_class, pupils, teacher
):
    ana, bo = pupils[:2]
    lesson = actions.open_lesson(school_class, game="multiples", options={}, topics=[7])
    tablet = Player(ana, bo).check_in()
    teacher.post(reverse("teacher:control", args=[lesson.id]), {"do": "deal"})
    url = news_url(tablet.check_in())
    play_out([tablet])
    knows(ana, known=[6], missing=[9])
    knows(bo, known=[8], missing=[9])
    news = tablet.client.post(url)
    assert sorted(sums_in(news)) == ["6 × 7 = 42", "8 × 7 = 56"]
    assert "9 × 7" not in news.text
