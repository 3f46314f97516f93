"""Meeting a table: in pictures if it is one of the first, and quickly otherwise."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.catalogue.rounds.questions import Question
from games.catalogue.rounds.rules import Answer
from games.facts.fact import Fact
from games.facts.few import few_facts
from games.facts.knowledge import FactRecord, FactState, Knowledge, Level, Mastery
from games.facts.learner import Learner
from games.facts.what_next import what_next
from games.play.learners import learner
from games.rules.errors import Unreadable
from games.spec.registry import replay
from tests.helpers import run_jobs
from tests.rounds.playing import answer_all, evidence_of, planned, record_of_round, round_of, start

KNOWN = Mastery(FactState.KNOWN, 0.97, met=3, right=3)
INTRODUCTION = {"purpose": "introduction", "times_table": 2}


def secure_on(*tables, up_to=10):
    whole = Knowledge(dict.fromkeys(range(1, up_to + 1), KNOWN), level=Level.SECURE, is_begun=True)
    return Learner(times_up_to=up_to, record=FactRecord(dict.fromkeys(tables, whole)))


@given(
    table=st.integers(2, 20),
    secure=st.sets(st.integers(2, 12)),
    up_to=st.sampled_from([10, 12]),
    operation=st.sampled_from(["multiplication", "division", "both"]),
    is_kept_to_a_few=st.booleans(),
    choices=st.lists(st.sampled_from(["wrong", "pass", "help", "right"]), min_size=12, max_size=12),
)
def test_no_child_gets_over_a_dozen_prompts_or_anything_past_the_table(
    table, secure, up_to, operation, is_kept_to_a_few, choices
):
    child = secure_on(*secure, up_to=up_to)
    child = replace(child, few=few_facts(child)) if is_kept_to_a_few else child
    options = {"purpose": "introduction", "times_table": table, "operation": operation}
    game = round_of(planned(child, **options), **options)
    for choice in choices:
        if not game.finished:
            asking = game.asking
            assert max(asking.times, asking.start) <= up_to
            typed = {"wrong": asking.answer + 1, "pass": None}.get(choice, asking.answer)
            game = game.apply(0, Answer(typed, practice=choice == "help"))
    assert game.finished


@pytest.mark.parametrize("child", [Learner(), secure_on(10)])
def test_a_beginner_counts_groups_rows_and_steps_before_any_sum(child):
    stages = [(q.form, q.taught, q.picture) for q in planned(child, **INTRODUCTION)]
    assert list(dict.fromkeys(stages)) == [
        *(("count", True, picture) for picture in ("groups", "array", "steps")),
        ("product", True, "groups"),
        ("product", False, "groups"),
    ]


def test_a_later_table_passes_over_what_the_child_knows_from_others():
    plan = planned(secure_on(2, 3, 4, 5, 6, 10), purpose="introduction", times_table=7)
    assert [q.times for q in plan if q.taught and not q.picture] == [9, 7, 8]
    assert (plan[0].form, plan[-1].picture, plan[-1].fact) == ("product", "steps", Fact(10, 7))


def test_what_a_picture_gave_away_never_counts_for_a_fact_but_a_mistake_counts_against_it():
    plan = planned(**INTRODUCTION)
    answers = [{"answer": question.answer, "think_ms": 2000} for question in plan]
    assert evidence_of(plan, *answers, options=INTRODUCTION) == []
    answers[1]["corrected"] = True
    assert evidence_of(plan, *answers, options=INTRODUCTION) == [(3, "missed", None)]


def test_a_table_has_been_met_although_no_answer_counted(ana):
    answer_all(start(ana, purpose="introduction", table=2))
    run_jobs()
    step = what_next(child := learner(ana))
    assert (step.table, step.begins_with_introduction) == (2, False)
    assert not any(known.met for _, known in child.record.facts())


@pytest.mark.parametrize(("version", "is_over"), [(1, False), (2, True)])
def test_a_miss_returns_only_in_an_introduction_that_was_stored_by_the_first_rules(
    version, is_over
):
    answers = [{"answer": 3}, {"answer": 2}]
    record = record_of_round([Question(1, 2)], answers, options=INTRODUCTION, rules_version=version)
    assert replay(record).end.finished is is_over


def test_a_count_without_a_picture_is_refused():
    with pytest.raises(Unreadable, match="picture"):
        round_of([Question(3, 2, "count", taught=True)])
