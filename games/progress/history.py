"""A child's games on one subject, summarised without reading the old ones again.

Stretches of games are tallied once. Whatever is kept carries the mark of the evidence behind it,
and evidence that changes gets a new mark, so nothing that is kept can go stale unnoticed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property, partial
from itertools import accumulate
from typing import Any, NamedTuple

from games.facts.knowledge import Knowledge, Level
from games.facts.observations import Occasion
from games.progress.counting import added
from games.progress.models import PupilTopic, Stretch
from games.progress.scope import Where
from games.spec.metrics import AnyFigures, Played, Tallies
from games.spec.registry import GAMES
from schoolgames.common import sql
from schoolgames.common.dataclass_json import Misshapen, from_text, to_json

GAMES_IN_A_STRETCH = 10
READ_AT_ONCE = 30
MARKS = 2**62

# Written out, and JSON as text, since the ORM would cost more than working out the figures.
LIST_GAMES = """
    SELECT evidence.id, table_id, started_at, setting, metrics_version FROM games_evidence evidence
    JOIN games_table ON games_table.id = table_id
    WHERE pupil_topic_id = %s ORDER BY started_at, table_id"""
READ_EVIDENCE = "SELECT id, CAST(facts AS TEXT) FROM games_evidence WHERE id IN ({})"
READ_STRETCHES = "SELECT mark, CAST(tally AS TEXT) FROM games_stretch WHERE pupil_topic_id = %s"


class Game(NamedTuple):
    evidence_id: int
    table_id: str
    started: datetime


class Series:
    """The games in one setting, oldest first. A range of their indexes picks some out."""

    def __init__(self, games: list[Game], days: list[date], salt: int) -> None:
        self.games, self.days = games, days
        each = (hash((game.evidence_id, game.started.timestamp(), salt)) for game in games)
        self._marks = list(accumulate(each, initial=0))

    def mark(self, picked: range) -> int:
        return (self._marks[picked.stop] - self._marks[picked.start]) % MARKS

    def __getitem__(self, picked: range) -> list[Game]:
        return self.games[picked.start : picked.stop]

    @property
    def stretches(self) -> list[range]:
        ends = range(GAMES_IN_A_STRETCH, len(self.games) + 1, GAMES_IN_A_STRETCH)
        return [range(end - GAMES_IN_A_STRETCH, end) for end in ends]


class History:
    """Stale evidence counts while it can be read. Its tables are noted, to be analysed again."""

    def __init__(self, topic: PupilTopic) -> None:
        self.topic, self.school = topic, topic.pupil.school
        self.metrics = GAMES[topic.game].metrics
        self.steps: Tallies[Any, Any, AnyFigures] = self.metrics.tallies
        self.stale_tables: set[str] = set()
        self.levels_by_mark: dict[str, str] = {}  # those that were asked for
        self._stored: dict[int, str] = {}  # these three by evidence id
        self._played: dict[int, Played[Any] | None] = {}
        self._occasions: dict[int, Occasion] = {}
        self._tallies: dict[int, object] = {}  # by mark
        self._summaries: dict[tuple[int, int], AnyFigures] = {}
        self.series = self._list_games()

    def _list_games(self) -> dict[Where, Series]:
        zone, found = self.school.zone, {setting: list[Game]() for setting in Where}
        for id_, table_id, started, setting, version in sql.run(LIST_GAMES, [self.topic.id]):
            if version != self.metrics.version:
                self.stale_tables.add(table_id)
            found[Where.ALL].append(
                game := Game(id_, table_id, sql.moment(started).astimezone(zone))
            )
            found.get(setting, []).append(game)
        salt = hash((self.metrics.version, self.school.times_up_to, *zone.key.encode()))
        return {
            setting: Series(games, [game.started.date() for game in games], salt)
            for setting, games in found.items()
        }

    def summary(self, series: Series, counted: range, known: range) -> AnyFigures:
        """The counts of some games, with the knowledge that the same or other games show."""
        key = series.mark(counted), series.mark(known)
        if key not in self._summaries:  # most scopes hold the same games as another
            self._summaries[key] = self._summarise(series, counted, known)
        return self._summaries[key]

    def level_after(self, games: int) -> Level:
        series, first = self.series[Where.ALL], range(games)
        if not (level := self.topic.levels_by_mark.get(mark := str(series.mark(first)))):
            has_facts = issubclass(self.metrics.figures_type, Knowledge)  # which give the level
            is_cheaper_uncounted = has_facts and games < len(series.games)
            level = self.summary(series, range(0) if is_cheaper_uncounted else first, first).level
        self.levels_by_mark[mark] = level
        return Level(level)

    def _summarise(self, series: Series, counted: range, known: range) -> AnyFigures:
        tally = added(list(self._tallies_of(series, counted)))
        occasions = self._newest_first(series[known])
        return self.steps.figures(self.topic.topic, tally, occasions, self.school.times_up_to)

    def _tallies_of(self, series: Series, counted: range) -> Iterator[object]:
        """Of the whole stretches in the range, and of the loose games at either end."""
        size = GAMES_IN_A_STRETCH
        cuts = [counted.start, *range(counted.start // size * size + size, counted.stop, size)]
        for part in map(range, cuts, [*cuts[1:], counted.stop]):
            if (mark := series.mark(part)) not in self._tallies:
                kept = self._kept.get(mark) if len(part) == size else None
                self._tallies[mark] = kept or self.steps.tally(
                    self.topic.topic, self._read(series[part], also=series[counted][:READ_AT_ONCE])
                )
            yield self._tallies[mark]

    @cached_property
    def _kept(self) -> dict[int, object]:
        """The stored tallies, by mark. None stands for one that cannot be read."""
        kept: dict[int, object] = {}
        for mark, tally in sql.run(READ_STRETCHES, [self.topic.id]):
            kept[mark] = None
            with suppress(Misshapen):
                kept[mark] = from_text(self.steps.tally_type, tally)
        return kept

    def keep_tallies(self) -> None:
        wanted = {each.mark(part) for each in self.series.values() for part in each.stretches}
        sound = {mark for mark in wanted if self._kept.get(mark)}
        if unwanted := self._kept.keys() - sound:
            self.topic.stretches.filter(mark__in=unwanted).delete()
        Stretch.objects.bulk_create(
            (
                Stretch(pupil_topic=self.topic, mark=mark, tally=to_json(self._tallies[mark]))
                for mark in wanted - sound
            ),
            ignore_conflicts=True,
        )

    def _newest_first(self, games: list[Game]) -> Iterator[Occasion]:
        occasion_of = partial(self.steps.occasion, self.topic.topic)
        for end in range(len(games), 0, -1):
            game = games[end - 1]
            if game.evidence_id not in self._occasions:
                for played in self._read([game], also=games[max(end - READ_AT_ONCE, 0) : end]):
                    self._occasions[game.evidence_id] = occasion_of(played)
            if game.evidence_id in self._occasions:
                yield self._occasions[game.evidence_id]

    def _read(self, games: Sequence[Game], also: Sequence[Game] = ()) -> list[Played[Any]]:
        """If that takes a query, it also fetches what is likely to be wanted next."""
        if any(game.evidence_id not in self._stored for game in games):
            ids = {game.evidence_id for game in (*games, *also)} - self._stored.keys()
            rows = sql.run_for_each(READ_EVIDENCE, [], ids)
            self._stored |= dict.fromkeys(ids, "null") | dict(rows)  # one may have gone meanwhile
        for game in games:
            if game.evidence_id not in self._played:
                self._played[game.evidence_id] = self._parse(game)
        return [played for game in games if (played := self._played[game.evidence_id])]

    def _parse(self, game: Game) -> Played[Any] | None:
        try:
            evidence = from_text(self.metrics.evidence_type, self._stored[game.evidence_id])
        except Misshapen:
            self.stale_tables.add(game.table_id)
            return None
        return Played(game.started, evidence, self.school.times_up_to)
