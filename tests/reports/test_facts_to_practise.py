"""What a report sends home agrees with its own map, whatever the child has done."""

from random import Random

import pytest
from django.urls import reverse

from games.catalogue.multiples.families import way_over
from games.facts.bridges import Bridge
from games.facts.fact import Fact
from games.facts.knowledge import FactState, Knowledge, Level, Mastery, Recall, Trouble
from games.progress.scope import EVERYTHING
from games.reports import parents
from tests.helpers import run_jobs
from tests.path.conftest import Child, days_pass, knows
from tests.reports.playing import printed
from tests.rounds.playing import answer_all
from tests.teacher.knowing import store_record

MISSING = Mastery(FactState.MISSING, 0.1, met=3)
WANTING = (FactState.MISSING, FactState.SHAKY, Recall.WORKED_OUT)


def cells_of(report):
    return {
        Fact(times, int(row.heading.split()[1])): cell.state
        for row in report.fact_map.rows
        for times, cell in enumerate(row.now, start=1)
        if "times table" in row.heading
    }


def named_by(report):
    return [Fact(*map(int, way.fact.split()[:3:2])) for way in report.at_home.facts]


@pytest.mark.parametrize("seed", range(5))
def test_a_named_fact_is_wanting_on_the_map_and_those_that_are_lacking_come_first(ana, seed):
    rng, child = Random(seed), Child(ana)
    for _round in range(rng.randint(3, 7)):
        child.start(reverse("pupil:round"), table=rng.choice((2, 3, 7, 8)))
        if rng.random() < 0.6:
            child.answer(counts=True)
        else:
            answer_all(child, lacks=lambda times, table: times * table in (21, 42, 56))
        days_pass(rng.choice((0, 1, 9)))
    run_jobs()
    report = parents.report_on(ana, EVERYTHING)
    cells = cells_of(report)
    needs = [WANTING.index(cells[fact]) for fact in named_by(report)]
    lacking = {fact.either_way for fact, state in cells.items() if state is FactState.MISSING}
    assert needs == sorted(needs)
    assert needs.count(0) == min(len(lacking), 3)
    assert all(cells.get(fact[::-1], state) == state for fact, state in cells.items())


def test_the_table_of_a_named_fact_is_on_the_map_though_it_was_never_begun(ana):
    store_record(ana, tables={2: Knowledge({1: Mastery(FactState.UNSEEN, 0.9), 2: MISSING})})
    report = parents.report_on(ana, EVERYTHING)
    assert [cells_of(report)[fact] for fact in named_by(report)] == [FactState.MISSING]


def test_a_child_with_nothing_to_practise_is_given_no_facts(teacher, ana):
    knows(ana, 2, recall="by_heart")
    text = printed(teacher, ana)
    assert "Now 10 known, 10 by heart" in text
    assert "Facts for this week So far, no fact has been found" in text


def test_a_missing_bond_comes_before_a_fact_that_is_worked_out(ana):
    knows(ana, 2, recall="worked_out")
    store_record(ana, games={"tens": Knowledge({3: MISSING}, level=Level.DEVELOPING)})
    assert [way.fact for way in parents.report_on(ana, EVERYTHING).at_home.facts] == ["3 + 7 = 10"]


def test_a_child_who_taps_blindly_is_named_as_such_and_given_no_facts(teacher, ana):
    blind = Knowledge({1: MISSING}, level=Level.NEEDS_HELP, trouble=Trouble.TAPS_BLINDLY)
    store_record(ana, tables={7: blind})
    text = printed(teacher, ana)
    assert "Facts for this week Ana often answers without working it out" in text
    assert "First of all: taking the time" in text


def test_facts_by_heart_are_counted_then_and_now(teacher, ana):
    child = Child(ana)
    for table in (10, 7, 7, 7, 7):
        child.start(reverse("pupil:round"), table=table)
        child.answer(counts=True)
    days_pass(60)
    for _round in range(5):
        child.start(reverse("pupil:round"), table=7)
        child.answer()
    shown = parents.report_on(ana, EVERYTHING).fact_map
    then, now = (int(column.text.split()[2]) for column in (shown.then, shown.now))
    sevens = shown.rows[[row.heading for row in shown.rows].index("The 7 times table")]
    assert then < now
    assert (sevens.then[7].state, sevens.now[7].state) == (Recall.WORKED_OUT, Recall.BY_HEART)


def test_ten_twos_are_taught_as_two_tens():
    way = way_over(Bridge(table=2, start=0, goal=10))
    assert list(way.steps) == ["Turn it round: it is the same as 2 × 10.", "Then 10 + 10 = 20."]
