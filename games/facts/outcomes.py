"""Each time that one fact came up, and what that makes of it."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from games.facts.knowledge import DECIMALS, FactState, Mastery, Recall
from games.facts.spacing import due_on

KNOWN_FROM, MISSING_UNDER = 0.85, 0.5
RECALL_FROM = 0.7  # the chance of either way of knowing it
LATEST_ANSWERS = 4  # so that a fact which has come to be recalled soon shows it
# A fact that has not come up for so long returns, and later is no longer called known.
RETURNS_AFTER, DOUBTED_AFTER = timedelta(days=60), timedelta(days=110)
WORKED_OUT_RETURNS_AFTER = timedelta(days=3)


class Outcome(NamedTuple):
    day: date
    right: bool
    typed: bool
    helped: bool


@dataclass
class FactHistory:
    outcomes: list[Outcome] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # of right answers

    @property
    def latest_seconds(self) -> list[float]:
        return self.seconds[-LATEST_ANSWERS:]

    def is_fresh(self, today: date) -> bool:
        return today - self.outcomes[-1].day <= DOUBTED_AFTER

    def record(self, chance: float, by_heart: float, today: date, *, is_blind: bool) -> Mastery:
        """From the chances that it is known, and that it is then by heart."""
        chance = round(chance, DECIMALS)
        if not (met := self.outcomes):
            return Mastery(FactState.UNSEEN, chance)
        state = self._state(chance, today, is_blind=is_blind)
        recall = self._recall(by_heart) if state is FactState.KNOWN else None
        after_a_miss = due_on((each.day, each.right) for each in met)
        rests = WORKED_OUT_RETURNS_AFTER if recall is Recall.WORKED_OUT else RETURNS_AFTER
        return Mastery(
            state,
            chance,
            recall,
            round(median(self.latest_seconds), 1) if self.seconds else None,
            met=len(met),
            right=sum(each.right for each in met),
            helped=sum(each.helped for each in met),
            typed=sum(each.typed for each in met),
            typed_right=sum(each.typed and each.right for each in met),
            days_recalled=len({each.day for each in met if each.typed and each.right}),
            due_on=after_a_miss or met[-1].day + rests,
        )

    def _state(self, chance: float, today: date, *, is_blind: bool) -> FactState:
        # Blind taps on cards do not show that a fact is missing, and luck never that it is known.
        telling = [each for each in self.outcomes if each.typed or each.helped or not is_blind]
        if chance < MISSING_UNDER and not all(each.right for each in telling):
            return FactState.MISSING
        is_in_doubt = is_blind or self.outcomes[-1].helped or not self.is_fresh(today)
        if chance >= KNOWN_FROM and not is_in_doubt and any(each.right for each in telling):
            return FactState.KNOWN
        return FactState.SHAKY

    def _recall(self, by_heart: float) -> Recall | None:
        if self.seconds and by_heart >= RECALL_FROM:
            return Recall.BY_HEART
        # One slow answer may have been a look out of the window.
        return Recall.WORKED_OUT if self.seconds[1:] and by_heart <= 1 - RECALL_FROM else None
