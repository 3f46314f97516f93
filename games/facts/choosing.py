"""The next fact to ask: one that is due or uncertain, among enough known ones to keep heart."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from random import Random
from typing import TypeVar

from games.facts.knowledge import Fact, FactState

Key = TypeVar("Key")  # a fact's number, or a table with one

RESTS_FOR = 2  # questions, so that an answer is remembered and not merely repeated
WANTED_SHARE_RIGHT = 0.75
LOSING_HEART_UNDER = 0.62
HEAD_START = 3  # questions' worth of WANTED_SHARE_RIGHT, so that one early miss changes little


def next_fact(
    facts: Mapping[Key, Fact],
    asked: Sequence[tuple[Key, bool]],
    today: date,
    rng: Random,
    *,
    among: Collection[Key] | None = None,
    left: int | None = None,
) -> Key:
    """`facts` is what was known when the game began, and `asked` holds its answers so far."""
    resting = {key for key, _ in asked[-RESTS_FOR:]}
    candidates = [key for key in among or facts if key not in resting] or list(among or facts)
    answers = {key: [right for each, right in asked if each == key] for key in candidates}

    def chance(key: Key) -> float:
        return (0.95 if answers[key][-1] else 0.2) if answers[key] else facts[key].chance

    def interest(key: Key) -> float:
        fact = facts[key]
        if answers[key]:  # a missed fact returns once in the same game
            return 3 if answers[key] == [False] else -len(answers[key])
        is_due = fact.due_on is not None and fact.due_on <= today
        is_new = fact.state is FactState.UNSEEN
        return 4 * fact.chance * (1 - fact.chance) + is_due + is_new + 0.3 * (not fact.typed)

    right = sum(right for _, right in asked) + HEAD_START * WANTED_SHARE_RIGHT
    if not asked or right / (len(asked) + HEAD_START) < LOSING_HEART_UNDER:
        return max(candidates, key=lambda k: chance(k) - 0.2 * len(answers[k]) + rng.random() / 10)
    return max(candidates, key=lambda key: interest(key) + rng.random() / 4)
