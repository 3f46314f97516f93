import re
from collections import Counter
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse

from games.assignments.actions import Terms, assign
from games.path.awards import Metal, Shelf
from games.path.stops import table_stops
from games.play.models import Table
from tests.helpers import browser_of, run_jobs
from tests.path.conftest import days_pass, knows

SEVENS = reverse("pupil:practise", args=["multiples", 7])


def offered(child):
    return child.home().context["today"].choice.kind


def end_every_game():
    Table.objects.update(status="finished")


def test_play_takes_a_game_under_way_then_homework_then_due_facts_then_the_next_table(
    child, ana, school_class
):
    knows(ana, 2)
    knows(ana, 10, "developing", known=8, due_on=ana.school.today())
    work = assign(school_class, "tens", Terms(options={"hand_size": 5}, games=1))
    under_way = child.start(f"{SEVENS}?rung=duel")
    assert (offered(child), child.start()) == ("under_way", under_way)
    end_every_game()
    assert (offered(child), child.start().assignment) == ("homework", work)
    end_every_game()
    work.delete()
    assert (offered(child), child.start().game) == ("due_facts", "rounds")
    end_every_game()
    table = child.start()
    assert (table.game, table.topic, table.seats, table.bot_level) == ("multiples", 10, 4, "easy")


def test_a_game_that_was_left_long_ago_does_not_come_before_homework(child, school_class):
    left = child.start(f"{SEVENS}?rung=duel")
    Table.objects.update(changed_at=left.changed_at - timedelta(days=8))
    work = assign(school_class, "tens", Terms(options={"hand_size": 5}, games=1))
    assert child.start().assignment == work


def test_a_round_on_other_facts_does_not_put_off_those_that_are_due(child, ana):
    knows(ana, 2, "developing", known=8, due_on=ana.school.today())
    child.start(reverse("pupil:round"), purpose="fix", facts="6x7")
    end_every_game()
    assert offered(child) == "due_facts"


def test_a_fact_that_is_due_tomorrow_waits(child, ana):
    knows(ana, 2, "developing", known=8, due_on=ana.school.today() + timedelta(days=1))
    assert offered(child) == "round"


def test_a_worked_out_fact_comes_back_once_a_day_and_holds_no_table_back(child, ana):
    knows(ana, 2, recall="worked_out", due_on=ana.school.today())
    page = child.home().text
    assert ("Your facts for today" in page, "tricky" in page) == (True, False)
    child.start()
    end_every_game()
    assert "New: the 10 times table" in child.home().text


def test_the_2s_are_learnt_in_rounds_with_one_game_of_tens_a_day_beside_them(child, ana):
    knows(ana, 2, "developing", known=8)
    played = []
    for _game in range(4):
        (here,) = [spot.stop.sign for spot in child.home().context["map"] if spot.is_next]
        played.append((here, child.start().game))
        end_every_game()
    assert played == [("×2", "rounds"), ("=10", "tens"), ("×2", "rounds"), ("×2", "rounds")]


def test_a_child_who_knows_some_table_is_not_sent_to_tens(child, ana):
    knows(ana, 10)
    knows(ana, 2, "developing", known=8)
    for _round in range(2):
        assert (child.start().game, child.table.topic) == ("rounds", 2)
        end_every_game()


def test_a_new_stop_on_the_map_opens_with_its_introduction(child):
    def open_ways():
        buttons = re.findall(r"<button[^>]*formaction[^>]*>", child.client.get(SEVENS).text)
        return [re.search('formaction="(.*?)"', b)[1] for b in buttons if "disabled" not in b]

    (way,) = open_ways()
    assert child.start(unescape(way)).options["purpose"] == "introduction"
    end_every_game()
    assert open_ways() == ["?rung=duel", "/play/round/?table=7"]


