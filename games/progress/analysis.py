"""From the log to stored figures, in two steps that may each be repeated or lost.

Whatever raises is put back for later, and holds up nothing else.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.facts.knowledge import Knowledge, knowledge_in
from games.play import learners
from games.play.export import records
from games.play.models import UNANALYSED, Place, Table
from games.progress import backlog
from games.progress.from_records import observe
from games.progress.models import Evidence, FailedAnalysis, Figures, PupilTopic
from games.progress.scope import SCOPES, Period, Scope, Where
from games.progress.standing import standing_of
from games.rules.errors import RuleError
from games.rules.fields import Json
from games.spec.metrics import AnyFigures, Played, Subject
from games.spec.registry import GAMES, replay
from schoolgames.common.dataclass_json import Misshapen, from_json, to_json
from schoolgames.common.outages import OUTAGES

Games = list[tuple[Played[Any], str]]  # oldest first, each with its setting
Summary = Callable[[tuple[int, ...]], AnyFigures]  # of the games with those indexes

logger = logging.getLogger(__name__)


def start_afresh(tables: QuerySet[Table]) -> None:
    """Has the tables analysed again from their logs. The old figures show until then."""
    tables.filter(game__in=GAMES).update(analysed_seq=0)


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


def _observe(tables: QuerySet[Table]) -> Iterator[tuple[str, dict[tuple[str, Subject], Json]]]:
    for record in records(tables):
        try:
            played = replay(record)
        except RuleError as error:  # trying again would not help, so its old evidence stands
            logger.error("The log of table %s cannot be replayed: %s", record["id"], error)
        else:
            yield played.id, {key: _storable(each) for key, each in observe(played).items()}


def _storable(value: object) -> Json:
    """Raises if it could not be read back, which would have it made again for ever."""
    stored: Json = to_json(value)
    from_json(type(value), stored)
    return stored


def _topic_ids(wanted: set[tuple[str, Subject]]) -> dict[tuple[str, Subject], int]:
    PupilTopic.objects.bulk_create(
        (PupilTopic(pupil_id=pupil, **asdict(subject)) for pupil, subject in sorted(wanted)),
        ignore_conflicts=True,
    )
    rows = PupilTopic.objects.filter(pupil__in={pupil for pupil, _ in wanted})
    found = rows.values_list("id", "pupil", "game", "topic", "variant")
    ids = {(pupil, Subject(game, n, variant)): id_ for id_, pupil, game, n, variant in found}
    return {key: ids[key] for key in wanted}


def compute_figures(topic_ids: Collection[int]) -> None:
    for topic_id in topic_ids:
        if topic := backlog.topics().filter(id=topic_id).select_related("pupil__school").first():
            try:
                _compute(topic)
            except OUTAGES:
                raise
            except Exception:
                backlog.back_off(topic)


def _compute(topic: PupilTopic) -> None:
    school, played = topic.pupil.school, list(_games_of(topic))
    summary, today = _summariser(topic, played), school.today()
    stored = _figures(topic, played, summary, SCOPES)
    midnight = datetime.combine(today + timedelta(days=1), time(), school.zone)
    ages_at = midnight if any(row.period != Period.ALL for row in stored) else None
    days = [game.started.date() for game, _setting in played]
    standing = standing_of(days, today, lambda count: summary(tuple(range(count))).level)

    with transaction.atomic():
        # A slower worker must not overwrite what a faster one made of newer evidence.
        behind = PupilTopic.objects.filter(id=topic.id, computed_revision__lt=topic.revision)
        if behind.update(computed_revision=topic.revision, ages_at=ages_at, failures=0, **standing):
            topic.figures.all().delete()
            Figures.objects.bulk_create(stored)
            _share(topic, knowledge_in(summary(tuple(range(len(played))))) if played else None)


def figures_in(topic: PupilTopic, scope: Scope) -> Figures | None:
    """Worked out now, and not stored. None if nothing was played in that scope."""
    played = list(_games_of(topic))
    return next(iter(_figures(topic, played, _summariser(topic, played), [scope])), None)


def _summariser(topic: PupilTopic, played: Games) -> Summary:
    @cache  # most scopes hold the same games and weeks as another
    def summary(chosen: tuple[int, ...]) -> AnyFigures:
        games = [played[index][0] for index in chosen]
        found: AnyFigures = GAMES[topic.game].metrics.summarise(topic.topic, games)
        return found

    return summary


def _figures(
    topic: PupilTopic, played: Games, summary: Summary, scopes: Iterable[Scope]
) -> list[Figures]:
    @cache
    def figures_for(chosen: tuple[int, ...]) -> Json:
        return _storable(summary(chosen))

    def known_after(last: int, scope: Scope) -> Json:
        earlier = (n for n in range(last + 1) if scope.setting in (Where.ALL, played[n][1]))
        return to_json(knowledge_in(summary(tuple(earlier)))) or {}

    today, version, stored = topic.pupil.school.today(), GAMES[topic.game].metrics.version, []
    for scope in scopes:
        weeks: defaultdict[date, list[int]] = defaultdict(list)
        for index, (game, setting) in enumerate(played):
            if scope.holds(day := game.started.date(), setting, today):
                weeks[day - timedelta(days=day.weekday())].append(index)
        if weeks:
            row = Figures(pupil_topic=topic, period=scope.period, setting=scope.setting)
            row.metrics_version = version
            row.figures = figures_for(tuple(index for week in weeks.values() for index in week))
            row.weeks = [
                {"week": str(day), **figures_for(tuple(week)), **known_after(week[-1], scope)}
                for day, week in weeks.items()
            ]
            stored.append(row)
    return stored


def _share(topic: PupilTopic, knowledge: Knowledge | None) -> None:
    """With the tables, which choose questions by it."""
    if topic.variant:
        return
    if knowledge:
        learners.store(topic.pupil_id, topic.game, topic.topic, knowledge)
    else:
        learners.forget(topic.pupil_id, topic.game, topic.topic)


def _games_of(topic: PupilTopic) -> Iterator[tuple[Played[Any], str]]:
    """With their settings. Stale evidence is queued again, and counts meanwhile if readable."""
    metrics, school, stale = GAMES[topic.game].metrics, topic.pupil.school, set()
    rows = topic.evidence.order_by("table__started_at", "table_id").values_list(
        "table", "table__started_at", "table__setting", "metrics_version", "facts"
    )
    for table_id, started, setting, version, facts in rows:
        assert started, "only a table that started has evidence"
        if version != metrics.version:
            stale.add(table_id)
        try:
            evidence = from_json(metrics.evidence_type, facts)
        except Misshapen:
            stale.add(table_id)
        else:
            yield Played(started.astimezone(school.zone), evidence, school.times_up_to), setting
    start_afresh(Table.objects.filter(id__in=stale))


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
