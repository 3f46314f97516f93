"""The rules of the fact round, and the questions that it chooses."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.catalogue.rounds.questions import Question
from games.catalogue.rounds.rules import Answer
from games.facts.fact import Fact
from games.facts.learner import Learner
from games.rules.errors import Unreadable
from games.spec.registry import replay
from tests.rounds.playing import planned, record_of_round, round_of, walk

SEVENS = [Question(8, 7, start=10), *(Question(times, 7) for times in (1, 2, 3))]


def test_a_miss_is_taught_and_returns_once_after_two_others_with_less_help():
    asked, end = walk(round_of(SEVENS), lambda question: question.times == 8)
    assert [(q.times, q.taught) for q in asked] == [
        *((8, False), (8, True), (1, False), (2, False)),
        *((8, False), (8, True), (3, False)),
    ]
    assert (asked[0].help, asked[4].help) == ("line", "words")
    assert end.scores == (3,)


def test_a_fact_that_is_right_on_its_return_earns_its_point():
    game = round_of(SEVENS[:1])
    verdicts = []
    for answer in (54, 56, 56):
        verdicts.append(game.judge(0, Answer(answer)))
        game = game.apply(0, Answer(answer))
    assert (verdicts, game.scores) == (["wrong", "followed", "right"], (1,))


def test_children_at_one_tablet_go_one_after_the_other_and_see_only_their_own():
    game = round_of(SEVENS[:1], SEVENS[1:2])
    assert game.view(1)["asking"] is None
    assert game.view(None) == {"purpose": "practice", "times_table": 0}
    game = game.apply(0, Answer(56))
    assert (game.turn, game.asking.times, game.view(1)["done"]) == (1, 1, [])


def test_a_stored_position_has_one_answer_and_can_be_finished_on_the_keypad():
    position = Question(8, 7, "cards", total=51, cards=(4, 5))
    assert [round_of([position]).judge(0, Answer(n)) for n in (5, 6)] == ["right", "wrong"]
    with pytest.raises(Unreadable, match="Exactly one"):
        round_of([position._replace(cards=(4, 6))])


def test_fixing_asks_both_ways_and_no_total_even_where_one_is_given():
    plan = planned(purpose="fix", facts=[[8, 7, 51]])
    assert [(each.form, each.total) for each in plan] == [("product", 0), ("times", 0)]


@pytest.mark.parametrize("taught", [(2, 10, 5), (11,)])
def test_a_placement_keeps_to_the_tables_that_the_school_teaches(taught):
    plan = planned(Learner(table_order=taught), purpose="placement")
    assert {question.table for question in plan} == set(taught)


@given(
    st.sampled_from(["practice", "fix", "closing"]),
    st.lists(st.tuples(st.integers(1, 12), st.integers(2, 20)).map(list), min_size=1, max_size=24),
    st.integers(0, 100),
)
def test_every_given_fact_is_asked_and_a_child_who_knows_none_gets_to_the_end(purpose, facts, seed):
    plan = planned(seed=seed, purpose=purpose, facts=facts)
    assert {each.fact.either_way for each in plan} >= {Fact(*fact).either_way for fact in facts}
    asked, end = walk(round_of(plan), lambda question: True)
    assert (len(asked), end.scores) == (4 * len(plan), (0,))


def test_a_placement_asks_four_facts_of_each_table_and_none_both_ways_round():
    for seed in range(20):
        plan = planned(seed=seed, purpose="placement")
        assert [each.table for each in plan] == [
            n for n in Learner().table_order[:9] for _ in "four"
        ]
        assert len({each.fact.either_way for each in plan}) == 36


def test_a_placement_teaches_nothing_and_stops_once_most_answers_are_misses():
    game = round_of(planned(purpose="placement"), purpose="placement")
    assert len(walk(game, lambda question: True)[0]) == 8
    assert len(walk(game, lambda question: question.table not in (2, 5, 10))[0]) == 12 + 6
    assert len(walk(game, lambda question: question.table in (2, 3))[0]) == 36


def test_slips_seldom_stop_the_placement_of_a_child_who_knows_it_all():
    game, rng = round_of(planned(purpose="placement"), purpose="placement"), Random(0)
    lengths = [len(walk(game, lambda question: rng.random() < 1 / 6)[0]) for _ in range(300)]
    assert sum(length < 36 for length in lengths) <= 6


@pytest.mark.parametrize(("version", "is_over"), [(1, True), (2, False)])
def test_four_early_slips_end_only_a_placement_that_was_stored_by_the_first_rules(version, is_over):
    plan = planned(purpose="placement")
    answers = [{"answer": q.answer + (at >= 2)} for at, q in enumerate(plan[:6])]
    record = record_of_round(plan, answers, options={"purpose": "placement"}, rules_version=version)
    assert replay(record).end.finished is is_over