def test_a_new_table_is_introduced_once_even_before_the_worker_has_counted_it(child, ana):
    knows(ana, 2)
    assert "New: the 10 times table" in child.home().text
    first = child.start()
    assert (first.topic, first.options["purpose"]) == (10, "introduction")
    assert child.start() == first
    end_every_game()
    assert (child.start().game, child.table.topic) == ("multiples", 10)


def test_play_goes_from_gold_to_gold_once_every_table_is_secure(child, ana, teacher):
    ana.school.table_order = [4, 3]
    ana.school.save()
    stops = table_stops(ana.school.table_order)
    for _day in range(2):
        days_pass(1)
        for table in (10, 4, 3, 4, 3, 4, 3):
            child.start(reverse("pupil:round"), table=table)
            child.answer(counts=True)
    assert [Shelf(ana).best_medal(stop) for stop in stops] == [Metal.SILVER] * 2
    page = teacher.get(reverse("teacher:pupil", args=[ana.id]))
    assert "Next is the 4 times table by heart" in page.text
    days_pass(1)
    run_jobs()
    assert "The 4 times table by heart" in child.home().text
    for _round in range(20):
        assert child.start().game == "rounds"
        child.answer()
        if "diploma" in Shelf(ana):
            break
    assert "My diploma" in child.home().text


def test_the_hidden_total_is_hidden_also_when_played_again(child, ana):
    Shelf(ana).add(["rung/multiples/7/big"])
    table = child.start(f"{SEVENS}?rung=hidden")
    again = child.client.get(reverse("pupil:table", args=[table.id])).context["again"]
    end_every_game()
    assert child.start(again).options["show_total"] is False


def test_three_games_are_enough_unless_homework_is_due(child, ana, school_class):
    for _game in range(3):
        assert "Enough for today" not in child.home().text
        child.start(f"{SEVENS}?rung=duel")
        child.finish()
    assert "Enough for today" in child.home().text
    assign(
        school_class, "tens", Terms(options={"hand_size": 5}, games=1, due_on=ana.school.today())
    )
    assert "Enough for today" not in child.home().text


def test_a_fact_fills_in_once_when_it_is_known_and_again_when_it_is_by_heart(child, ana):
    def filled(url):
        return Counter(re.findall(r'<(?:td|li) class="(known[^"]*)"', child.client.get(url).text))

    facts = reverse("pupil:facts")
    knows(ana, 7, "developing", known=8, recall="worked_out")
    page = child.client.get(facts).text
    assert ("You know 8 facts!<" in page, ">56<" in page, ">63<" in page) == (True, True, False)
    # Six of them stand in another table's row too, and are counted once.
    assert (filled(SEVENS), filled(facts)) == ({"known": 8}, {"known": 14})
    assert child.home().text.count('<i class="known">') == 14

    knows(ana, 7, "developing", known=8, recall="by_heart")
    assert "You know 8 facts! 8 by heart!" in child.client.get(facts).text
    assert (filled(SEVENS), filled(facts)) == ({"known by-heart": 8}, {"known by-heart": 14})
    assert child.home().text.count("#hearts") == 14


def test_the_school_s_tables_shape_the_map(teacher, colleague, child):
    url = reverse("teacher:times_tables")
    chosen = {"curriculum": "england", "table_order": "10; 5 2"}
    browser_of(colleague).post(url, chosen)
    assert len(child.home().context["map"]) == 12
    teacher.post(url, chosen)
    signs = [spot.stop.sign for spot in child.home().context["map"]]
    assert signs == ["=10", "×10", "×5", "×2"]
    assert len(child.client.get(SEVENS).context["squares"]) == 12


@pytest.mark.parametrize(
    ("typed", "message"),
    [("2, 13", "“13” is not a table"), ("2, 5, 2", "2 is there twice")],
)
def test_a_wrong_order_is_refused_with_its_reason(teacher, typed, message):
    sent = {"curriculum": "england", "table_order": typed}
    page = teacher.post(reverse("teacher:times_tables"), sent).text
    assert (message in page, f'value="{typed}"' in page) == (True, True)
