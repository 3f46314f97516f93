from datetime import date, timedelta
from random import Random

import pytest

from games.facts.bridges import bridge_to
from games.facts.choosing import next_fact
from games.facts.knowledge import (
    RECENT_GAMES,
    TIMES_TABLE_EASE,
    Fact,
    FactState,
    Level,
    Occasion,
    Trouble,
    estimate,
    with_turnarounds,
)
from games.facts.observations import Recall, Search
from games.facts.spacing import due_on

MONDAY, EASE = date(2026, 9, 14), TIMES_TABLE_EASE[:10]


def day(number):
    return MONDAY + timedelta(days=number)


def typing(*lacking, on=0, size=10):
    return Occasion(day(on), [Recall(k, k not in lacking) for k in range(1, size + 1)])


def in_state(knowledge, state):
    return {k for k, fact in knowledge.facts.items() if fact.state == state}


@pytest.mark.parametrize(
    ("lacking", "level"),
    [((), "secure"), ((7,), "secure"), ((7, 8), "developing"), ((4, 6, 7, 8, 9), "needs_help")],
)
def test_the_level_follows_the_share_of_the_table_and_the_gaps_are_named(lacking, level):
    known = estimate(EASE, [typing(*lacking)] * 3)
    is_on_the_edge = len(lacking) == 1  # nine facts in ten, less a slip now and then
    assert (known.level, known.sure) == (level, not is_on_the_edge)
    assert in_state(known, "missing") == set(lacking)
    assert known.skill.mean == pytest.approx(1 - len(lacking) / 10, abs=0.05)
    assert known.trouble == (Trouble.LACKS_FACTS if lacking else None)


def test_a_table_can_go_to_twelve():
    assert in_state(estimate(TIMES_TABLE_EASE, [typing(12, size=12)] * 2), "missing") == {12}


def test_too_little_play_gives_no_level_and_leaves_facts_unseen():
    known = estimate(EASE, [Occasion(MONDAY, [Recall(3, True)])])
    assert (known.level, known.sure, len(in_state(known, "unseen"))) == (Level.UNCLEAR, False, 9)
    assert estimate(EASE, []).skill is None


def test_new_evidence_outweighs_old_in_both_directions():
    lacking, knowing = [typing(6, 7, 8, 9)] * 6, [typing()] * 6
    assert estimate(EASE, lacking + knowing[:3]).level == "secure"
    assert estimate(EASE, knowing + lacking[:4]).level == "needs_help"


def test_games_beyond_the_recent_ones_change_nothing():
    recent = [typing(8)] * RECENT_GAMES
    assert estimate(EASE, [typing(1, 2, 3)] * 50 + recent) == estimate(EASE, recent)


def test_slips_in_adding_and_blind_taps_are_not_missing_facts():
    def checks(wrong, every):
        facts = [1 + n % 10 for n in range(30)]
        found = [Search((k,), (), 9, 0, False, 7) for k in facts]
        seen = [wrong(k) if n % every == 0 else found[n] for n, k in enumerate(facts)]
        return estimate(EASE, [Occasion(MONDAY, seen)])

    slipping = checks(lambda k: Search((), (k,), 9, 1, True, 7), every=3)
    blind = checks(lambda k: Search((), (k,), 9, 1, False, 7), every=1)
    assert (slipping.trouble, blind.trouble) == (Trouble.SLIPS_IN_ADDING, Trouble.TAPS_BLINDLY)
    assert not in_state(slipping, "missing") | in_state(blind, "missing")


def test_a_fact_and_its_turnaround_lend_each_other_weight_but_no_level():
    sevens = estimate(EASE, [typing(8)])
    lent = with_turnarounds({7: sevens, 8: estimate(EASE, [typing()] * 3)})[7]
    assert lent.facts[8].chance > sevens.facts[8].chance
    assert (lent.level, lent.facts[6]) == (sevens.level, sevens.facts[6])


def test_a_missed_fact_returns_at_growing_gaps_until_it_stays_right():
    outcomes, gaps = [(MONDAY, False), (MONDAY, True)], []
    while due := due_on(outcomes):
        gaps.append((due - outcomes[-1][0]).days)
        outcomes.append((due, True))
    assert gaps == [1, 2, 4, 8, 16]
    assert due_on([*outcomes, (day(40), False)]) == day(41)


def test_a_missed_fact_is_asked_again_in_the_same_game_but_not_at_once():
    facts, asked, rng = estimate(EASE, [typing(8)]).facts, [], Random(1)
    for _ in range(9):
        fact = next_fact(facts, asked, day(1), rng)
        asked.append((fact, fact != 8))
    first, second = (n for n, (fact, _) in enumerate(asked) if fact == 8)
    assert second - first > 2


def test_a_child_who_lacks_half_the_table_still_gets_most_questions_right():
    lacking, asked, rng = (4, 6, 7, 8, 9), [], Random(1)
    facts = estimate(EASE, [typing(*lacking)] * 2).facts
    for _ in range(9):
        fact = next_fact(facts, asked, day(1), rng)
        asked.append((fact, fact not in lacking))
    assert 5 <= sum(right for _, right in asked) < 9


@pytest.mark.parametrize(
    ("goal", "known", "start"), [(6, (), 5), (9, (), 10), (8, (7,), 7), (1, (), 0), (12, (), 10)]
)
def test_a_missed_fact_is_reached_from_one_that_this_child_knows(goal, known, start):
    assert bridge_to(7, goal, dict.fromkeys(known, Fact(FactState.KNOWN, 1))).start == start
