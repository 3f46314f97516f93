"""Children's records of facts, kept where a table can read them. `games.analysis` writes them."""

import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import date

from django.db.models import OuterRef, QuerySet, Subquery
from msgspec import Struct

from accounts.models import Pupil, School
from games.facts import few
from games.facts.knowledge import FactRecord, Level
from games.facts.learner import Learner
from games.play.models import StoredRecord
from schoolgames.common.dataclass_json import Misshapen, from_text, to_text


class TableLevel(Struct, frozen=True, gc=False):
    """The part of a `Knowledge` that a school's totals count."""

    level: Level
    sure: bool
    by_heart: bool | None
    is_begun: bool


class _Levels(Struct, frozen=True):
    tables: dict[int, TableLevel]


def stored_on(day: date, pupil_ids: Collection[str]) -> QuerySet[StoredRecord]:
    """As they stood after the last week whose games were all played by then."""
    return StoredRecord.objects.filter(pupil__in=pupil_ids, first_day__lte=day, last_day__gte=day)


def records_on(day: date, pupil_ids: Collection[str]) -> dict[str, FactRecord]:
    rows = stored_on(day, pupil_ids)
    found = {pupil: unpack(packed) for pupil, packed in rows.values_list("pupil", "packed")}
    return dict.fromkeys(pupil_ids, FactRecord()) | found


def levels_on(day: date, pupil_ids: Collection[str]) -> dict[str, dict[int, TableLevel]]:
    """Without the facts, which take most of the time when a whole school's records are read."""
    found: dict[str, dict[int, TableLevel]] = {pupil: {} for pupil in pupil_ids}
    for pupil, packed in stored_on(day, pupil_ids).values_list("pupil", "packed"):
        with suppress(Misshapen):
            found[pupil] = from_text(_Levels, zlib.decompress(packed)).tables
    return found


def learners(school: School, pupil_ids: Collection[str]) -> dict[str, Learner]:
    """With one query, however many they are."""
    latest = stored_on(date.max, pupil_ids).filter(pupil=OuterRef("id")).values("packed")
    rows = Pupil.objects.filter(id__in=pupil_ids).values_list("id", "aids__names", Subquery(latest))
    newcomer = Learner(school.today(), school.times_up_to, table_order=tuple(school.table_order))
    found = dict.fromkeys(pupil_ids, newcomer)
    for pupil, aids, packed in rows:
        own = replace(newcomer, record=unpack(packed)) if packed else newcomer
        found[pupil] = replace(own, few=few.few_facts(own)) if few.AID in (aids or ()) else own
    return found


def learner(pupil: Pupil) -> Learner:
    return learners(pupil.school, [pupil.id])[pupil.id]


def pack(record: FactRecord) -> bytes:
    return zlib.compress(to_text(record))  # to a tenth, and there is one for every week


def unpack(packed: bytes | memoryview) -> FactRecord:
    with suppress(Misshapen):  # of an older version, and about to be made again
        return from_text(FactRecord, zlib.decompress(packed))
    return FactRecord()
