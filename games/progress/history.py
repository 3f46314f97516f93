"""A child's games on one subject, summarised without reading the old ones again.

What was worked out of old games is kept as a memo. Each carries the mark of the evidence behind
it, and evidence that changes gets a new mark, so no memo can go stale unnoticed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from accounts.models import Pupil, School
from games.facts.observations import Occasion
from games.play.models import Table
from games.progress import backlog
from games.progress.counting import added
from games.progress.models import Memo, PupilTopic
from games.progress.scope import Scope, Where
from games.progress.series import (
    MARKS,
    Game,
    Series,
    in_zone,
    marks_of,
    split_off_last_stretch,
    stretches,
)
from games.spec.metrics import AnyFigures, Played, Subject, Tallies
from games.spec.registry import GAMES
from schoolgames.common import sql
from schoolgames.common.dataclass_json import Misshapen, from_text

T = TypeVar("T")

READ_AT_ONCE = 20

# Written out, and JSON as text, since the ORM would cost more than working out the figures.
LIST_GAMES = """
    SELECT evidence.id, CAST(started_at AS TEXT), setting, metrics_version
    FROM games_evidence evidence JOIN games_table ON games_table.id = table_id
    WHERE pupil_topic_id = %s ORDER BY games_table.started_at, table_id"""
READ_EVIDENCE = "SELECT id, CAST(facts AS TEXT) FROM games_evidence WHERE id IN ({})"
READ_MEMOS = "SELECT mark, CAST(content AS TEXT) FROM games_memo WHERE pupil_topic_id = %s"


class History:
    """Stale evidence counts while it can be read. What cannot is left out, and queued at once."""

    def __init__(self, topic: PupilTopic, school: School) -> None:
        self.topic, self.school = topic, school
        self.metrics = GAMES[topic.game].metrics
        self.steps: Tallies[Any, Any, AnyFigures] = self.metrics.tallies
        self.stale: set[int] = set()  # these four by evidence id
        self._stored: dict[int, str] = {}
        self._played: dict[int, Played[Any] | None] = {}
        self._occasions: dict[int, Occasion] = {}
        self._tallies: dict[int, object] = {}  # these three by mark
        self._summaries: dict[int, AnyFigures] = {}
        self._memos: dict[int, Any] = {}  # those that were needed

    @cached_property
    def series(self) -> dict[Where, Series]:
        rows, version = sql.run(LIST_GAMES, [self.topic.id]), self.metrics.version
        self.stale.update(id_ for id_, _, _, made_by in rows if made_by != version)
        games = {where: [row[:2] for row in rows if row[2] == where] for where in Where}
        games[Where.ALL], zone = [row[:2] for row in rows], self.school.zone
        marks = marks_of(games[Where.ALL], f"{version} {self.school.times_up_to} {zone.key}")
        return {where: Series(its, marks, zone) for where, its in games.items()}

    @property
    def has_gaps(self) -> bool:
        """Whether some evidence that was needed could not be read."""
        return not all(self._played.values())

    def summary(self, series: Series, picked: range) -> AnyFigures:
        if (mark := series.mark(picked)) not in self._summaries:  # most scopes equal another
            occasions = self._newest_first(series[picked])
            self._summaries[mark] = self._figures(self._tally(series, picked), occasions)
        return self._summaries[mark]

    def on(self, day: date, setting: Where = Where.ALL) -> AnyFigures | None:
        """The figures as they stood at the end of that day. None before the first game."""
        series = self.series[setting]
        if not (picked := series.until(day)):
            return None
        mark = (series.mark(picked) + 1) % MARKS  # apart from the tally of the same games
        shape: type[AnyFigures] = self.metrics.figures_type
        return self._memo(mark, shape, lambda: self.summary(series, picked))

    def weeks(self, scope: Scope, *, knowing: bool = False) -> dict[date, Any]:
        """Each week's counts by its Monday, and if `knowing` all that was known by its end."""
        series, found = self.series[scope.setting], {}
        picked = series.within(scope, self.school.today())
        self._read(series[picked])
        for monday, week in series.weeks(picked):
            if all(self._played[id_] for id_, _ in series[week]):
                occasions = self._newest_first(series.games[: week.stop] if knowing else [])
                found[monday] = self._figures(self._count(series, week), occasions)
        return found

    def keep_memos(self) -> None:
        """Those that were needed, and every whole stretch, which a period needs as it moves on."""
        whole = {
            series.mark(part)
            for series in self.series.values()
            for part in stretches(range(len(series.games)))
        }
        if unwanted := self._kept.keys() - whole - self._memos.keys():
            self.topic.memos.filter(mark__in=unwanted).delete()
        Memo.objects.bulk_create(
            (
                Memo(pupil_topic=self.topic, mark=mark, content=self._memos[mark])
                for mark in self._memos.keys() - self._kept.keys()
            ),
            update_conflicts=True,
            unique_fields=["pupil_topic", "mark"],
            update_fields=["content"],
        )

    def _figures(self, tally: object, newest_first: Iterator[Occasion]) -> AnyFigures:
        return self.steps.figures(self.topic.topic, tally, newest_first, self.school.times_up_to)

    def _tally(self, series: Series, picked: range) -> object:
        """One more game adds only to the last stretch. All before that is a single memo."""
        settled, last = split_off_last_stretch(picked)
        loose = self._count(series, last)
        return added([self._settled(series, settled), loose]) if settled else loose

    def _settled(self, series: Series, picked: range) -> object:
        def make() -> object:
            earlier, last = split_off_last_stretch(picked)
            if not earlier:
                return self._count(series, last)
            parts = [earlier, last] if series.mark(earlier) in self._kept else stretches(picked)
            return added([self._settled(series, part) for part in parts])

        return self._memo(series.mark(picked), self.steps.tally_type, make)

    def _count(self, series: Series, picked: range) -> object:
        if (mark := series.mark(picked)) not in self._tallies:
            played = self._read(series[picked], also=series.games[: picked.stop][-READ_AT_ONCE:])
            self._tallies[mark] = self.steps.tally(self.topic.topic, played)
        return self._tallies[mark]

    def _memo(self, mark: int, shape: type[T], make: Callable[[], T]) -> T:
        if mark not in self._memos:
            with suppress(KeyError, Misshapen):
                self._memos[mark] = from_text(shape, self._kept[mark])
        if mark not in self._memos:
            self._kept.pop(mark, None)  # it is damaged
            self._memos[mark] = make()
        found: T = self._memos[mark]
        return found

    @cached_property
    def _kept(self) -> dict[int, str]:
        return dict(sql.run(READ_MEMOS, [self.topic.id]))

    def _newest_first(self, games: list[Game]) -> Iterator[Occasion]:
        for end in range(len(games), 0, -1):
            id_, _ = game = games[end - 1]
            if id_ not in self._occasions:
                for played in self._read([game], also=games[max(end - READ_AT_ONCE, 0) : end]):
                    self._occasions[id_] = self.steps.occasion(self.topic.topic, played)
            if id_ in self._occasions:
                yield self._occasions[id_]

    def _read(self, games: Sequence[Game], also: Sequence[Game] = ()) -> list[Played[Any]]:
        """If that takes a query, it also fetches what is likely to be wanted next."""
        if any(id_ not in self._stored for id_, _ in games):
            ids = {id_ for id_, _ in (*games, *also)} - self._stored.keys()
            rows = sql.run_for_each(READ_EVIDENCE, [], ids)
            self._stored |= dict.fromkeys(ids, "null") | dict(rows)  # one may have gone meanwhile
        new = {id_: self._parse(id_, started) for id_, started in games if id_ not in self._played}
        self._played |= new
        if unreadable := [id_ for id_, played in new.items() if not played]:
            backlog.start_afresh(Table.objects.filter(evidence__in=unreadable))
        return [played for id_, _ in games if (played := self._played[id_])]

    def _parse(self, id_: int, started: str) -> Played[Any] | None:
        try:
            evidence = from_text(self.metrics.evidence_type, self._stored[id_])
        except Misshapen:
            return None
        return Played(in_zone(started, self.school.zone), evidence, self.school.times_up_to)


def histories_of(school: School, pupils: Iterable[Pupil]) -> dict[tuple[str, Subject], History]:
    """By pupil id and subject. None reads a game before it is asked something."""
    topics = PupilTopic.objects.filter(pupil__in=pupils, game__in=GAMES)
    return {(topic.pupil_id, topic.subject): History(topic, school) for topic in topics}
