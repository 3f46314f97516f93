"""From a table's log to what it shows of each child."""

import logging
from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Min, QuerySet

from games.play.export import records
from games.play.models import UNANALYSED, Place, Table
from games.progress import backlog
from games.progress.from_records import observe
from games.progress.history import PupilGame
from games.progress.models import Evidence, FailedAnalysis
from games.rules.errors import RuleError
from games.spec.registry import GAMES, replay
from schoolgames.common.dataclass_json import readable
from schoolgames.common.outages import OUTAGES

logger = logging.getLogger(__name__)


def analyse_tables(table_ids: Collection[str]) -> None:
    """One that raises is put back for later, and holds up no other."""
    try:
        _analyse(table_ids)
    except OUTAGES:
        raise
    except Exception:
        if len(table_ids) > 1:
            for table_id in table_ids:
                analyse_tables([table_id])
        elif table := Table.objects.filter(id__in=table_ids).first():
            backlog.back_off(FailedAnalysis.objects.get_or_create(table=table)[0])


def _analyse(table_ids: Collection[str]) -> None:
    pending = Table.objects.filter(UNANALYSED, id__in=table_ids, game__in=GAMES)
    read_at = dict(pending.values_list("id", "seq"))
    observed = dict(_observe(Table.objects.filter(id__in=read_at)))

    with transaction.atomic():
        locked = Table.objects.select_for_update().filter(id__in=read_at).order_by("id")
        claimed = {
            id_ for id_, done in locked.values_list("id", "analysed_seq") if done < read_at[id_]
        }
        for seq in {read_at[id_] for id_ in claimed}:
            same = [id_ for id_ in claimed if read_at[id_] == seq]
            Table.objects.filter(id__in=same).update(analysed_seq=seq)
        FailedAnalysis.objects.filter(table__in=claimed).delete()
        _store({id_: observed[id_] for id_ in claimed & observed.keys()})


def _observe(tables: QuerySet[Table]) -> Iterator[tuple[str, list[Evidence]]]:
    for record in records(tables):
        try:
            played = replay(record)
        except RuleError as error:  # trying again would not help, so its old evidence stands
            logger.error("The log of table %s cannot be replayed: %s", record["id"], error)
        else:
            yield played.id, list(_evidence(played.id, observe(played)))


def _evidence(table_id: str, by_pupil: Mapping[str, PupilGame]) -> Iterator[Evidence]:
    for pupil_id, game in by_pupil.items():
        yield Evidence(
            table_id=table_id,
            pupil_id=pupil_id,
            topic=game.subject.topic,
            metrics_version=GAMES[game.subject.game].metrics.version,
            content=readable(game.evidence),
        )


def _store(observed: Mapping[str, list[Evidence]]) -> None:
    """By table. A child may have been erased since the log was read."""
    seated = set(Place.objects.filter(table__in=observed).values_list("table", "pupil"))
    rows = [row for row in chain(*observed.values()) if (row.table_id, row.pupil_id) in seated]
    before = Evidence.objects.filter(table__in=observed)
    pupils = sorted({row.pupil_id for row in rows} | set(before.values_list("pupil", flat=True)))
    if not pupils:
        return
    first = Table.objects.filter(id__in=observed).aggregate(at=Min("started_at"))["at"]
    # A day early, since the school's days are not those of UTC.
    backlog.note_change(pupils, first.date() - timedelta(days=1))
    before.delete()
    Evidence.objects.bulk_create(rows)
