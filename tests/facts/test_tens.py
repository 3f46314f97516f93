from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.learning.tens import called_missing, histories
from games.catalogue.tens.evidence import Turn
from games.catalogue.tens.facts import FACTS, Found, Overlooked, fact_of, facts_in
from games.catalogue.tens.families import FOR_FAMILIES
from games.catalogue.tens.sheet import FACT_SHEET
from games.catalogue.tens.simulated import TensPupil
from games.catalogue.tens.wording import examples
from games.facts.knowledge import Level, Trouble
from games.facts.learner import Learner
from games.facts.what_next import what_next
from games.path.overview import other_facts
from games.progress.history import record_after
from games.spec.teachers import BLANK
from games.spec.what_next import for_family, for_teacher

PUPILS = {
    "knows all": TensPupil(prefers="points"),
    "lacks two bonds": TensPupil(frozenset({3, 4})),
    "lacks half": TensPupil(frozenset({2, 4, 7, 8})),
    "blind": TensPupil(blind=1),
}


@pytest.fixture(scope="module")
def played():
    return dict(zip(PUPILS, histories([*PUPILS.values()], range(12), Random(1)), strict=True))


def known_after(history):
    return record_after(history, 10).on("tens", 5)


def seen(hand, tried=(), shown=()):
    is_wrong = bool(sum(tried) % 10)
    points = 0 if is_wrong else sum(tried)
    return Turn(hand, 0, len(tried), is_wrong, points, not tried, None, tried, shown).observation


@given(st.lists(st.integers(1, 9), max_size=7))
def test_a_hands_facts_are_its_sets_that_hold_no_smaller_one(hand):
    def sets_in(cards, most):
        groups = (group for size in range(2, most + 1) for group in combinations(cards, size))
        return [group for group in groups if sum(group) % 10 == 0]

    plain = [each for each in sets_in(hand, len(hand)) if not sets_in(each, len(each) - 1)]
    assert set(facts_in(tuple(hand))) == set(map(fact_of, plain))


def test_what_a_turn_shows():
    assert seen((3, 7, 4, 6, 1), (3, 7, 4, 6)).outcomes == {3: True, 4: True}
    assert seen((3, 7, 6, 7), (6, 7, 7)) == Found((7,), ())  # it gave more points than the pair
    assert seen((3, 7, 2, 5), (2, 3, 5)) == Found((6,), (3,))
    assert seen((3, 7, 2, 5)) == Overlooked((3, 6))
    assert seen((3, 8, 5, 5), (3, 8)).outcomes == {2: False, 3: False, 5: False}
    assert seen((1, 2, 3)) is None


def test_laying_the_set_that_was_just_shown_is_practice():
    assert seen((3, 7, 1, 9), (3, 7), shown=(3, 7)) is None
    assert seen((3, 7, 1, 9), (1, 9), shown=(3, 7)).outcomes == {1: True}


def test_simulated_children_get_their_level_and_their_missing_facts(played):
    found = {name: known_after(history) for name, history in played.items()}
    levels = [Level.SECURE, Level.DEVELOPING, Level.NEEDS_HELP, Level.NEEDS_HELP]
    assert [each.level for each in found.values()] == levels
    assert found.pop("blind").trouble is Trouble.TAPS_BLINDLY
    assert [called_missing(each) for each in found.values()] == [set(), {3, 4}, {2, 7}]
    assert all(found["lacks half"].facts[n].is_weak for n in (4, 8))  # seldom met, once with luck


def test_aided_play_gives_no_level_but_names_the_bonds_that_were_missed(played):
    aided = [
        game._replace(evidence=replace(game.evidence, own=(), aided=game.evidence.own))
        for game in played["lacks two bonds"]
    ]
    known = known_after(aided)
    assert (known.level, known.count("known")) == (Level.UNCLEAR, 0)
    assert called_missing(known) >= {3, 4}


def test_missing_bonds_reach_what_next_the_family_and_the_childs_map(played):
    learner = Learner(record=record_after(played["lacks two bonds"], 10))
    step = what_next(learner)
    assert step.table == 2
    for words in (for_teacher, for_family):
        assert " ".join(words(step).split()).endswith("Also practise in Tens: 3 + 7 and 4 + 6.")

    at_home = FOR_FAMILIES.at_home(step, learner)
    ways = {way.fact: way.steps[0] for way in at_home.facts}
    assert at_home.is_needed
    assert ways["3 + 7 = 10"] == "Start from 2 + 8 = 10."
    assert ways["4 + 6 = 10"] == "Start from 5 + 5 = 10."
    (squares,) = other_facts(learner).values()
    assert [each.is_known for each in squares[:5]] == [True, True, False, False, True]


@pytest.mark.parametrize("fact", FACTS)
def test_each_facts_examples_are_of_that_fact_and_its_sheet_leaves_blanks(fact):
    assert {facts_in(cards) for cards in examples(fact)} == {(fact,)}
    assert all(each.text.count(BLANK) == 1 for each in FACT_SHEET.sums(fact))
