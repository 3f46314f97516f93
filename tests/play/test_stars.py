"""Stars at real tables: who is asked, who waits, and what is kept."""

from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from games.assignments.actions import Terms, assign
from games.catalogue.multiples.options import BIG_TOTALS
from games.catalogue.multiples.rules import Multiples
from games.catalogue.multiples.simulated import Habit, MultiplesPupil
from games.facts.knowledge import FactState, Knowledge, Mastery
from games.lessons import actions
from games.lessons.choices import playable_choices
from games.personal_data.erasure import erase
from games.personal_data.export import data_of
from games.play import tables, ticker
from games.play.export import record_of
from games.play.models import Event, Pin, Table
from games.progress.reviews import replay_for_teacher
from games.progress.scope import EVERYTHING
from games.reports import exports
from games.rules.records import outcome
from games.spec.registry import replay
from tests.helpers import Player, move_message, seat_together, statements
from tests.lessons.conftest import api, clock, room  # noqa: F401
from tests.teacher.knowing import store_record

FLAWLESS = MultiplesPupil(habit=Habit.PLANS)
pytestmark = pytest.mark.usefixtures("clock", "opens_on_51")


@pytest.fixture
def opens_on_51(monkeypatch):
    """So that the first card jumps 56, and each of a pair's next cards jumps too."""
    shuffle = Multiples.shuffle
    monkeypatch.setattr(
        Multiples, "shuffle", lambda *given: shuffle(*given) | {"opening_total": 51}
    )


@pytest.fixture
def wait(request):
    """Lets time pass while these children's tablets stay on."""

    def wait(seconds, *present):
        for _ in range(0, seconds, 5):
            for player in present:
                player.snapshot()
            request.getfixturevalue("clock").advance(5)

    return wait


@pytest.fixture
def work(school_class):
    return assign(school_class, "multiples", Terms(options={"multiple": 7, "stars": True}, games=1))


@pytest.fixture
def pair(school_class, pupils):
    terms = Terms(options={"multiple": 7, "stars": True}, games=1, seats=2)
    return seat_together(assign(school_class, "multiples", terms), list(map(Player, pupils[:2])))


@pytest.fixture
def lesson_of(request, school_class):
    def lesson_of(tablets, **choices):
        chosen = {"game": "multiples", "options": {"stars": True}, "topics": [7], **choices}
        actions.open_lesson(school_class, **chosen)
        players = [Player(*tablet).check_in() for tablet in tablets]
        request.getfixturevalue("room").do("deal")
        return [player.check_in() for player in players]

    return lesson_of


def answer(player, own=None, **more):
    own = own or player.snapshot()
    move, _ = FLAWLESS.act(own["view"], own["question"], Random(0))
    return player.send(move_message(own["question"]["turn_number"], move.dump(), **more))


def ask_for_help(player, own=None):
    question = (own or player.snapshot())["question"]
    sent = {"type": "help", "with": question["type"], "turn_number": question["turn_number"]}
    return player.send(sent)


def answer_all(player):
    while player.snapshot()["question"]:
        assert answer(player)["type"] == "ack"


def play_card(player):
    move, _ = FLAWLESS.act(player.snapshot()["view"], None, Random(0))
    reply = player.play(move.card)
    assert reply["type"] == "ack"
    return reply["snapshot"]


def jumps_of(player):
    return player.snapshot()["view"]["questions_waiting"]


def until_turn(player, wait):
    while (seen := player.snapshot())["turn"] not in (seen["seat"], None):
        wait(5, player)


def lacks_eight_sevens(pupil):
    facts = {k: Mastery(FactState.KNOWN, 0.99, met=3, right=3) for k in range(1, 11)}
    facts[8] = Mastery(FactState.MISSING, 0.01, met=3)
    store_record(pupil, tables={7: Knowledge(facts)})


def test_a_whole_game_against_robots_replays_with_everyones_stars(work, ana, wait):
    player = Player(ana).sit("pupil:bots", work)
    while player.table.status == "playing":
        until_turn(player, wait)
        if player.table.status == "playing":
            play_card(player)
            answer_all(player)
    seen, record = player.snapshot(), record_of(player.table)
    assert (record["rules_version"], record["opening_total"]) == (2, 51)
    assert record["options"]["times_up_to"] == 10
    assert seen["view"]["stars"][seen["seat"]] == Event.objects.filter(by="solo").count() - 10 > 0
    assert outcome(replay(record))["stars"] == seen["view"]["stars"]
    assert replay(record).end.dump() == player.table.state
    assert any(each["type"] == "recall" and each["by"] == "bot" for each in record["events"])
    assert not Pin.objects.exists()


def test_questions_are_chosen_from_what_was_pinned_and_a_move_looks_nothing_up(request, pupils):
    for pupil in pupils[:2]:
        lacks_eight_sevens(pupil)
    player, _ = request.getfixturevalue("pair")
    assert player.snapshot()["learning"]["bridges"]["8"] == 7
    with statements() as sent:
        assert play_card(player)["question"]["form"] == "hops"
        answer(player)
    assert Event.objects.last().move["practice"]
    assert not any("storedrecord" in statement for statement in sent)


