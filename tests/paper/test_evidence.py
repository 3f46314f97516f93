"""What marked sheets do to a record, beside play and without it."""

from datetime import date, timedelta
from random import Random

import pytest

from games.facts.fact import Fact, facts_of
from games.facts.knowledge import FactState, Level, Recall, Trouble
from games.facts.occasions import Answer, How, occasion_of
from games.facts.paper import MarkedSheet
from games.facts.recording import Recording

FIRST = date(2099, 1, 5)
SEVENS = facts_of(7, 10)


def week(number):
    return FIRST + timedelta(weeks=number)


def sheet(number, wrong=()):
    return MarkedSheet(week(number), "multiples", {f: f.times not in wrong for f in SEVENS})


def played(number, wrong=(), ms=2000):
    answers = [Answer(f, How.WRONG if f.times in wrong else How.RIGHT, ms) for f in SEVENS]
    return occasion_of(week(number), answers, 10)


def sevens_after(*steps):
    recording = Recording(10, [], {})
    for step in steps:
        if isinstance(step, MarkedSheet):
            recording.see_sheet(step)
        else:
            recording.see_game("rounds", step)
    return recording.record().table(7)


def test_paper_alone_moves_a_child_on_and_makes_no_claim():
    known = sevens_after(*map(sheet, range(8)))
    assert (known.level, known.is_all_known) == (Level.SECURE, True)
    assert not any([known.sure, known.is_proven, known.by_heart, known.count(Recall.BY_HEART)])


def test_a_right_answer_on_paper_says_less_than_one_in_play():
    written, typed = (sevens_after(played(0, [8]), then).facts[8] for then in (sheet(1), played(1)))
    assert sevens_after(played(0, [8])).facts[8].chance < written.chance < typed.chance


def test_facts_that_stay_wrong_on_paper_are_missing_and_due_and_nobody_tapped_blindly():
    known = sevens_after(*(sheet(n, wrong=range(3, 10)) for n in range(2)))
    assert (known.level, known.trouble) == (Level.NEEDS_HELP, Trouble.LACKS_FACTS)
    assert (known.facts[8].state, known.facts[8].due_on) == (
        FactState.MISSING,
        week(1) + timedelta(days=1),
    )


def test_a_perfect_sheet_does_not_hide_that_a_child_taps_blindly():
    tapping = [played(n, wrong=range(11), ms=700) for n in range(3)]
    assert sevens_after(*tapping, sheet(3)).trouble is Trouble.TAPS_BLINDLY


def test_a_perfect_sheet_takes_nothing_from_what_play_has_shown():
    known = sevens_after(*map(played, range(4)), sheet(4))
    assert (known.is_proven, known.by_heart, known.count(Recall.BY_HEART)) == (True, True, 10)


def test_an_introduction_begins_its_table_and_shows_no_fact():
    known = sevens_after(MarkedSheet(FIRST, "multiples", {}, introduces=7))
    assert (known.is_begun, known.level) == (True, Level.UNCLEAR)
    assert known.count(FactState.UNSEEN) == 10


def test_two_slips_on_a_sheet_that_prints_its_answers_name_those_facts_and_little_else():
    def chance_of_unmet_facts(*sheets):
        recording = Recording(10, [], {})
        recording.see_game("rounds", played(0, wrong=[4, 6, 8]))
        for each in sheets:
            recording.see_sheet(each)
        record = recording.record()
        return record, record.of(Fact(8, 6)).chance

    slips = {Fact(9, 3): False, Fact(8, 3): False}
    copied = MarkedSheet(week(0), "multiples", slips, introduces=3)
    (_, before), (record, after) = chance_of_unmet_facts(), chance_of_unmet_facts(copied)
    assert after > before - 0.05
    assert all(record.of(fact).is_weak for fact in slips)
    assert chance_of_unmet_facts(copied._replace(introduces=None))[1] < after - 0.1


def test_nothing_past_the_end_of_the_school_s_tables_counts():
    assert not sevens_after(MarkedSheet(FIRST, "multiples", {Fact(12, 7): False})).is_begun


@pytest.mark.parametrize("seed", range(6))
def test_no_help_from_a_parent_makes_a_claim_that_play_does_not(seed):
    rng = Random(seed)
    games = [played(n, rng.sample(range(3, 10), rng.randrange(4))) for n in range(3)]
    alone, helped = sevens_after(*games), sevens_after(*games, *map(sheet, range(3, 8)))
    assert not helped.sure or (alone.sure and alone.level is helped.level)
    assert helped.is_proven <= alone.is_proven
    assert bool(helped.by_heart) <= bool(alone.by_heart)
    for number, fact in helped.facts.items():
        assert fact.recall is not Recall.BY_HEART or alone.facts[number].recall is Recall.BY_HEART
