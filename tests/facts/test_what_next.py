import pytest

from accounts.models.schools import usual_table_order
from games.facts.knowledge import Fact, FactState, Knowledge, Level, Skill
from games.facts.learner import Learner
from games.facts.what_next import NextStep, Why
from games.spec.what_next import for_child, for_family, for_teacher, next_step

MET = {1: Fact(FactState.SHAKY, 0.7, met=1, right=1)}
RECALLED = Fact(FactState.KNOWN, 0.99, met=2, right=2, days_recalled=2)
ON_ONE_DAY = Fact(FactState.KNOWN, 0.99, met=2, right=2, days_recalled=1)


def learner_with(levels, **more):
    knows = {("multiples", n): Knowledge(MET, level=Level(level)) for n, level in levels.items()}
    return Learner(knows=knows, **more)


@pytest.mark.parametrize(
    ("levels", "table", "why"),
    [
        ({}, 2, Why.NOT_MET),
        ({2: "unclear"}, 2, Why.TOO_EARLY),
        ({2: "secure", 10: "developing", 7: "needs_help"}, 10, Why.DEVELOPING),
        ({2: "secure", 10: "needs_help"}, 10, Why.NEEDS_HELP),
        ({2: "secure", 10: "secure", 3: "secure", 7: "developing"}, 5, Why.NOT_MET),
    ],
)
def test_it_is_the_first_table_that_is_not_secure_even_if_later_ones_are(levels, table, why):
    assert next_step(learner_with(levels)) == NextStep("multiples", table, why)


def test_it_follows_the_school_s_own_order():
    assert list(Learner().table_order) == usual_table_order()
    assert next_step(learner_with({5: "secure"}, table_order=(5, 4, 2))).table == 4


@pytest.mark.parametrize(
    ("last_facts", "table"),
    [
        ([ON_ONE_DAY] * 2, 7),
        ([ON_ONE_DAY] * 3, 8),
        ([Fact(FactState.MISSING, 0.1, met=3, right=2, days_recalled=2)], 8),
    ],
)
def test_when_all_are_secure_it_is_the_first_whose_facts_fall_short_of_gold(last_facts, table):
    tables = {2: [], 8: last_facts, 7: [ON_ONE_DAY] * 10}
    knows = {
        ("multiples", n): Knowledge(
            dict(enumerate([*[RECALLED] * 10, *last][-10:], start=1)), level=Level.SECURE
        )
        for n, last in tables.items()
    }
    step = next_step(Learner(knows=knows, table_order=(2, 8, 7)))
    assert (step.table, step.why, step.is_for_gold) == (table, Why.ALL_SECURE, True)
    for words in (for_teacher, for_family):
        assert f"the {table} times table by heart" in words(step).lower()
        assert "gold" not in words(step).lower()  # a medal stays when a fact is forgotten


def test_when_all_are_recalled_too_it_is_the_least_firm():
    knows = {
        ("multiples", table): Knowledge({1: RECALLED}, Skill(mean, 0, 1), Level.SECURE)
        for table, mean in {2: 0.95, 7: 0.88, 8: 0.9}.items()
    }
    step = next_step(Learner(knows=knows, table_order=(2, 7, 8)))
    assert step == NextStep("multiples", 7, Why.ALL_SECURE)


def test_it_names_the_three_weakest_facts_of_the_school_s_tables():
    chances = {3: 0.4, 6: 0.3, 8: 0.1, 9: 0.2, 12: 0.01}
    facts = MET | {k: Fact(FactState.MISSING, chance, met=2) for k, chance in chances.items()}
    knows = {("multiples", 7): Knowledge(facts, level=Level.DEVELOPING)}
    step = next_step(Learner(knows=knows, table_order=(7,)))
    assert step.facts == (6, 8, 9)
    assert " ".join(for_teacher(step).split()).endswith("Start with 6 × 7, 8 × 7 and 9 × 7.")


@pytest.mark.parametrize("words", [for_child, for_teacher, for_family])
@pytest.mark.parametrize("why", Why)
def test_every_reader_is_told_the_same_table(words, why):
    assert "7 times table" in words(NextStep("multiples", 7, why))
