"""From one child's games, oldest first, to their figures and their record. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from games.facts.fact import TIMES_TABLES
from games.facts.knowledge import FactRecord
from games.facts.occasions import Occasion
from games.facts.paper import MarkedSheet
from games.plans.weeks import monday_of
from games.spec.metrics import AnyFigures, Subject, TopicFigures
from games.spec.registry import GAMES

Counted = dict[Subject, AnyFigures]


class PupilGame(NamedTuple):
    """What one game showed of one child."""

    day: date
    subject: Subject
    evidence: Any
    setting: str = ""

    def facts_met(self, times_up_to: int) -> Occasion:
        if facts_met := GAMES[self.subject.game].metrics.facts_met:
            return facts_met(self.subject.topic, self.day, self.evidence, times_up_to)
        return Occasion(self.day, ())


class _Played(NamedTuple):
    day: date
    game: str
    occasion: Occasion


def count(games: Sequence[PupilGame], times_up_to: int) -> Counted:
    by_subject: defaultdict[Subject, list[Any]] = defaultdict(list)
    for game in games:
        by_subject[game.subject].append(game.evidence)
    return {
        subject: GAMES[subject.game].metrics.count(subject.topic, evidence, times_up_to)
        for subject, evidence in by_subject.items()
    }


def count_by_week(games: Sequence[PupilGame], times_up_to: int) -> dict[date, Counted]:
    """By each week's Monday."""
    weeks = groupby(games, lambda game: monday_of(game.day))
    return {monday: count(list(week), times_up_to) for monday, week in weeks}


def records_by_week(
    games: Sequence[PupilGame],
    times_up_to: int,
    since: date = date.min,
    sheets: Sequence[MarkedSheet] = (),
) -> Iterator[tuple[date, FactRecord]]:
    """The record after each week's last game or sheet, with its day. Always the latest, if any."""
    from games.facts.recording import Recording  # a web process does without numpy

    played = [_Played(game.day, game.subject.game, game.facts_met(times_up_to)) for game in games]
    tables = [table for each in played for table, _ in each.occasion.seen]
    tables += [fact.table for sheet in sheets for fact in sheet.outcomes]
    tables += [sheet.introduces for sheet in sheets if sheet.introduces]
    steps: list[_Played | MarkedSheet] = [*played, *sheets]
    steps.sort(key=lambda step: step.day)
    own_facts = {s.game: ease for s in steps if (ease := GAMES[s.game].metrics.own_facts)}
    recording = Recording(times_up_to, [table for table in tables if table], own_facts)
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        if isinstance(step, MarkedSheet):
            recording.see_sheet(step)
        else:
            recording.see_game(step.game, step.occasion)
        if following is None or monday_of(since) <= monday_of(step.day) < monday_of(following.day):
            yield step.day, recording.record()


def record_after(
    games: Sequence[PupilGame], times_up_to: int, sheets: Sequence[MarkedSheet] = ()
) -> FactRecord:
    latest = records_by_week(games, times_up_to, date.max, sheets)
    return next((record for _, record in latest), FactRecord())


def with_record(
    counted: Counted, record: FactRecord, times_up_to: int
) -> dict[Subject, TopicFigures[Any]]:
    """In the order of the games, each by rising topic.

    Every table of which the record knows anything has an entry, played as a card game or not.
    """
    no_games = GAMES[TIMES_TABLES].metrics.count
    unplayed = {Subject(TIMES_TABLES, n): no_games(n, (), times_up_to) for n in record.tables}
    in_order = sorted((unplayed | counted).items(), key=lambda each: _place(each[0]))
    return {subject: TopicFigures(subject, its, record.on(*subject)) for subject, its in in_order}


def _place(subject: Subject) -> tuple[int, int]:
    return list(GAMES).index(subject.game), subject.topic
