"""A child who is kept to a few facts at a time."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from games.facts.fact import Fact
from games.facts.few import few_facts, lately_learnt
from games.facts.knowledge import FactRecord, FactState, Knowledge, Level, Mastery
from games.facts.learner import Learner
from games.facts.what_next import what_next
from games.plans.next_work import game_for
from games.play.learners import learner, learners
from games.spec.registry import GAMES
from games.spec.what_next import listed
from tests.helpers import Player, run_jobs
from tests.rounds.playing import answer_all, planned, start

KNOWN = Mastery(FactState.KNOWN, 0.97, met=3, right=3)
MISSING = Mastery(FactState.MISSING, 0.1, met=3)
FIRST = (Fact(1, 2), Fact(2, 2), Fact(10, 2))
FACTS = st.tuples(st.integers(1, 10), st.integers(2, 10))


def kept_to_a_few(tables):
    child = Learner(record=FactRecord(tables))
    return replace(child, few=few_facts(child))


def knowing(*facts):
    tables = {
        table: Knowledge({times: KNOWN for times, its in facts if its == table}, is_begun=True)
        for _, table in facts
    }
    return kept_to_a_few(tables)


@pytest.fixture
def kept(ana, teacher):
    teacher.post(reverse("teacher:aids", args=[ana.id]), {"few_facts": "on"})
    return ana


def test_a_fact_stays_until_it_is_known_and_the_next_takes_its_place():
    assert knowing().few == FIRST
    child = knowing((2, 2))
    assert (child.few, lately_learnt(child)) == (((1, 2), (10, 2), (5, 2)), [(2, 2)])


def test_one_stubborn_fact_does_not_keep_the_child_from_the_next_table():
    child = knowing(*((times, 2) for times in range(1, 11) if times != 7))
    assert child.few == ((7, 2), (1, 10), (10, 10))


def test_of_a_table_that_a_placement_found_secure_only_a_weak_fact_is_taken():
    child = kept_to_a_few({2: Knowledge({7: MISSING}, level=Level.SECURE)})
    assert child.few == ((7, 2), (1, 10), (10, 10))


@given(
    known=st.lists(FACTS, max_size=30),
    purpose=st.sampled_from(["practice", "fix", "closing", "introduction"]),
    table=st.integers(2, 12),
    picked=st.lists(FACTS.map(list), max_size=5),
)
def test_every_round_asks_only_the_few_and_what_is_known(known, purpose, table, picked):
    child, needs_facts = knowing(*known), purpose in ("fix", "closing")
    facts = picked or ([[8, 7]] if needs_facts else [])
    plan = planned(child, purpose=purpose, times_table=table, facts=facts)
    asked, few = (
        {fact.either_way for fact in some} for some in ([q.fact for q in plan], child.few)
    )
    assert asked
    assert asked <= few | {Fact(*fact).either_way for fact in known}
    if purpose == "practice":
        assert asked >= few


def test_known_facts_keep_returning():
    plan = planned(knowing(*FIRST), times_table=7)
    assert {question.fact for question in plan} == {*FIRST, (5, 2), (3, 2), (4, 2)}


def test_only_that_child_is_kept_to_them(kept, pupils, django_assert_num_queries):
    school = kept.school
    with django_assert_num_queries(1):
        found = learners(school, [pupil.id for pupil in pupils])
    assert {id_: each.few for id_, each in found.items() if each.few} == {kept.id: FIRST}


def test_the_few_move_on_as_they_go_right(kept):
    asked = answer_all(start(kept, table=7))
    run_jobs()
    assert {question.fact for question in asked} == set(FIRST)
    assert learner(kept).few == ((5, 2), (3, 2), (4, 2))


def test_the_child_her_teacher_and_her_parents_see_the_same_few(kept, teacher):
    answer_all(start(kept, table=2))
    run_jobs()
    few, child = learner(kept).few, Player(kept).client
    for page in ("pupil:home", "pupil:facts"):
        strip = child.get(reverse(page)).text.partition("few-facts")[2].partition("</section>")[0]
        assert re.findall(r"(\d+) × 2 <b>(.+?)</b>", strip) == [
            *(("1", "2"), ("2", "4"), ("10", "20")),
            *(("5", "?"), ("3", "?"), ("4", "?")),
        ]
    assert listed(few) in teacher.get(reverse("teacher:pupil", args=[kept.id])).text
    at_home = GAMES["multiples"].for_families.at_home(what_next(learner(kept)), learner(kept))
    assert (len(at_home.facts), listed(few) in at_home.steps[0]) == (3, True)


def test_rounds_teach_a_table_until_most_of_it_may_be_asked_at_the_card_table():
    twos = [(times, 2) for times in range(1, 11)]
    children = knowing(*twos), knowing(*twos, (1, 10), (10, 10))
    assert [game_for(10, child) for child in children] == ["rounds", "multiples"]
