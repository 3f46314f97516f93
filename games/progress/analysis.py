"""From the log to stored figures, in two steps that may each be repeated or lost.

Whatever raises is put back for later, and holds up nothing else.
"""

import logging
from collections.abc import Collection, Iterator
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from games.play.export import records
from games.play.models import UNANALYSED, Place, Table
from games.progress import backlog
from games.progress.from_records import Observed, observe
from games.progress.history import History
from games.progress.models import Evidence, FailedAnalysis, PupilTopic
from games.progress.summaries import store_figures
from games.rules.errors import RuleError
from games.spec.metrics import Subject
from games.spec.registry import GAMES, replay
from schoolgames.common.dataclass_json import readable
from schoolgames.common.outages import OUTAGES

logger = logging.getLogger(__name__)


def analyse_tables(table_ids: Collection[str]) -> None:
    """Stores what the tables' logs show of each child, and marks their figures outdated."""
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

        replayed = claimed & observed.keys()
        # A child may have been erased since the log was read.
        seated = set(Place.objects.filter(table__in=replayed).values_list("table", "pupil"))
        found = [
            (table_id, pupil, subject, facts)
            for table_id in sorted(replayed)
            for (pupil, subject), facts in observed[table_id].items()
            if (table_id, pupil) in seated
        ]
        ids = _topic_ids({(pupil, subject) for _, pupil, subject, _ in found})
        before = Evidence.objects.filter(table__in=replayed)
        touched = {*ids.values(), *before.values_list("pupil_topic", flat=True)}
        backlog.outdate(PupilTopic.objects.filter(id__in=touched))
        before.delete()
        Evidence.objects.bulk_create(
            Evidence(
                table_id=table_id,
                pupil_topic_id=ids[pupil, subject],
                metrics_version=GAMES[subject.game].metrics.version,
                facts=facts,
            )
            for table_id, pupil, subject, facts in found
        )


def _observe(tables: QuerySet[Table]) -> Iterator[tuple[str, Observed]]:
    for record in records(tables):
        try:
            played = replay(record)
        except RuleError as error:  # trying again would not help, so its old evidence stands
            logger.error("The log of table %s cannot be replayed: %s", record["id"], error)
        else:
            yield played.id, {key: readable(each) for key, each in observe(played).items()}


def _topic_ids(wanted: set[tuple[str, Subject]]) -> dict[tuple[str, Subject], int]:
    pupils = {pupil for pupil, _ in wanted}
    ids = _topics_of(pupils)
    if new := sorted(wanted - ids.keys()):
        topics = (PupilTopic(pupil_id=pupil, **asdict(subject)) for pupil, subject in new)
        PupilTopic.objects.bulk_create(topics, ignore_conflicts=True)
        ids = _topics_of(pupils)
    return {key: ids[key] for key in wanted}


def _topics_of(pupil_ids: set[str]) -> dict[tuple[str, Subject], int]:
    rows = PupilTopic.objects.filter(pupil__in=pupil_ids)
    found = rows.values_list("id", "pupil", "game", "topic", "variant")
    return {(pupil, Subject(game, n, variant)): id_ for id_, pupil, game, n, variant in found}


def compute_figures(topic_ids: Collection[int]) -> None:
    for topic_id in topic_ids:
        for topic in backlog.if_pending(topic_id):
            try:
                _compute(topic)
            except OUTAGES:
                raise
            except Exception:
                backlog.back_off(topic)


def _compute(topic: PupilTopic) -> None:
    history = History(topic, topic.pupil.school)
    store_figures(history)
    if history.stale:
        backlog.start_afresh(Table.objects.filter(evidence__in=history.stale))


def take_a_step() -> int | None:
    """Does one batch, and tells how many tables it held. None if nothing was due."""
    if table_ids := backlog.next_tables():
        analyse_tables(table_ids)
    # In a long queue the same figures would be outdated again by the next batch.
    topic_ids = backlog.next_topics() if len(table_ids) < backlog.BATCH else []
    compute_figures(topic_ids)
    return len(table_ids) if table_ids or topic_ids else None


def catch_up() -> Iterator[int]:
    """Does all work that is due in this process, yielding the number of tables in each step."""
    backlog.queue_stale()
    yield from iter(take_a_step, None)
