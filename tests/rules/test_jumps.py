from datetime import date
from random import Random

import pytest

from games.catalogue.multiples import bots
from games.catalogue.multiples.cards import CARDS
from games.catalogue.multiples.events import Form, Play, Recall
from games.catalogue.multiples.matching import robots_for
from games.catalogue.multiples.metrics import METRICS
from games.catalogue.multiples.moves import moment
from games.catalogue.multiples.options import BIG_TOTALS, CLASSIC, JUMPS, MultiplesOptions
from games.catalogue.multiples.rules import Multiples
from games.catalogue.multiples.simulated import MultiplesPupil
from games.facts import knowledge
from games.facts.fact import Fact
from games.facts.knowledge import FactRecord, FactState, Knowledge, Level, Mastery, Trouble
from games.facts.learner import Learner
from games.rules.bots import BotLevel
from games.rules.errors import IllegalMove, RuleError, Unreadable
from games.rules.game import replace
from games.rules.records import outcome
from games.spec.registry import replay

TODAY = date(2026, 3, 2)
NEWCOMER = Learner(TODAY)
KNOWN = Mastery(FactState.KNOWN, 0.98)
BY_HEART = replace(KNOWN, recall=knowledge.Recall.BY_HEART)
MISSING = Mastery(FactState.MISSING, 0.02, met=2, due_on=TODAY)
EASY, STEADY, SHARP = BotLevel


def child(multiple=7, usual=KNOWN, others=None):
    facts = dict.fromkeys(CARDS, usual) | (others or {})
    return Learner(TODAY, record=FactRecord({multiple: Knowledge(facts, level=Level.SECURE)}))


def start(multiple=7, preset=JUMPS, learner=NEWCOMER, seed=0, **options):
    chosen = Multiples.read_options({"multiple": multiple, **preset.options, **options}, 2)
    return Multiples.start(chosen, 2, Multiples.shuffle(chosen, Random(seed), [learner]))


def jump(total, card, game=None):
    return replace(game or start(), total=total, turn=0, hands=(tuple(CARDS),) * 2).apply(
        0, Play(card)
    )


def asked(game, learner=NEWCOMER, key="product"):
    return {game.question(0, {0: learner}, Random(seed))[key] for seed in range(20)}


def play(multiple, preset, learner, members=1, seed=0):
    """Seat 0 makes no mistakes. Returns the end, and its questions."""
    game, rng, questions = start(multiple, preset, learner, seed), Random(seed), []
    options = MultiplesOptions.read({"multiple": multiple, **preset.options})
    learning = [Multiples.learning(options, learner)] * members
    while not game.finished:
        seat = game.owed[0] if game.owed else game.turn
        question = game.question(seat, dict.fromkeys(range(members), learner), rng)
        move, _ = MultiplesPupil().act(game.view(seat), question, rng)
        if question and seat == 0:
            last = game.view(0)["last"]
            assert (last["seat"], last["from"]) == (0, question["total"])
            assert question["product"] in last["jumped"]
            questions.append(question)
        game = game.apply(seat, game.marked(seat, move, learning, by_bot=False))
    return game, questions


def record(*events, **changes):
    return {
        "format": 1,
        "id": "j",
        "game": "multiples",
        "rules_version": 2,
        "started": "2026-09-14T09:05:00+02:00",
        "options": {"multiple": 7, "times_up_to": 10},
        "opening_total": 51,
        "seats": [["ana"], []],
        "events": [{"seat": 0, "by": "solo", **event} for event in events],
        **changes,
    }


def card(value, seat=0):
    return {"type": "play", "card": value, "seat": seat}


def recall(product, answer, **more):
    return {"type": "recall", "product": product, "answer": answer, **more}


@pytest.mark.parametrize("up_to", [10, 12])
@pytest.mark.parametrize("multiple", [2, 3, 7, 12, 20])
def test_jumps_open_on_no_multiple_and_stay_inside_the_schools_table(multiple, up_to):
    learner = Learner(TODAY, up_to)
    games = [start(multiple, learner=learner, seed=seed) for seed in range(30)]
    assert all(game.total % multiple and game.total < game.wraps_after for game in games)
    assert {game.wraps_after for game in games} == {up_to * multiple}
    end, questions = play(multiple, JUMPS, learner)
    assert end.stars[0] == len(questions) > 0
    assert max(question["product"] for question in questions) <= up_to * multiple


@pytest.mark.parametrize(("total", "played"), [(51, 4), (51, 5), (47, 9)])
def test_staying_under_a_multiple_or_landing_on_one_brings_no_question(total, played):
    game = jump(total, played)
    assert (game.owed, game.view(0)["last"]["jumped"]) == ((), [])


