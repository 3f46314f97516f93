from dataclasses import replace
from datetime import date
from math import prod
from random import Random

import pytest

from games.facts.fact import Fact, facts_of
from games.facts.knowledge import FactRecord, FactState, Knowledge, Level, Mastery
from games.facts.learner import Learner
from games.paper.choosing import Focus, choose
from games.spec.drills import Operation
from games.spec.teachers import BLANK

TODAY = date(2099, 1, 11)
KNOWN = Mastery(FactState.KNOWN, 0.95, met=3, right=3, due_on=date.max)
MISSING = Mastery(FactState.MISSING, 0.1, met=3, due_on=TODAY)
DUE = Mastery(FactState.KNOWN, 0.9, met=3, right=2, due_on=TODAY)


def child(size=10, **unusual):
    """Has worked on the 4s and the 7s. `f8x7=MISSING` is a fact that is not simply known."""
    tables = {
        table: Knowledge(
            {n: unusual.get(f"f{n}x{table}", KNOWN) for n in range(1, size + 1)},
            level=Level.DEVELOPING,
            is_begun=True,
        )
        for table in (4, 7)
    }
    return Learner(TODAY, size, FactRecord(tables), (7, 4, 8))


def questions(focus, learner, just_shown=()):
    return choose(focus, learner, just_shown, Random(1)).questions


def value_of(side):
    if "÷" in side:
        whole, part = map(int, side.split("÷"))
        return whole / part
    return sum(prod(map(int, term.split("×"))) for term in side.split("+"))


@pytest.mark.parametrize("size", [10, 12])
@pytest.mark.parametrize(
    "focus",
    [
        *(Focus("multiples", table, how) for table in (0, 7, 8, 20) for how in Operation),
        Focus("multiples", 0, tables=[3, 6]),
        Focus("multiples", 7, facts=[Fact(8, 7), Fact(7, 7)]),
        Focus("tens", 5),
    ],
)
def test_every_answer_is_true_and_no_question_comes_twice(focus, size):
    asked = questions(focus, child(size, f8x7=MISSING, f6x4=DUE))
    assert 19 <= len({each.text for each in asked}) == len(asked) <= 20
    for each in asked:
        left, right = each.text.replace(BLANK, str(each.answer)).split("=")
        assert value_of(left) == value_of(right)


def test_a_sheet_has_its_whole_table_and_what_is_due_elsewhere():
    asked = questions(Focus("multiples", 7), child(12, f8x7=MISSING, f6x4=DUE))
    assert {each.fact for each in asked} == {*facts_of(7, 12), Fact(6, 4)}
    assert {each.fact for each in asked if each.is_shown} == {Fact(8, 7)}


def test_a_fact_that_went_right_with_its_way_is_next_asked_without():
    asked = questions(Focus("multiples", 7), child(f8x7=MISSING, f6x7=MISSING), {Fact(8, 7)})
    assert {(each.fact, each.is_shown) for each in asked if each.times in (6, 8)} == {
        (Fact(6, 7), True),
        (Fact(8, 7), False),
    }


def test_a_table_that_is_new_is_introduced_before_it_is_divided():
    chosen = choose(Focus("multiples", 8, Operation.DIVISION), child(), (), Random(1))
    assert chosen.is_introduction
    assert all(each.is_shown and "×" in each.text for each in chosen.questions)


def test_a_child_who_is_kept_to_a_few_facts_gets_no_other_that_they_lack():
    learner = replace(child(f8x7=MISSING, f6x7=MISSING, f9x7=MISSING), few=(Fact(6, 7),))
    facts = {each.fact for each in questions(Focus("multiples", 7), learner)}
    assert facts == set(facts_of(7, 10)) - {Fact(8, 7), Fact(9, 7)}
