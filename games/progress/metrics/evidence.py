"""Which events count towards a child's metrics."""

from datetime import datetime
from typing import NamedTuple

from games.rules.fields import Json
from games.rules.game import Verdict
from games.rules.records import Step

FEWEST_EVENTS = 3  # a game with fewer counting events of a child's is left out for that child
DECIMALS = 4


class GameEvidence(NamedTuple):
    started: datetime
    facts: Json


def counts_for(step: Step) -> str | None:
    """The pupil whose metrics the event enters, if any."""
    return None if step.aided or step.verdict is Verdict.SKIPPED else step.pupil


def rate(part: float, whole: int) -> float | None:
    return round(part / whole, DECIMALS) if whole else None