@pytest.mark.parametrize(
    ("answer", "stars"),
    [
        (Recall(0, 56, 8), 1),
        (Recall(0, 56, 8).with_help(), 1),
        (Recall(0, 56, 56, Form.PRODUCT), 1),
        (Recall(0, 56, 8, Form.PRODUCT), 0),
        (Recall(0, 56, 56), 0),
        (Recall(0, 56, None), 0),
    ],
)
def test_a_jump_wins_one_star_for_a_right_answer_and_is_answered_once(answer, stars):
    game = jump(51, 8).apply(0, answer)
    assert (game.stars, game.owed) == ((stars, 0), ())
    with pytest.raises(IllegalMove):
        game.apply(0, answer)


def test_of_several_multiples_the_one_that_the_child_needs_most_is_asked():
    game = jump(17, 9, start(3))
    for times in (6, 7, 8):
        assert asked(game, child(3, others={times: MISSING})) == {3 * times}
    missed = jump(17, 9, game.apply(0, Recall(0, 21, None)))
    assert asked(missed, child(3)) == {21}


def test_the_form_follows_the_child_and_a_short_jump_does_not_give_a_product_away():
    long, short, rested = jump(51, 8), jump(55, 2), replace(MISSING, due_on=date.max)
    assert asked(long, NEWCOMER, "form") == {"times"}
    assert asked(long, child(others={8: MISSING}), "form") == {"times"}
    assert asked(long, child(others={8: rested}), "form") == {"hops"}
    assert asked(long, child(others={8: rested}), "practice") == {True}
    assert asked(long, child(), "form") == {"times", "product"}
    assert asked(long, child(usual=BY_HEART), "form") == {"times", "product", "division"}
    assert asked(short, child(), "form") == {"times"}
    assert asked(jump(51, 8, start(division=True)), child(), "form") == {"division"}


def test_a_child_who_is_kept_to_a_few_facts_gets_those_and_otherwise_hops():
    kept = Learner(TODAY, few=(Fact(3, 6),))
    assert asked(jump(17, 9, start(3)), kept) == {18}
    assert asked(jump(17, 9, start(3)), kept, "form") == {"times"}
    assert asked(jump(20, 6, start(3)), kept, "form") == {"hops"}


def test_after_two_misses_the_hops_are_drawn_and_a_fact_just_taught_is_practice():
    game = jump(51, 8).apply(0, Recall(0, 56, 7))
    assert game.was_shown(0, Recall(0, 56, 8))
    assert not game.was_shown(0, Recall(0, 49, 7))
    game = jump(44, 8, game).apply(0, Recall(0, 49, None))
    assert asked(jump(60, 4, game), key="form") == {"hops"}


@pytest.mark.parametrize("learner", [NEWCOMER, child(others={8: MISSING})])
def test_big_totals_ask_past_the_table_only_of_a_child_who_knows_it(learner):
    end, questions = play(7, BIG_TOTALS, learner)
    assert all(question["product"] <= 70 for question in questions)
    knower, her_questions = play(7, BIG_TOTALS, child())
    assert her_questions[-1]["product"] > 70
    assert end.stars[0] > len(questions)
    assert knower.stars[0] == len(her_questions)


@pytest.mark.parametrize("members", [1, 2])
def test_the_classic_game_opens_at_nought_and_asks_three_questions_without_stars(members):
    assert (start(preset=CLASSIC).total, start(preset=CLASSIC).wraps_after) == (0, None)
    games = [play(9, CLASSIC, child(9), members, seed) for seed in range(10)]
    assert max(len(questions) for _, questions in games) == 3 * members
    assert all(question["product"] <= 90 for _, questions in games for question in questions)
    assert not any(end.stars or "stars" in end.view(0) for end, _ in games)


def test_a_teams_questions_go_round():
    _, questions = play(3, JUMPS, NEWCOMER, members=3)
    assert [question["member"] for question in questions[:5]] == [0, 1, 2, 0, 1]


def test_the_game_waits_for_the_last_answer_and_stars_break_ties():
    game = replace(start(), total=51, hands=((1,), (8,))).apply(0, Play(1)).apply(1, Play(8))
    assert (game.turn, game.finished, game.winners) == (None, False, ())
    assert (game.view(0)["leaders"], game.view(0)["stars_to_play_for"]) == ([0, 1], [0, 1])
    assert "leaders" not in game.view(None)
    end = game.apply(1, Recall(0, 56, 8))
    assert (end.winners, replace(end, penalties=(0, 1)).winners) == ((1,), (0,))


@pytest.mark.parametrize("more", [{}, {"stars": True}, {"wrap": False, "checks": False}])
def test_a_record_with_times_up_to_is_a_game_of_jumps(more):
    events = [card(8), recall(56, 8), card(10, seat=1), card(3), recall(70, 9)]
    played = replay(record(*events, options={"multiple": 7, "times_up_to": 10, **more}))
    assert outcome(played)["verdicts"] == ["ok", "right", "ok", "ok", "wrong"]
    assert (outcome(played)["stars"], played.end.total) == ([1, 0], 2)
    longer = replay(record(*events, options={"multiple": 7, "times_up_to": 12, **more}))
    assert longer.end.total == 72


