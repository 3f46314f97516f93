"""Whatever a child has played and handed in, the sheet is true and agrees with the record."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

from django.utils import translation
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games.assignments.sheets import Sheet
from games.facts.fact import facts_of
from games.facts.few import few_facts
from games.facts.knowledge import FactState, Recall
from games.facts.learner import Learner
from games.facts.occasions import Answer, How, occasion_of
from games.facts.paper import MarkedSheet
from games.facts.recording import Recording
from games.facts.what_next import needs_introduction, what_next
from games.paper.choosing import Focus, choose
from games.paper.wording import put_into_words
from games.spec.drills import Operation
from games.spec.teachers import BLANK
from tests.paper.test_choosing import value_of
from tests.paper.test_evidence import week

TABLES = st.sampled_from([2, 10, 5, 3, 7, 8])
STEPS = st.lists(st.tuples(st.booleans(), TABLES, st.sets(st.integers(1, 12))), max_size=6)
FOCUSES = st.sampled_from(
    [Focus("tens", 5), *(Focus("multiples", n, how) for n in (0, 2, 7, 8) for how in Operation)]
)


@st.composite
def learners(draw):
    size, steps = draw(st.sampled_from([10, 12])), draw(STEPS)
    recording = Recording(size, [], {})
    for number, (is_on_paper, table, wrong) in enumerate(steps):
        outcomes = {fact: fact.times not in wrong for fact in facts_of(table, size)}
        if is_on_paper:
            recording.see_sheet(MarkedSheet(week(number), "multiples", outcomes))
        else:
            answers = [
                Answer(f, How.RIGHT if ok else How.WRONG, 2000) for f, ok in outcomes.items()
            ]
            recording.see_game("rounds", occasion_of(week(number), answers, size))
    learner = Learner(week(len(steps)), size, recording.record())
    return replace(learner, few=few_facts(learner)) if draw(st.booleans()) else learner


def all_right(focus, learner, language="en"):
    chosen = choose(focus, learner, (), Random(1))
    sheet = Sheet(game=chosen.game, topic=chosen.topic, asked=chosen.questions, done_on=week(9))
    sheet.is_introduction = chosen.is_introduction
    with translation.override(language):
        put_into_words(sheet, learner)
    return sheet


@settings(max_examples=25, phases=[Phase.generate])
@given(learners(), FOCUSES, st.sampled_from(["en", "nl", "cs"]))
def test_the_key_is_right_and_no_answer_that_counts_is_on_the_page(learner, focus, language):
    sheet = all_right(focus, learner, language)
    questions = sheet.questions.values()
    assert 0 < len({each.text for each in questions}) == len(questions) <= 20
    for each in questions:
        left, right = each.text.replace(BLANK, str(each.answer)).split("=")
        assert value_of(left) == value_of(right)

    page = f"{sheet.words} {[each.text for each in questions]}"
    for fact in sheet.evidence.outcomes if sheet.game == "multiples" else ():
        for a, b in (fact, fact[::-1]):
            assert not re.search(rf"\b{a}\s×\s{b} = {a * b}\b", page)
            assert not re.search(rf"\b{a * b}, \D+{a}\s×\s{b}\b", page)
        if fact.times != fact.table:
            assert not re.search(rf"\b{fact.product} ÷ {fact.times} ", page)


@settings(max_examples=15, phases=[Phase.generate])
@given(learners())
def test_with_paper_there_is_still_one_next_step_and_the_sheet_follows_it(learner):
    step, record = what_next(learner), learner.record
    sheet = all_right(Focus.of_next_step(learner), learner)
    assert sheet.topic == step.table
    if learner.few:
        assert all(learner.allows(each.fact) for each in sheet.questions.values())
        return
    assert sheet.is_introduction is needs_introduction(record, step.table)
    assert not (record.table(step.table).is_all_known and step.why.is_weakness)
    named = [record.of(fact) for fact in step.facts]
    assert all(each.is_weak or each.recall is Recall.WORKED_OUT for each in named)
    is_lacking = [each.state is FactState.MISSING for each in named]
    assert is_lacking == sorted(is_lacking, reverse=True)


def test_a_child_who_has_done_every_table_on_paper_revises_them_in_turn():
    recording, topics = Recording(10, [], {}), []
    for number in range(40):
        learner = Learner(week(number), 10, recording.record())
        sheet = all_right(Focus.of_next_step(learner), learner)
        sheet.done_on = week(number)
        recording.see_sheet(sheet.evidence)
        topics.append(sheet.topic)
    assert all(last != this for last, this in pairwise(topics[-12:]))
    assert len(set(topics[-12:])) >= 6


def test_the_card_game_s_example_does_not_count_and_is_another_next_time():
    recording, uncounted = Recording(10, [], {}), []
    recording.see_sheet(MarkedSheet(week(0), "multiples", {}, introduces=2))
    for number in (1, 2):
        sheet = all_right(Focus("multiples", 2), Learner(week(number), 10, recording.record()))
        recording.see_sheet(sheet.evidence)
        uncounted.append({3, 4} - {fact.times for fact in sheet.evidence.outcomes})
    assert uncounted == [{4}, {3}]


def test_the_example_in_the_rules_of_tens_does_not_count():
    questions = all_right(Focus("tens", 5), Learner()).questions.values()
    assert [each.text for each in questions if each.is_printed] == [f"7 + 7 + {BLANK} = 20"]
