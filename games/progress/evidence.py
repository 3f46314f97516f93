"""Stored evidence, read as children's games, and their marked sheets."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import reduce
from operator import or_

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from accounts.models import School
from games.assignments.sheets import Sheet
from games.facts.paper import MarkedSheet
from games.progress.history import PupilGame
from games.progress.models import Evidence
from games.spec.metrics import Subject
from games.spec.registry import GAMES
from schoolgames.common.dataclass_json import from_text


def games_of(
    school: School, pupil_ids: Collection[str], *only: Q
) -> defaultdict[str, list[PupilGame]]:
    """By pupil id, oldest first. Evidence of another version is about to be made again."""
    current = (Q(table__game=name, metrics_version=s.metrics.version) for name, s in GAMES.items())
    rows = (
        Evidence.objects.filter(reduce(or_, current), *only, pupil__in=pupil_ids)
        .order_by("table__started_at", "table")
        .values_list(
            *("pupil", "table__started_at", "table__setting", "table__game", "topic"),
            Cast("content", TextField()),  # or it would be parsed twice
        )
    )
    found: defaultdict[str, list[PupilGame]] = defaultdict(list)
    for pupil, started, setting, game, topic, content in rows:
        evidence = from_text(GAMES[game].metrics.evidence_type, content)
        day = started.astimezone(school.zone).date()
        found[pupil].append(PupilGame(day, Subject(game, topic), evidence, setting))
    return found


def sheets_of(
    pupil_ids: Collection[str], until: date = date.max
) -> defaultdict[str, list[MarkedSheet]]:
    """By pupil id."""
    rows = Sheet.objects.filter(pupil__in=pupil_ids, done_on__lte=until, game__in=GAMES)
    found: defaultdict[str, list[MarkedSheet]] = defaultdict(list)
    for sheet in rows.defer("words"):
        found[sheet.pupil_id].append(sheet.evidence)
    return found
