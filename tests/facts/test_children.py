"""Simulated children play through the real rules, and `analyse` reads their records."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.learning.pupils import ordinary
from benchmarks.learning.table import Child, Game, do_round
from games.catalogue.multiples.options import CLASSIC, JUMPS
from games.catalogue.multiples.simulated import EVERY_FACT, HARD_FACTS, MultiplesPupil, in_table
from games.facts.fact import TIMES, Fact
from games.facts.knowledge import FactState, Level, Recall, Trouble
from games.facts.what_next import Why, what_next
from games.progress.from_records import analyse
from games.spec.drills import Purpose
from games.spec.registry import replay

SIX = (3, 4, 6, 7, 8, 9)
WAYS = ("round", "stars", "classic")


class Story:
    """A game a day."""

    def __init__(self, times_up_to=10, aids=(), **mind):
        self.child = Child(MultiplesPupil(**mind), times_up_to=times_up_to, aids=aids)
        self.rng = Random(0)

    def placed(self):
        do_round(self.child, self.rng, purpose="placement")
        return self

    def plays(self, way, times=3, table=7):
        self.child.multiple = table
        for _ in range(times):
            if way == "round":
                do_round(self.child, self.rng, times_table=table)
            else:
                Game([self.child], self.rng, preset=JUMPS if way == "stars" else CLASSIC).analyse()
                self.child.day += 1
        return self

    def changes(self, days_later=0, **mind):
        self.child.mind = replace(self.child.mind, **mind)
        self.child.day += days_later
        return self

    @property
    def learner(self):
        """The child sat in any seat, and a seat's number is its pupil's id."""
        records = (
            each | {"seats": [["child"] * len(seat) for seat in each["seats"]]}
            for each in self.child.records
        )
        return analyse(map(replay, records), self.child.times_up_to)["child"].learner

    @property
    def sevens(self):
        return self.learner.record.table(7)


def those(known, wanted):
    return tuple(n for n, fact in known.facts.items() if wanted in (fact.state, fact.recall))


@pytest.mark.parametrize("way", ["round", "stars"])
def test_a_child_who_counts_is_secure_but_not_by_heart_and_would_fail_the_check(way):
    story = Story(works_out=EVERY_FACT, counting=1.6).plays(way, 4).plays(way, 2, table=8)
    record = story.plays(way, 1, table=10).learner.record
    sevens = record.table(7)
    assert (sevens.level, sevens.by_heart) == (Level.SECURE, False)
    assert set(those(sevens, Recall.WORKED_OUT)) >= {6, 7, 8, 9}
    assert record.check.expected < 6
    assert record.check.costly


def test_a_slow_typist_who_recalls_is_by_heart_and_a_quick_counter_is_not():
    typist = Story(typing=8).plays("round").plays("round", 1, table=10)
    counter = Story(typing=1.2, counting=0.6, works_out=EVERY_FACT).plays("round")
    assert (typist.sevens.by_heart, counter.sevens.by_heart) == (True, False)
    assert typist.sevens.facts[8].seconds > counter.sevens.facts[8].seconds


@pytest.mark.parametrize("seed", range(6))
def test_a_table_is_by_heart_only_if_most_of_its_facts_are_shown_so(seed):
    story = Story(typing=8, mistypes=0.1)
    story.rng.seed(seed)
    for known in story.placed().plays("round", 1).learner.record.tables.values():
        assert not known.by_heart or known.count(Recall.BY_HEART) >= 7


@pytest.mark.parametrize("seed", range(6))
def test_a_placement_with_only_the_7s_wrong_sends_the_child_to_the_7s(seed):
    story = Story(lacks=in_table(7, *range(2, 11)))
    story.rng.seed(seed)
    step = what_next(story.placed().learner)
    assert (step.table, step.why) == (7, Why.NEEDS_HELP)


@pytest.mark.parametrize("way", WAYS)
def test_time_never_decides_a_state_or_a_level(way):
    story = Story(lacks=in_table(7, 6, 8), mistypes=0.15).plays(way, 4)
    timed = story.sevens
    for record in story.child.records:
        record["events"] = [event | {"think_ms": None} for event in record["events"]]
    untimed = story.sevens
    assert (untimed.level, untimed.skill, untimed.by_heart) == (timed.level, timed.skill, None)
    assert [f.state for f in untimed.facts.values()] == [f.state for f in timed.facts.values()]


def test_a_quick_child_who_is_slow_over_one_times_is_not_told_to_practise_it():
    story = Story(typing=1.5, works_out=in_table(7, 1), counting=3).plays("round", 4)
    assert those(story.sevens, Recall.WORKED_OUT) == ()


def test_a_worked_out_fact_keeps_coming_back_and_does_not_hold_the_child_up():
    story = Story(works_out=in_table(2, 7, 8), counting=4).plays("round", 4, table=2)
    step, twos = what_next(story.learner), story.learner.record.table(2)
    assert (step.table, step.facts) == (10, (Fact(7, 2), Fact(8, 2)))
    assert twos.facts[8].due_on < twos.facts[3].due_on
    story.changes(works_out=frozenset()).plays("round", 4, table=2)
    assert story.learner.record.table(2).facts[8].recall is Recall.BY_HEART


@pytest.mark.parametrize("way", ["round", "stars"])
def test_a_child_who_needs_help_with_six_facts_lacks_them(way):
    story = Story(lacks=in_table(7, *SIX), asks_for_help=1).plays(way, 5)
    assert (story.sevens.level, those(story.sevens, FactState.MISSING)) == (Level.NEEDS_HELP, SIX)
    named = what_next(story.learner).facts
    assert len(named) == 3
    assert {fact.either_way for fact in named} <= story.child.mind.lacks


def test_a_miss_with_an_aid_counts_but_aided_play_gives_no_level_and_no_known_fact():
    sevens = Story(aids=["times_table"], lacks=in_table(7, 6, 8)).plays("stars", 5).sevens
    assert (those(sevens, FactState.MISSING), those(sevens, FactState.KNOWN)) == ((6, 8), ())
    assert (sevens.level, sevens.trouble) == (Level.UNCLEAR, None)


@pytest.mark.parametrize(
    ("lacks", "step", "levels"),
    [
        (frozenset(), (12, Why.TO_CONFIRM), "secure secure secure"),
        (HARD_FACTS, (3, Why.NEEDS_HELP), "secure secure needs_help"),
        (EVERY_FACT - in_table(2, *TIMES), (10, Why.NEEDS_HELP), "secure needs_help needs_help"),
        (in_table(7, *TIMES), (7, Why.NEEDS_HELP), "secure secure needs_help"),
        (EVERY_FACT, (2, Why.NEEDS_HELP), "needs_help needs_help needs_help"),
    ],
    ids=["knows all", "knows the 2s, 5s and 10s", "knows the 2s", "lacks the 7s", "knows none"],
)
def test_a_placement_gives_every_table_a_provisional_level(lacks, step, levels):
    story = Story(lacks=lacks).placed()
    learner = story.learner
    record, found = learner.record, what_next(learner)
    asked = [Fact(each["times"], each["table"]) for each in story.child.records[0]["questions"][0]]
    asked = asked[: len(story.child.records[0]["events"])]
    assert record.placement.asked == len(asked)
    assert record.placement.right == sum(fact.either_way not in lacks for fact in asked)
    assert [record.table(n).level for n in (2, 5, 7)] == levels.split()
    assert not any(each.sure or each.level is Level.UNCLEAR for each in record.tables.values())
    assert (found.table, found.why, found.taps_blindly) == (*step, False)
    assert found.begins_with_introduction is bool(lacks)


def test_a_timed_check_begins_no_table():
    story = Story(times_up_to=12)
    do_round(story.child, story.rng, purpose=next(each for each in Purpose if each.is_timed).value)
    tables = story.learner.record.tables
    assert tables
    assert not any(each.is_begun for each in tables.values())


def test_a_child_who_has_learnt_the_2s_5s_and_10s_is_introduced_to_the_3s():
    story = Story(lacks=HARD_FACTS)
    for table in (2, 10, 5):
        story.plays("round", 2, table)
    step = what_next(story.learner)
    assert (step.table, step.begins_with_introduction, step.facts) == (3, True, ())
    do_round(story.child, story.rng, purpose="introduction", times_table=3)
    step = what_next(story.learner)
    assert (step.table, step.begins_with_introduction) == (3, False)


def test_a_placement_does_not_hide_ten_blind_games_nor_do_they_undo_the_other_tables():
    story = Story().placed().changes(care=0).plays("classic", 10)
    step = what_next(story.learner)
    assert (story.sevens.level, story.sevens.trouble) == (Level.NEEDS_HELP, Trouble.TAPS_BLINDLY)
    assert (step.table, step.taps_blindly) == (7, True)


@pytest.mark.parametrize("way", WAYS)
def test_a_child_who_has_played_only_the_7s_and_lacks_two_is_given_those(way):
    story = Story(lacks=in_table(7, 6, 8)).plays(way, 12 if way == "classic" else 4)
    step, record = what_next(story.learner), story.learner.record
    assert (step.table, step.facts) == (7, (Fact(6, 7), Fact(8, 7)))
    assert record.table(8).facts[7] == record.table(7).facts[8]
    assert record.table(8).level is Level.UNCLEAR


@pytest.mark.parametrize("way", WAYS)
def test_six_facts_forgotten_over_a_holiday_are_missing_and_no_blind_tapping(way):
    story = Story().plays(way, 6)
    assert story.sevens.level is Level.SECURE
    story.changes(days_later=21, lacks=in_table(7, *SIX)).plays(way, 10 if way == "classic" else 4)
    missing = those(story.sevens, FactState.MISSING)
    assert story.sevens.trouble is Trouble.LACKS_FACTS
    assert set(missing) <= set(SIX)
    assert len(missing) >= (5 if way == "classic" else 6)  # which asks only two or so a game


def test_facts_that_have_not_come_up_for_months_are_less_certain_and_return():
    story = Story().plays("round")
    before = story.sevens.facts[8]
    learner = story.changes(days_later=150).plays("round", 1, table=2).learner
    after = learner.record.table(7).facts[8]
    assert (before.state, after.state) == (FactState.KNOWN, FactState.SHAKY)
    assert after.is_due(learner.today)
    assert (learner.record.table(7).is_proven, learner.record.table(7).by_heart) == (False, None)


@pytest.mark.parametrize("way", WAYS)
def test_a_blind_tapper_is_named_and_never_gains_a_fact_by_luck(way):
    story = Story(care=0)
    for _ in range(8):
        assert story.plays(way, 1).child.record.count(FactState.KNOWN) == 0
    assert story.sevens.trouble is Trouble.TAPS_BLINDLY


def test_a_blind_tapper_is_forecast_no_marks_for_facts_that_have_not_come_up():
    story = Story(care=0, times_up_to=12)
    for table in (2, 10, 5, 3, 4):
        story.plays("round", 2, table)
    assert story.learner.record.check.expected < 2


def test_a_child_who_tries_and_knows_nothing_is_not_called_blind():
    assert Story(lacks=EVERY_FACT).plays("round").sevens.trouble is Trouble.LACKS_FACTS


def test_one_slip_in_six_seldom_hides_a_table_that_is_known():
    rng, children = Random(0), [Child(ordinary(mistypes=1 / 6)) for _ in range(10)]
    for child in children * 4:
        do_round(child, rng, times_table=7)
    assert sum(child.known.level is Level.SECURE for child in children) >= 8


def test_a_claim_needs_two_days():
    story = Story()
    for _ in range(3):
        story.plays("round", 1).changes(days_later=-1)
    assert (story.sevens.sure, story.sevens.is_proven) == (True, False)
    assert story.changes(days_later=1).plays("round", 1).sevens.is_proven


def test_the_forecast_waits_for_enough_play_and_is_high_for_a_quick_child():
    story = Story(times_up_to=12, typing=2.5).plays("round", 1)
    assert story.learner.record.check is None
    for table in (6, 8, 9, 12, 3):
        story.plays("round", 1, table)
    check = story.learner.record.check
    assert check.low <= check.expected <= check.high <= 25
    assert check.expected > 21
