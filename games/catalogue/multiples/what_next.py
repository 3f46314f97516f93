"""Which multiple to suggest next. It is a suggestion with its reason: the teacher decides."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from games.catalogue.multiples.metrics import MultipleFigures
from games.catalogue.multiples.options import EASIEST_FIRST
from games.facts.knowledge import Level
from games.spec.metrics import TopicFigures


class Why(StrEnum):
    NOT_SECURE = "not_secure"
    STEP_BACK = "step_back"
    TRY_AN_AID = "try_an_aid"  # needs help on the easiest, so there is none before it
    MOVE_ON = "move_on"


class Suggestion(NamedTuple):
    multiple: int
    why: Why
    struggling_with: int | None = None


def levels_in(played: Iterable[TopicFigures[MultipleFigures]]) -> dict[int, Level]:
    return {found.topic: found.figures.level for found in played}


def what_next(levels: Mapping[int, Level], been_set: Collection[int]) -> Suggestion | None:
    in_order = [multiple for multiple in EASIEST_FIRST if multiple in been_set]
    for multiple in in_order:
        if levels.get(multiple) is Level.NEEDS_HELP:
            if index := EASIEST_FIRST.index(multiple):
                return Suggestion(EASIEST_FIRST[index - 1], Why.STEP_BACK, multiple)
            return Suggestion(multiple, Why.TRY_AN_AID, multiple)
        if levels.get(multiple) is not Level.SECURE:
            return Suggestion(multiple, Why.NOT_SECURE)
    after = EASIEST_FIRST.index(in_order[-1]) + 1 if in_order else 0
    onward = (*EASIEST_FIRST[after:], *EASIEST_FIRST[:after])
    fresh = [multiple for multiple in onward if levels.get(multiple) is not Level.SECURE]
    return Suggestion(fresh[0], Why.MOVE_ON) if fresh else None
