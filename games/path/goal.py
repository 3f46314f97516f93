"""The daily goal and the week's practice. Both count effort, and neither looks at earlier weeks."""

from dataclasses import dataclass
from datetime import datetime, time

from django.db.models import QuerySet

from accounts.models import Pupil
from games.plans.weeks import monday_of
from games.play.homework import places_played
from games.play.models import Place, Status
from schoolgames.common.prepared import prepared

GAMES_A_DAY = 3
GAMES_FOR_A_PRESENT = 3  # in a week, so that one lesson is enough


@dataclass(frozen=True)
class Effort:
    """Games and fact rounds that the child played to the end, anywhere and however they went."""

    today: int
    this_week: int

    @property
    def is_enough(self) -> bool:
        return self.today >= GAMES_A_DAY

    @property
    def towards_goal(self) -> list[bool]:
        return [game < self.today for game in range(GAMES_A_DAY)]


def effort_of(pupil: Pupil) -> Effort:
    today, zone = pupil.school.today(), pupil.school.zone
    ends = _games_ended(pupil.id, datetime.combine(monday_of(today), time(), zone))
    days = [end.astimezone(zone).date() for end in ends]
    return Effort(days.count(today), len(days))


@prepared
def _games_ended(pupil_id: str, since: datetime) -> QuerySet[Place, datetime]:
    finished = places_played().filter(
        pupil=pupil_id, table__status=Status.FINISHED, table__changed_at__gte=since
    )
    return finished.values_list("table__changed_at", flat=True)
