"""Which facts a round of practice asks, going by the child's record."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from games.facts.fact import Fact
from games.facts.knowledge import FactRecord, FactState, Knowledge, Mastery, Recall
from games.facts.learner import Learner
from tests.rounds.playing import planned

TODAY = date(2026, 10, 5)
LATER, LONG_AGO = TODAY + timedelta(days=1), TODAY - timedelta(days=40)
BY_HEART = Mastery(FactState.KNOWN, 0.97, Recall.BY_HEART, met=3, right=3, due_on=LATER)
OLD = replace(BY_HEART, due_on=LONG_AGO)
WORKED_OUT = replace(BY_HEART, recall=Recall.WORKED_OUT, due_on=TODAY)
MISSING = Mastery(FactState.MISSING, 0.1, met=3, due_on=TODAY)
MISSED_TODAY = replace(MISSING, due_on=LATER)

pytestmark = pytest.mark.parametrize("seed", range(5))


def learner_with(special, tables=(7,), usual=BY_HEART):
    special = {Fact(*fact).either_way: known for fact, known in special.items()}
    known = {
        table: Knowledge(
            {k: special.get(Fact(k, table).either_way, usual) for k in range(1, 11)}, is_begun=True
        )
        for table in tables
    }
    return Learner(TODAY, record=FactRecord(known))


def facts_in(plan):
    return {question.fact.either_way for question in plan}


def test_lacking_facts_of_every_table_come_among_known_ones_and_are_taught_from_one(seed):
    lacks = {(7, 8), (7, 9), (4, 6)}
    plan = planned(learner_with(dict.fromkeys(lacks, MISSING), tables=(4, 7)), seed)
    assert (len(plan), facts_in(plan) >= lacks, plan[0].fact.either_way in lacks) == (
        12,
        True,
        False,
    )
    assert not {Fact(each.start, each.table).either_way for each in plan} & lacks
    assert {(q.fact.either_way in lacks, q.help) for q in plan} == {
        (True, "line"),
        (False, "start"),
    }


def test_lacking_facts_come_before_any_number_of_older_ones(seed):
    lacks = {(6, 7): MISSED_TODAY, (7, 8): MISSED_TODAY}
    assert facts_in(planned(learner_with(lacks, (2, 3, 4, 7), usual=OLD), seed)) >= set(lacks)


def test_a_due_fact_comes_before_those_missed_today_and_the_round_stays_winnable(seed):
    today = {(k, 7): MISSED_TODAY for k in (3, 5, 6, 7, 8, 9)}
    learner = learner_with(today | {(4, 6): MISSING}, tables=(4, 7))
    facts = facts_in(planned(learner, seed))
    assert (4, 6) in facts
    assert sum(learner.record.of(fact).is_weak for fact in facts) == 3


@pytest.mark.parametrize("options", [{}, {"facts": [[7, 8], [8, 7]]}])
def test_a_fact_is_asked_one_way_round_only(seed, options):
    plan = planned(learner_with({(7, 8): MISSING}, tables=(7, 8)), seed, **options)
    assert len({each.fact for each in plan}) == len(facts_in(plan))
    assert sum(each.fact.either_way == (7, 8) for each in plan) == 2


def test_a_worked_out_fact_and_an_old_one_return_once_and_the_slow_one_plainly(seed):
    special = {(7, 8): WORKED_OUT, (3, 4): OLD, (6, 7): MISSING}
    plan = planned(learner_with(special, tables=(2, 3, 4, 5, 7)), seed)
    assert [each.form for each in plan if each.fact.either_way == (7, 8)] == ["product"]
    assert sum(each.fact.either_way == (3, 4) for each in plan) == 1


@pytest.mark.parametrize("options", [{}, {"facts": [[k, n] for k in range(3, 10) for n in (4, 7)]}])
def test_every_round_has_answers_that_need_no_thought(seed, options):
    special = {(k, 7): WORKED_OUT for k in range(2, 10)} | {(4, 6): MISSING, (4, 8): MISSING}
    plan = planned(learner_with(special, tables=(4, 7)), seed, **options)
    assert {each.times for each in plan if each.form == "product"} >= {1, 10}


def test_a_check_that_went_past_the_schools_tables_brings_nothing_of_them_back(seed):
    learner = learner_with({})
    record = FactRecord(learner.record.tables | {12: Knowledge({7: MISSING})})
    plan = planned(Learner(TODAY, record=record, table_order=range(2, 11)), seed)
    assert {each.table for each in plan} == {7}


def test_a_child_who_knows_nothing_yet_gets_a_short_round_of_plain_sums(seed):
    plan = planned(learner_with({}, tables=(2,), usual=MISSING), seed)
    assert (len(facts_in(plan)), [each.form for each in plan]) == (3, ["product"] * 6)


def test_after_a_placement_it_takes_the_tables_that_went_well_and_what_is_due(seed):
    record = FactRecord({7: Knowledge({8: MISSING})}, seem_secure=(3, 4))
    plan = planned(Learner(TODAY, record=record), seed)
    assert {each.table for each in plan if each.fact != (8, 7)} <= {3, 4}
    assert (7, 8) in facts_in(plan)


def test_a_placement_asks_the_tables_in_the_school_s_order(seed):
    order = (2, 3, 4, 5, 10, 6, 7, 8, 9)
    plan = planned(Learner(TODAY, table_order=order), seed, purpose="placement")
    assert tuple(dict.fromkeys(question.table for question in plan)) == order
