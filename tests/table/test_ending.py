"""What the end of a game tells a child of themselves."""

import html
import re

import pytest
from django.urls import reverse

from games.assignments.actions import Terms, assign
from games.catalogue.rounds.questions import Question
from games.facts.knowledge import FactState, Knowledge, Mastery, Recall, Trouble
from games.lessons import actions
from games.play.models import Event, Table
from tests.helpers import Player, careful_move, move_message, play_out, run_jobs
from tests.rounds.playing import answer_all, start
from tests.teacher.knowing import store_record, words_of

KNOWN = Mastery(FactState.KNOWN, 0.99, met=3, right=3)
BY_HEART = Mastery(FactState.KNOWN, 0.99, Recall.BY_HEART, met=3, right=3)
MISSING = Mastery(FactState.MISSING, 0.01, met=3)


def knows(pupil, known=(), missing=(), by_heart=(), trouble=None):
    """Of the 7s, whatever the games so far have shown."""
    run_jobs()
    facts = dict.fromkeys(known, KNOWN) | dict.fromkeys(missing, MISSING)
    sevens = Knowledge(facts | dict.fromkeys(by_heart, BY_HEART), trouble=trouble, is_begun=True)
    pupil.records.all().delete()
    store_record(pupil, tables={7: sevens})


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


@pytest.fixture
def player(school_class, ana):
    knows(ana)
    work = assign(school_class, "multiples", Terms(options={"multiple": 7, "stars": True}, games=1))
    return Player(ana).sit("pupil:bots", work)


def test_the_news_waits_for_the_figures_and_names_what_the_game_showed(player):
    url = news_url(player)
    assert player.client.post(url).status_code == 409

    play_out([player])
    assert player.client.post(url, {"patient": ""}).status_code == 202
    assert sums_in(player.client.post(url)) == []

    run_jobs()
    assert len(sums_in(player.client.post(url, {"patient": ""}))) == 3
    assert sums_in(player.client.post(news_url(player))) == []  # after a reload it is old news


def test_only_a_fact_that_has_just_become_known_or_by_heart_is_news(ana):
    knows(ana, known=[6, 7], missing=[8], by_heart=[9])
    player = start(ana, facts="6x7 7x7 8x7 9x7")
    url = news_url(player)
    answer_all(player)
    knows(ana, known=[7, 8], by_heart=[6, 9])
    news = player.client.post(url)
    assert re.findall(r"Now you know|Now by heart|\d × 7", news.text) == [
        *("Now you know", "8 × 7", "Now by heart", "6 × 7")
    ]
    assert sums_in(player.client.post(url + "x")) == []


def test_a_fact_is_named_once_though_it_was_asked_both_ways_round(ana):
    player = start(ana, purpose="fix", facts="7x8 8x7")
    url = news_url(player)
    answer_all(player)
    run_jobs()
    assert sums_in(player.client.post(url)) in (["7 × 8 = 56"], ["8 × 7 = 56"])


@pytest.mark.parametrize("how", ["missed", "helped"])
def test_a_round_leaves_a_fact_for_next_time_after_a_miss_or_help(ana, how):
    player = start(ana, facts="8x7")
    while (snapshot := player.snapshot())["status"] == "playing":
        asked = Question.read(snapshot["view"]["asking"])
        move = {"type": "answer", "answer": asked.answer}
        is_hard = asked.times == 8 and not asked.taught
        if is_hard and how == "helped":
            player.send({"type": "help", "with": "answer", "turn_number": snapshot["turn_number"]})
        elif is_hard:
            move["answer"] = None
        assert player.send(move_message(snapshot["turn_number"], move))["type"] == "ack"
    run_jobs()
    assert "For next time: 8 × 7<" in words_of(player.client.post(news_url(player)))


def test_a_child_who_taps_blindly_is_told_that_and_no_facts(player, ana):
    play_out([player])
    knows(ana, missing=[6], trouble=Trouble.TAPS_BLINDLY)
    news = words_of(player.client.post(news_url(player)))
    assert ("work it out before you tap" in news, "6 × 7" in news) == (True, False)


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
    assert typed
    assert sums_in(player.client.post(url)) == []


def test_fix_your_three_starts_a_round_on_the_weakest_facts(player, ana):
    play_out([player])
    knows(ana, known=[2], missing=[6, 8, 9])
    assert "Fix your three" in start_fixing(player)
    assert Table.objects.get(game="rounds").options["facts"] == [[6, 7], [8, 7], [9, 7]]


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
    run_jobs()
    for pupil in (ana, bo):
        knows(pupil, known=range(1, 9), missing=[9])
    news = tablet.client.post(url)
    assert [pupil for pupil, newly in news.context["filled"] if newly.known] == [ana, bo]
    assert "9 × 7" not in words_of(news)
