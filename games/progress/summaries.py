"""From a child's history on one subject to the rows that pages read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import fields
from datetime import date, datetime, time, timedelta

from django.db import transaction

from games.facts.knowledge import Knowledge, knowledge_in
from games.play import learners
from games.progress.history import History, Series
from games.progress.models import Figures, PupilTopic, Week
from games.progress.scope import SCOPES, Period, Scope, Where
from games.progress.standing import standing_of
from games.rules.fields import Json
from schoolgames.common.dataclass_json import from_json, to_json

NOTHING = range(0)
KNOWLEDGE = {each.name for each in fields(Knowledge)}
A_WEEK = timedelta(days=7)


def storable(value: object) -> Json:
    """Raises if it could not be read back, which would have it made again for ever."""
    stored: Json = to_json(value)
    from_json(type(value), stored)
    return stored


def store_figures(history: History) -> None:
    topic, today, everything = history.topic, history.school.today(), history.series[Where.ALL]
    old_weeks, new_weeks = _changed_weeks(history)
    rows, whole = list(_rows(history, today)), range(len(everything.games))
    standing = standing_of(everything.days, today, history.level_after)
    standing["levels_by_mark"] = history.levels_by_mark
    known = knowledge_in(history.summary(everything, whole, whole)) if whole else None
    ages_on = _next_change(everything.days, today)
    ages_at = ages_on and datetime.combine(ages_on, time(), history.school.zone)

    with transaction.atomic():
        # A slower worker must not overwrite what a faster one made of newer evidence.
        behind = PupilTopic.objects.filter(id=topic.id, computed_revision__lt=topic.revision)
        if behind.update(computed_revision=topic.revision, ages_at=ages_at, failures=0, **standing):
            topic.figures.all().delete()
            Figures.objects.bulk_create(rows)
            if old_weeks:
                topic.weeks.filter(id__in=old_weeks).delete()
            Week.objects.bulk_create(
                new_weeks,
                update_conflicts=True,
                unique_fields=["pupil_topic", "setting", "monday"],
                update_fields=["mark", "figures"],
            )
            history.keep_tallies()
            _share(topic, known)


def figures_in(history: History, scope: Scope) -> Json:
    """`figures` and `weeks` of any scope, complete in themselves. No figures if it has no play."""
    series = history.series[scope.setting]
    if not (picked := _in_scope(series, scope, history.school.today())):
        return {"figures": None}
    weeks = [
        {"week": str(monday), **to_json(history.summary(series, week, range(week.stop)))}
        for monday, week in _weeks(series, picked)
    ]
    return {"figures": storable(history.summary(series, picked, picked)), "weeks": weeks}


def _in_scope(series: Series, scope: Scope, today: date) -> range:
    days = series.days
    return range(bisect_left(days, scope.first_day(today)), bisect_right(days, scope.last_day))


def _weeks(series: Series, picked: range) -> Iterator[tuple[date, range]]:
    first = picked.start
    while first < picked.stop:
        monday = series.days[first] - timedelta(days=series.days[first].weekday())
        end = bisect_left(series.days, monday + A_WEEK, first, picked.stop)
        yield monday, range(first, end)
        first = end


def _rows(history: History, today: date) -> Iterator[Figures]:
    made: dict[int, tuple[Json, list[Json]]] = {}
    for scope in SCOPES:
        series = history.series[scope.setting]
        if not (picked := _in_scope(series, scope, today)):
            continue
        if (mark := series.mark(picked)) not in made:
            figures = storable(history.summary(series, picked, picked))
            made[mark] = figures, [{"week": str(day)} for day, _ in _weeks(series, picked)]
        figures, weeks = made[mark]
        monday, first_week = next(_weeks(series, picked))
        if picked.start and series.days[picked.start - 1] >= monday:  # the period cuts it short
            counts = to_json(history.summary(series, first_week, NOTHING))
            cut = {name: counts[name] for name in counts if name not in KNOWLEDGE}
            weeks = [weeks[0] | cut, *weeks[1:]]
        yield Figures(
            pupil_topic=history.topic,
            metrics_version=history.metrics.version,
            figures=figures,
            weeks=weeks,
            **scope.as_dict,
        )


def _changed_weeks(history: History) -> tuple[list[int], list[Week]]:
    """The ids of stored weeks that no longer have play, and the weeks to store anew."""
    rows = history.topic.weeks.values_list("setting", "monday", "id", "mark")
    stored = {(setting, monday): (id_, mark) for setting, monday, id_, mark in rows}
    made: dict[int, Json] = {}
    new = []
    for setting, series in history.series.items():
        for monday, week in _weeks(series, range(len(series.games))):
            so_far = range(week.stop)
            if stored.pop((setting, monday), (0, None))[1] != (mark := series.mark(so_far)):
                if mark not in made:
                    made[mark] = to_json(history.summary(series, week, so_far))
                row = Week(pupil_topic=history.topic, setting=setting, monday=monday, mark=mark)
                row.figures = made[mark]
                new.append(row)
    return [id_ for id_, _ in stored.values()], new


def _next_change(days: list[date], today: date) -> date | None:
    """The next day on which a game leaves a period, and so also counts for an earlier level."""
    firsts = (period.first_day(today) for period in Period if period is not Period.ALL)
    oldest = ((first, bisect_left(days, first)) for first in firsts)
    waits = [days[index] - first for first, index in oldest if index < len(days)]
    return today + min(waits) + timedelta(days=1) if waits else None


def _share(topic: PupilTopic, knowledge: Knowledge | None) -> None:
    """With the tables, which choose questions by it."""
    if topic.variant:
        return
    if knowledge:
        learners.store(topic.pupil_id, topic.game, topic.topic, knowledge)
    else:
        learners.forget(topic.pupil_id, topic.game, topic.topic)
