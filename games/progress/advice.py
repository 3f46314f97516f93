"""Who needs the teacher most, over all that the games have to say."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from accounts.models import Pupil
from games.progress.figures import PupilFigures
from games.spec.registry import GAMES

FEWEST_SHOWN, MOST_SHOWN = 3, 5


class Need(NamedTuple):
    certain: bool
    strength: float  # the lower, the more pressing
    pupil: Pupil
    reason: str


def who_needs_help(
    children: Iterable[PupilFigures], game: str | None = None, topics: Collection[int] = ()
) -> list[Need]:
    """Up to five for whom the evidence is strong; if under three, others who are worth a look."""

    def urgency(need: Need) -> tuple[bool, float]:
        return not need.certain, need.strength

    def greatest_need(child: PupilFigures) -> Need | None:
        needs = (
            Need(concern.certain, concern.strength, child.pupil, concern.reason)
            for subject, found in child.topics.items()
            if game is None or (subject.game == game and subject.topic in topics)
            for concern in GAMES[subject.game].for_teachers.concerns(found)
        )
        return min(needs, key=urgency, default=None)

    needs = sorted(filter(None, map(greatest_need, children)), key=urgency)
    return needs[: min(max(sum(need.certain for need in needs), FEWEST_SHOWN), MOST_SHOWN)]
