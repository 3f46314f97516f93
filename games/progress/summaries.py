"""From a child's history on one subject to the rows that pages read."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet

from games.facts.knowledge import Knowledge, knowledge_in
from games.play import learners
from games.progress import standing
from games.progress.history import History
from games.progress.models import Figures, PupilTopic
from games.progress.scope import SCOPES, Period, Scope, Where
from games.progress.series import Series
from games.spec.metrics import AnyFigures
from schoolgames.common.dataclass_json import readable
from schoolgames.common.prepared import prepared

A_DAY = timedelta(days=1)


def store_figures(history: History) -> None:
    topic, today, series = history.topic, history.school.today(), history.series[Where.ALL]
    whole = range(len(series.games))
    now = history.summary(series, whole) if whole else None
    week_ago, month_ago = (history.on(today - back) for back in (standing.WEEK, standing.MONTH))
    for back in standing.USUAL_LOOKS_BACK if whole else ():  # so that reports find a memo
        history.on(standing.day_to_compare(series.day(0), today - back))
    emptied, changed = _changed_rows(history, today)
    ages_on = min(_changes(series, today), default=None)

    with transaction.atomic():
        # If another worker has stored figures meanwhile, other rows than these may be out of date.
        if PupilTopic.objects.filter(id=topic.id, computed_revision=topic.computed_revision).update(
            computed_revision=topic.revision,
            failures=0,
            ages_at=ages_on and datetime.combine(ages_on, time(), history.school.zone),
            last_played_on=series.day(-1) if whole else None,
            level=now.level if now else "",
            level_a_week_ago=week_ago.level if week_ago else "",
            level_a_month_ago=month_ago.level if month_ago else "",
        ):
            if emptied:
                topic.figures.filter(id__in=emptied).delete()
            Figures.objects.bulk_create(
                changed,
                update_conflicts=True,
                unique_fields=["pupil_topic", "period", "setting"],
                update_fields=["metrics_version", "mark", "figures"],
            )
            history.keep_memos()
            _share(topic, knowledge_in(now))


def figures_in(history: History, scope: Scope) -> AnyFigures | None:
    """None if the scope has no play. Unreadable figures would be made again for ever."""
    series = history.series[scope.setting]
    picked = series.within(scope, history.school.today())
    return readable(history.summary(series, picked)) if picked else None


def _changed_rows(history: History, today: date) -> tuple[list[int], list[Figures]]:
    """The ids of stored rows whose scope no longer has play, and the rows to store anew."""
    stored = {(period, where): rest for period, where, *rest in _marks(history.topic.id)}
    changed = []
    for scope in SCOPES:
        series = history.series[scope.setting]
        if not (picked := series.within(scope, today)):
            continue
        if stored.pop((scope.period, scope.setting), [0])[0] != (mark := series.mark(picked)):
            row = Figures(pupil_topic=history.topic, mark=mark, **scope.as_dict)
            row.figures = readable(history.summary(series, picked))
            row.metrics_version = history.metrics.version
            changed.append(row)
    return [id_ for _mark, id_ in stored.values()], changed


@prepared
def _marks(topic_id: int) -> QuerySet[Figures, tuple[str, str, int, int]]:
    rows = Figures.objects.filter(pupil_topic=topic_id)
    return rows.values_list("period", "setting", "mark", "id")


def _changes(series: Series, today: date) -> Iterator[date]:
    """The next days on which a game leaves a period, or comes to count for a report's "then"."""
    for first in (period.first_day(today) for period in Period if period is not Period.ALL):
        if within := series.since(first):
            yield today + (series.day(within.start) - first) + A_DAY
    for back in standing.USUAL_LOOKS_BACK:
        if later := series.since(standing.sunday_by(today - back) + A_DAY):
            yield standing.end_of_week(series.day(later.start)) + back


def _share(topic: PupilTopic, knowledge: Knowledge | None) -> None:
    """With the tables, which choose questions by it."""
    if topic.variant:
        return
    if knowledge:
        learners.store(topic.pupil_id, topic.game, topic.topic, knowledge)
    else:
        learners.forget(topic.pupil_id, topic.game, topic.topic)
