"""Meeting a table, in a dozen prompts at most.

A question that is shown with its way is one prompt. One that is asked may be missed and then
taught, so it is two.
"""

from collections.abc import Sequence

from games.catalogue.rounds.questions import Form, Picture, Question
from games.facts.bridges import bridge_to
from games.facts.fact import Fact
from games.facts.knowledge import Level
from games.facts.learner import Learner

MOST_PROMPTS = 12
BEGINNER_UNTIL = 2  # tables are secure
MOST_GROUPS = 5  # more are easier to count in a row

# A first table, by how many times: things are counted, then the sum stands beside them, then alone.
COUNTED = {Picture.GROUPS: (2, 3), Picture.ARRAY: (4, 6), Picture.STEPS: (5, 10)}
BESIDE_A_PICTURE, ALONE = (3, 1), (2, 3)

# A later table asks for two landmarks, and shows the way from them to what is new.
LANDMARKS = (10, 5)
WAYS = {3: 2, 4: 5, 6: 5, 9: 10, 7: 5, 8: 10, 11: 10, 12: 10}
MOST_WAYS = 5


def is_beginner(learner: Learner) -> bool:
    secure = sum(known.level is Level.SECURE for known in learner.record.tables.values())
    return bool(learner.few) or secure < BEGINNER_UNTIL


def introduction(table: int, learner: Learner, forms: Sequence[Form]) -> list[Question]:
    if learner.few:
        return _a_few([fact for fact in learner.few if fact.table == table] or learner.few)
    if is_beginner(learner) and Form.DIVISION not in forms:
        return _first_table(table)
    return _later_table(table, learner, forms)


def _first_table(table: int) -> list[Question]:
    return [
        *(_counted(Fact(n, table), picture) for picture, some in COUNTED.items() for n in some),
        *(_pictured(Fact(times, table)).as_taught() for times in BESIDE_A_PICTURE),
        *(_pictured(Fact(times, table)) for times in ALONE),
    ]


def _a_few(facts: Sequence[Fact]) -> list[Question]:
    """The same three stages, on these facts alone."""
    return [
        *(_counted(f, Picture.GROUPS if f.times <= MOST_GROUPS else Picture.STEPS) for f in facts),
        *(Question(*fact, taught=True, picture=Picture.ARRAY.value) for fact in facts),
        *map(_pictured, facts),
    ]


def _later_table(table: int, learner: Learner, forms: Sequence[Form]) -> list[Question]:
    """It passes over what is known from other tables, and ends by counting the whole table."""
    first, last, facts = forms[0].value, forms[-1].value, learner.facts_of(table)
    ways = [
        Question(times, table, first, start, taught=True)
        for times, start in WAYS.items()
        if times in facts and not learner.has_learnt(Fact(times, table))
    ][:MOST_WAYS]
    landmarks = [
        Question(times, table, first, bridge_to(table, times, facts).start) for times in LANDMARKS
    ]
    whole = _counted(Fact(learner.times_up_to, table), Picture.STEPS)
    spare = MOST_PROMPTS - 2 * len(landmarks) - len(ways) - 1
    again = [way._replace(form=last, taught=False) for way in ways[: spare // 2]]
    return [*landmarks, *ways, *again, whole]


def _counted(fact: Fact, picture: Picture) -> Question:
    return Question(*fact, Form.COUNT.value, taught=True, picture=picture.value)


def _pictured(fact: Fact) -> Question:
    """A bare sum, whose picture comes only as help or after a miss."""
    return Question(*fact, picture=picture_of(fact).value)


def picture_of(fact: Fact) -> Picture:
    return Picture.GROUPS if fact.times <= MOST_GROUPS else Picture.ARRAY
