"""The positions that tripped a class up most on its latest day of play. No name goes with them."""

from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime, time

from accounts.models import SchoolClass
from games.progress.models import Evidence
from games.spec.registry import GAMES
from games.spec.teachers import Position
from schoolgames.common.dataclass_json import Misshapen, from_json

MOST_SHOWN = 5


def most_missed(school_class: SchoolClass) -> tuple[date | None, list[tuple[Position, int]]]:
    """The day, and its positions with how often each was missed."""
    zone = school_class.school.zone
    evidence = Evidence.objects.filter(
        pupil_topic__pupil__in=school_class.pupils, pupil_topic__game__in=GAMES
    )
    starts = evidence.order_by("-table__started_at").values_list("table__started_at", flat=True)
    if (latest := starts.first()) is None:
        return None, []
    day = latest.astimezone(zone).date()
    that_day = evidence.filter(table__started_at__gte=datetime.combine(day, time(), zone))
    alike: defaultdict[object, list[Position]] = defaultdict(list)
    for game, topic, facts in that_day.order_by("id").values_list(
        "pupil_topic__game", "pupil_topic__topic", "facts"
    ):
        with suppress(Misshapen):
            seen = from_json(GAMES[game].metrics.evidence_type, facts)
            for position in GAMES[game].for_teachers.positions(topic, seen):
                alike[game, position.missed].append(position)
    ranked = sorted(alike.values(), key=len, reverse=True)[:MOST_SHOWN]
    return day, [(positions[0], len(positions)) for positions in ranked]