def test_a_record_is_finished_with_its_cards_even_if_jumps_went_unanswered():
    played = replay(record(*(card(value, seat) for value in CARDS for seat in (0, 1))))
    assert played.end.owed
    assert outcome(played)["finished"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (record(card(8), recall(49, 7)), "no jump over 49"),
        (record(card(8), recall(56, 8, seat=1)), "Seat 1 has no jump over 56"),
        (record(card(8), recall(56, "8")), "answer"),
        (record({"type": "check", "total": 25, "picked": [3]}), "type"),
        (record(opening_total=56), "must not be a multiple of 7"),
        (record(opening_total=71), "opening_total"),
        (record(opening_total=None), "opening_total"),
        (record(options={"multiple": 7, "times_up_to": 0}), "times_up_to"),
    ],
)
def test_an_impossible_record_names_its_cause(bad, cause):
    with pytest.raises(RuleError, match=cause):
        replay(bad)


@pytest.mark.parametrize(
    ("answer", "counts_as"),
    [
        (recall(56, 8), ["right"]),
        (recall(56, 56, form="product"), ["right"]),
        (recall(56, 8, practice=True, asked_for_help=True), ["helped"]),
        (recall(56, 8, form="hops", practice=True), []),
        (recall(56, 7, form="hops", practice=True), ["missed"]),
    ],
)
def test_a_team_members_one_answer_counts_unless_the_screen_gave_it_away(answer, counts_as):
    cards = [{**each, "by": "team"} for each in (card(1), card(1, 1), card(8), card(2, 1), card(2))]
    played = replay(record(*cards, answer, seats=[["ana", "bo"], []]))
    assert [each.how for each in METRICS.observe(played)["ana"].answers] == counts_as


def test_a_review_names_the_jump_and_the_fact_the_way_round_that_it_was_asked():
    played, answered = replay(record(card(8), recall(56, 8, form="division"))).steps
    assert (moment(played).comment, moment(answered).heading) == ("Jumped over 56", "56 ÷ 7 = 8")


@pytest.mark.parametrize("times_up_to", [10, None])
def test_a_review_teaches_no_fact_past_the_table(times_up_to):
    options = {"multiple": 7, "times_up_to": times_up_to}
    games = (record(card(9), opening_total=total, options=options) for total in (61, 68))
    inside, past = (replay(game).steps[0] for game in games)
    assert (moment(inside).heading, moment(past).heading) == ("61 + 9 = 70 = 10 × 7", "68 + 9 = 77")


def test_options_name_the_nearest_preset():
    def preset(**stored):
        return MultiplesOptions.preset_of(stored)

    assert [preset(**each.options) for each in MultiplesOptions.presets] == [
        *(JUMPS, BIG_TOTALS, CLASSIC)
    ]
    assert [preset(), preset(stars=True), preset(wrap=True)] == [CLASSIC, JUMPS, CLASSIC]
    with pytest.raises(Unreadable, match="stars"):
        preset(stars=1)


def test_a_clever_bot_jumps_with_a_small_card_and_says_which_safe_card_it_keeps():
    def choice(game):
        game = replace(game, total=6, hands=((2, 7, 10), (1, 2, 7)))
        return bots.choose(game.view(0), SHARP, Random(0))

    assert choice(start()) == Play(2, keeps=7)
    assert choice(start(preset=CLASSIC)).keeps is None


def test_a_childs_right_answer_dazzles_the_wobbly_robots_and_a_robots_does_not():
    def busts_after(answer):
        game = replace(jump(1, 3, start(3)).apply(0, answer), hands=((1,), (2, 3)))
        return sum(bots.choose(game.view(1), EASY, Random(n)).card == 2 for n in range(200))

    calm = busts_after(Recall(0, 3, 2))
    assert busts_after(Recall(0, 3, 1)) > 2 * calm > 0
    assert busts_after(Recall(None, 3, 1)) == calm


@pytest.mark.parametrize(
    ("known", "results", "level"),
    [
        (Knowledge(), [], EASY),
        (Knowledge(level=Level.SECURE), [], STEADY),
        (Knowledge(), [(EASY, True)], EASY),
        (Knowledge(), [(EASY, True)] * 2, STEADY),
        (Knowledge(), [(EASY, False), (EASY, True), (EASY, True)], EASY),
        (Knowledge(), [(EASY, True)] * 2 + [(STEADY, False)], STEADY),
        (Knowledge(), [(EASY, True)] * 2 + [(STEADY, False)] * 2, EASY),
        (Knowledge(), [(SHARP, True)] * 2, SHARP),
        (Knowledge(trouble=Trouble.TAPS_BLINDLY), [(STEADY, False)] * 3, STEADY),
    ],
)
def test_robots_change_while_wins_and_losses_are_out_of_balance(known, results, level):
    assert robots_for(known, 7, results) is level
