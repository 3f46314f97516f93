"""The rules of the fact round, and the questions that it chooses."""

from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.catalogue.rounds.options import RoundOptions
from games.catalogue.rounds.questions import Question
from games.catalogue.rounds.rules import Answer, Round
from games.facts.knowledge import TIMES_TABLE_EASE, estimate
from games.facts.learner import Learner
from games.facts.observations import Occasion, Recall, Search
from games.rules.errors import IllegalMove, Unreadable
from games.spec.metrics import Subject
from games.spec.registry import GAMES, replay

TODAY = date(2026, 10, 5)
SEVENS = [Question(8, 7, start=10), *(Question(times, 7) for times in (1, 2, 3))]


def round_of(*plans, **options):
    shuffled = {"questions": [[question.dump() for question in plan] for plan in plans]}
    return Round.start(RoundOptions.read(options), len(plans), shuffled)


def planned(learner=None, seed=0, **options):
    drawn = Round.shuffle(RoundOptions.read(options), Random(seed), [learner or Learner()])
    return [Question.read(question) for question in drawn["questions"][0]]


def walk(game, misses=lambda question: False):
    asked = []
    while not game.finished:
        asked.append(question := game.asking)
        is_missed = misses(question) and not question.taught
        game = game.apply(game.turn, Answer(None if is_missed else question.answer))
    return asked, game


def learner_lacking(lacks, tables=(7,), days_ago=1):
    """Has typed every fact of the tables twice."""
    day = TODAY - timedelta(days=days_ago)
    knows = {
        ("multiples", table): estimate(
            TIMES_TABLE_EASE[:10],
            [Occasion(day, [Recall(k, (k, table) not in lacks) for k in range(1, 11)])] * 2,
        )
        for table in tables
    }
    return Learner(TODAY, knows=knows)


def lent(plan, *answers):
    record = {
        **{"format": 1, "id": "a", "game": "rounds", "rules_version": 1, "options": {}},
        "started": "2026-10-05T09:00:00+02:00",
        "seats": [["ana"]],
        "questions": [[question.dump() for question in plan]],
        "events": [{"seat": 0, "type": "answer", "by": "solo", **each} for each in answers],
    }
    found = GAMES["rounds"].metrics.lends(replay(record)).get(("ana", Subject("multiples", 7)))
    return list(found.recalls) if found else []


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


def test_only_a_first_typed_answer_without_help_is_evidence():
    eight, nine = Question(8, 7, start=10), Question(9, 7)
    assert lent([eight], {"answer": 56}) == [Recall(8, right=True)]
    assert lent([eight], {"answer": None}) == [Recall(8, right=False)]
    assert lent([eight], {"answer": 56, "practice": True}) == []
    assert lent([eight], {"answer": 56, "by": "bot"}) == []
    assert lent([eight, eight._replace(form="times")], {"answer": 56}, {"answer": 1}) == [
        Recall(8, right=True)
    ]
    position = eight._replace(form="cards", total=51, cards=(4, 5))
    assert lent([position], {"answer": 5}) == []
    # The way from 10 x 7 to 8 x 7 passes 9 x 7.
    assert lent([eight, nine], {"answer": 56, "practice": True}, {"answer": 63}) == []
    answers = ({"answer": each} for each in (54, 56, 63, 56))
    assert lent([eight, nine], *answers) == [Recall(8, right=False)]


def test_children_at_one_tablet_go_one_after_the_other_and_see_only_their_own():
    game = round_of(SEVENS[:1], SEVENS[1:2])
    assert game.view(1)["asking"] is None
    assert game.view(None) == {"purpose": "practice", "times_table": 0}
    game = game.apply(0, Answer(56))
    assert (game.turn, game.asking.times, game.view(1)["done"]) == (1, 1, [])


def test_a_position_takes_one_of_its_cards_and_has_one_answer():
    position = Question(8, 7, "cards", total=51, cards=(4, 5))
    with pytest.raises(IllegalMove):
        round_of([position]).apply(0, Answer(6))
    with pytest.raises(Unreadable, match="Exactly one"):
        round_of([position._replace(cards=(4, 6))])


def test_due_facts_of_every_table_come_among_known_ones_and_are_taught_from_a_known_one():
    lacks = {(8, 7), (9, 7), (6, 4)}
    for seed in range(10):
        plan = planned(learner_lacking(lacks, tables=(4, 7)), seed)
        assert len(plan) == 12
        assert {question[:2] for question in plan} >= lacks
        assert plan[0][:2] not in lacks
        assert not {(question.start, question.table) for question in plan} & lacks
        assert {q.help for q in plan if q[:2] in lacks} == {"line"}
        assert {q.help for q in plan if q[:2] not in lacks} == {"start"}


def test_a_due_fact_comes_before_facts_that_were_missed_today():
    today = learner_lacking({(k, 7) for k in range(3, 10)}, days_ago=0)
    earlier = learner_lacking({(6, 4)}, tables=(4,))
    learner = Learner(TODAY, knows={**today.knows, **earlier.knows})
    for seed in range(10):
        facts = {question[:2] for question in planned(learner, seed)}
        assert (6, 4) in facts
        assert len(facts & {(k, 7) for k in range(3, 10)}) <= 3


def test_fixing_ends_on_the_position_that_the_child_missed():
    plan = planned(purpose="fix", facts=[[8, 7, 51]])
    assert [question.form for question in plan] == ["product", "times", "cards"]
    assert (plan[-1].total, plan[-1].answer) == (51, 5)


def test_practice_brings_back_the_position_that_the_child_missed():
    overlooked = Search((), (8,), 9, 0, is_out_by_one=False, patterns=0)
    seen = [overlooked, *(Recall(times, times != 8) for times in range(1, 11))]
    knows = estimate(TIMES_TABLE_EASE[:10], [Occasion(TODAY - timedelta(days=1), seen, {8: 51})])
    for seed in range(10):
        plan = planned(Learner(TODAY, knows={("multiples", 7): knows}), seed)
        assert [question.total for question in plan if question.cards] == [51]


def test_an_introduction_meets_the_schools_whole_table():
    plan = planned(Learner(times_up_to=12), purpose="introduction", times_table=6)
    assert {question[:2] for question in plan} == {(times, 6) for times in range(1, 13)}


def test_a_placement_teaches_nothing_and_stops_after_two_hard_tables():
    plan = planned(purpose="placement")
    game = round_of(plan, purpose="placement")
    assert len(walk(game)[0]) == 36
    asked, _ = walk(game, lambda question: question.table not in (2, 5, 10))
    assert [question.table for question in asked] == [2] * 4 + [10] * 4 + [5] * 4 + [3] * 4 + [
        4
    ] * 2
    assert len(walk(game, lambda question: question.table == 3)[0]) == 36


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
    assert {question[:2] for question in plan} >= set(map(tuple, facts))
    asked, end = walk(round_of(plan), lambda question: True)
    assert (len(asked), end.scores) == (4 * len(plan), (0,))