def test_the_pile_wraps_where_the_schools_tables_end(request, owner):
    owner.school.times_up_to = 12
    owner.school.save()
    player, _ = request.getfixturevalue("pair")
    assert player.snapshot()["view"]["wraps_after"] == 84
    assert replay(record_of(player.table)).end.wraps_after == 84


def test_only_the_server_says_that_a_star_is_free(school_class, pupils):
    terms = Terms(options={"multiple": 7, **BIG_TOTALS.options}, games=1, seats=2)
    pair = seat_together(assign(school_class, "multiples", terms), list(map(Player, pupils[:2])))
    claimed = {"type": "play", "card": 10, "unasked": True, "free_star": True}
    assert pair[0].send(move_message(0, claimed))["snapshot"]["stars"] == [0, 0]
    pair[1].play(10)
    assert pair[0].play(9)["snapshot"]["stars"] == [1, 0]  # over 77, which nobody is taught
    assert jumps_of(pair[0]) == 1
    assert "free_star" not in pair[1].snapshot()["view"]["last"]


def test_a_game_of_version_1_is_finished_without_its_questions(pair):
    check = {"given": {"type": "check", "member": 0, "total": 34}, "turn_number": 2}
    sheet = [0, 0, 0, [[None, 3, False]], [34, True, [], []]]
    state = {**pair[0].table.state, "total": 0, "wrap": False, "answered": [[], []]}
    old = {"state": state | {"sheets": [sheet, sheet]}, "questions": {"0": check}}
    Table.objects.update(rules_version=1, shuffled={}, **old)
    upgrade = import_module("games.migrations.0032_withdraw_made_up_questions")
    upgrade.withdraw(apps, SimpleNamespace(connection=connection))
    for _ in range(10):
        for player in pair:
            assert player.snapshot()["question"] is None
            play_card(player)
    assert pair[0].table.status == "finished"
    assert outcome(replay(record_of(pair[0].table)))["finished"]


def test_what_is_pinned_goes_with_the_child_and_with_a_stopped_game(pair, owner):
    erase(pair[0].pupil, owner)
    assert [pin.pupil for pin in Pin.objects.all()] == [pair[1].pupil]
    tables.stop(pair[1].table_id)
    assert not Pin.objects.exists()


def test_a_latecomer_is_pinned_and_only_their_own_tablet_hears_of_it(lesson_of, pupils):
    (first,) = lesson_of([pupils[:1]])
    lacks_eight_sevens(pupils[1])
    late = Player(pupils[1]).check_in()
    assert late.table_id == first.table_id
    assert late.snapshot()["learning"]["states"]["8"] == "missing"
    assert "missing" not in str(first.snapshot())


def test_robots_wait_for_an_answer_but_not_for_ever(work, ana, wait):
    player = Player(ana).sit("pupil:bots", work)
    until_turn(player, wait)
    asked = play_card(player)
    wait(40, player)
    assert player.table.turn_number == asked["turn_number"]
    wait(25, player)
    assert (player.snapshot()["turn"], player.snapshot()["question"]) == (
        asked["seat"],
        asked["question"],
    )


def test_robots_do_not_keep_a_classmate_waiting(work, pupils, wait):
    slow, quick = seat_together(work, list(map(Player, pupils[:2])))
    for _ in range(2):
        until_turn(slow, lambda seconds, _: wait(seconds, slow, quick))
        play_card(slow)
        wait(10, slow, quick)
        play_card(quick)
        answer_all(quick)
        wait(10, slow, quick)
        assert slow.snapshot()["turn"] == slow.snapshot()["seat"]


def test_a_question_steps_aside_for_a_card_and_its_time_then_does_not_count(pair):
    question = play_card(pair[0])["question"]
    play_card(pair[1])
    seen = play_card(pair[0])
    assert (seen["question"], seen["view"]["questions_waiting"]) == (question, 2)
    answer_all(pair[0])
    answers = Event.objects.filter(seat=0, move__type="recall")
    assert [event.interrupted for event in answers] == [True, False]


def test_an_answer_sent_twice_does_not_answer_the_next_question(pair):
    for player in (*pair, pair[0]):
        play_card(player)
    first = pair[0].snapshot()
    answer(pair[0])
    assert answer(pair[0], first)["reason"] == "stale"


def play_every_card(pair):
    for _ in range(10):
        for player in pair:
            play_card(player)
    return list(map(jumps_of, pair))


def test_no_question_is_lost_at_the_end_or_in_a_pause(pair, wait):
    jumps = play_every_card(pair)
    answer_all(pair[0])
    tables.set_paused(pair[0].table_id, True)
    wait(100, *pair)
    tables.set_paused(pair[0].table_id, False)
    wait(10, *pair)
    assert (pair[0].snapshot()["status"], pair[0].snapshot()["winners"]) == ("playing", [])
    answer_all(pair[1])
    assert (pair[0].table.status, pair[0].snapshot()["view"]["stars"]) == ("finished", jumps)


@pytest.mark.parametrize("cause", ["gone", "stalled", "teacher"])
def test_a_child_who_never_answers_cannot_keep_the_game_from_ending(pair, wait, cause):
    jumps, _ = play_every_card(pair)
    answer_all(pair[0])
    wait(45, *pair)
    assert pair[0].table.status == "playing"
    if cause == "teacher":
        ticker.stand_in(pair[0].table_id, pair[0].table.turn_number)
    else:
        wait(65, *pair[: 1 if cause == "gone" else 2])
    assert (pair[0].table.status, pair[0].snapshot()["view"]["stars"]) == ("finished", [jumps, 0])


def test_a_stand_in_earns_no_star_leaves_the_childs_question_and_tells_nothing_of_their_hand(pair):
    question = play_card(pair[0])["question"]
    for turn in range(1, 16):
        ticker.stand_in(pair[0].table_id, turn)
    assert pair[0].snapshot()["question"] == question
    assert not Event.objects.filter(move__has_key="keeps").exists()
    answer_all(pair[0])
    assert pair[0].snapshot()["view"]["stars"] == [1, 0]


def test_a_teams_question_is_one_members_and_passes_on_when_they_go(lesson_of, pupils, wait):
    team = lesson_of([pupils[:1], pupils[1:2]], teams="twos")
    until_turn(team[0], lambda seconds, _: wait(seconds, *team))
    play_card(team[0])
    asked, other = sorted(team, key=lambda player: not player.snapshot()["question"])
    assert answer(other, asked.snapshot())["type"] == "refused"
    wait(55, other)
    answer_all(other)
    steps = [step for step in replay(record_of(other.table)).steps if step.pupil]
    assert [(step.move.type, step.pupil) for step in steps] == [("recall", other.pupil.id)]


def test_on_a_shared_tablet_each_answer_goes_to_the_seat_that_was_asked(lesson_of, pupils):
    (tablet,) = lesson_of([pupils[:2]], bots=False)
    for card in (6, 7):
        tablet.play(card)
    answer(tablet, tablet.snapshot()["also"][0])
    assert tablet.snapshot()["view"]["stars"] == [0, 1]


def test_the_spreadsheet_the_replay_page_and_the_api_carry_stars(pair, school_class, api):  # noqa: F811
    play_card(pair[0])
    question = pair[0].snapshot()["question"]
    times = question["product"] // 7
    helped = {"type": "recall", "answer": times, "practice": True}
    ask_for_help(pair[0])
    answer(pair[0])

    header, *rows = exports.move_rows(school_class, EVERYTHING, print)
    last = dict(zip(header, rows[-1], strict=True))
    assert [last[column] for column in ("type", "total", "cards", "practice", "stars")] == [
        *("recall", 7 * times, f"[{times}]", 1, 1)
    ]
    reviewed = replay_for_teacher(replay(record_of(pair[0].table)), pair[0].pupil.id)[-1]
    assert reviewed.shown.heading == f"{7 * times} = {times} × 7"
    game = api.get(f"/api/v1/games/{pair[0].table_id}/").json()
    assert (game["options"]["stars"], game["stars"]) == (True, [1, 0])
    assert game["events"][-1].items() >= {**helped, "verdict": "right"}.items()


def test_a_childs_export_has_their_own_answers_and_pins_and_nobody_elses(pair, owner):
    for player in pair:
        play_card(player)
        answer_all(player)
    own = pair[0].pupil
    (pinned,) = data_of(own, owner)["known_in_games_under_way"]
    assert pinned == {"table": pair[0].table_id, "known": own.pins.get().notes}

    Event.objects.filter(seat=1, move__type="play").update(
        move={**Event.objects.get(seat=1, move__type="play").move, "practice": True}
    )
    (game,) = data_of(own, owner)["games"]
    theirs = [event for event in game["events"] if event["seat"] == 1]
    assert [sorted(event) for event in theirs] == [["by", "card", "seat", "type"]]
    assert replay(game).end.stars == (1, 0)


def test_the_wall_offers_to_finish_a_game_that_waits_only_for_stars(
    lesson_of, pupils, wait, teacher
):
    seated = lesson_of([[pupil] for pupil in pupils[:2]], bots=False)
    play_every_card(sorted(seated, key=lambda player: player.snapshot()["seat"]))
    table = seated[0].table
    wall = reverse("teacher:wall", args=[table.lesson_id])
    answer_all(seated[0])
    assert "Finish without these stars" not in teacher.get(wall).text

    wait(45, *seated)
    assert teacher.get(wall).text.count("Finish without these stars") == 1
    teacher.post(reverse("teacher:stand_in", args=[table.lesson_id, table.id, table.turn_number]))
    assert seated[0].table.status == "finished"


@pytest.mark.parametrize(("layout", "stars"), [("projector", True), ("tables", False)])
def test_a_lesson_has_no_stars_on_the_projector_or_unless_chosen(layout, stars):
    chosen = {"game": "multiples", "topics": [7], "layout": layout, "options": {"stars": stars}}
    assert playable_choices(chosen)["options"]["stars"] is False
