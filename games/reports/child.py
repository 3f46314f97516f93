"""The figures on one child from which their report is worded."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from typing import Any

from accounts.models import Pupil, School
from games.assignments.sheets import Sheet
from games.facts.fact import TIMES_TABLES
from games.facts.knowledge import FactRecord, Knowledge, Level, Trouble
from games.facts.learner import Learner
from games.facts.what_next import NextStep, what_next
from games.play.learners import records_on
from games.progress.evidence import games_of, sheets_of
from games.progress.figures import PupilFigures, figures_of, weeks_of
from games.progress.history import record_after
from games.progress.scope import EVERYTHING, Scope
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES, by_subject

LOOKS_BACK = timedelta(weeks=6)  # where no period says how far


@dataclass(frozen=True)
class OnSubject:
    """How a child does on one subject that has facts: a row of the map."""

    subject: Subject
    played: list[TopicFigures[Any]]  # within the scope
    then: Knowledge
    now: Knowledge
    weeks: Callable[[Subject], Mapping[date, Any]]  # within the scope


@dataclass(frozen=True)
class ReportedChild:
    in_scope: PupilFigures
    learner: Learner  # as they were `now`
    games_left_out: int  # by the scope
    sheets: int  # that were marked, within the scope's days
    earlier: FactRecord
    then: date | None  # None until there is an earlier week to compare with
    now: date
    is_up_to_date: bool  # `now` is today
    step: NextStep
    subjects: list[OnSubject]


def children(school: School, pupils: Collection[Pupil], scope: Scope) -> Iterator[ReportedChild]:
    """A scope chooses the games that are counted, and the days on which the record is read."""
    today, ids = school.today(), [pupil.id for pupil in pupils]
    now, first_day = min(today, scope.last_day), scope.first_day(today)
    then = now - LOOKS_BACK if first_day == date.min else first_day - timedelta(days=1)
    read = {each: figures_of(pupils, each) for each in {scope, EVERYTHING}}
    earlier = records_on(then, ids)
    later = {child.pupil.id: child.learner.record for child in read[scope]}
    if now < today:  # only whole weeks are stored
        games = games_of(school, ids, Scope(dates=(date.min, now)).tables(school, "table__"))
        sheets = sheets_of(ids, until=now)
        later = {id_: record_after(games[id_], school.times_up_to, sheets[id_]) for id_ in ids}
    on_paper = Sheet.objects.filter(pupil__in=ids, done_on__range=(first_day, now))
    marked = Counter(on_paper.values_list("pupil", flat=True))
    for in_scope, everything in zip(read[scope], read[EVERYTHING], strict=True):
        pupil = in_scope.pupil
        learner = replace(in_scope.learner, record=later[pupil.id])
        step = what_next(learner)
        subjects = [
            OnSubject(
                subject,
                _played(in_scope, subject),
                earlier[pupil.id].on(*subject),
                learner.knows(*subject),
                partial(weeks_of, pupil, scope=scope),
            )
            for subject in _on_the_map(in_scope, learner.record, step)
        ]
        yield ReportedChild(
            in_scope,
            learner,
            games_in(everything) - games_in(in_scope),
            marked[pupil.id],
            earlier[pupil.id],
            then if by_subject(earlier[pupil.id]) else None,
            now,
            now == today,
            step,
            subjects,
        )


def _on_the_map(child: PupilFigures, record: FactRecord, step: NextStep) -> list[Subject]:
    """Also what was only played with an aid or in a team, and the table of each named fact."""
    shown = {subject for subject, known in by_subject(record).items() if _says_something(known)}
    shown |= {Subject(TIMES_TABLES, fact.table) for fact in step.facts}
    for (game, topic), found in child.topics.items():
        if (spec := GAMES[game]).for_families.facts and _games(found):
            shown.add(Subject(game, topic if game == TIMES_TABLES else spec.usual_topic))
    return sorted(shown, key=lambda subject: (list(GAMES).index(subject.game), subject.topic))


def _says_something(known: Knowledge) -> bool:
    """Not a table of which a few facts came up the other way round, or none at all."""
    has_level = known.level is not Level.UNCLEAR and known.level_days > 0
    return known.is_begun or has_level or known.trouble is Trouble.TAPS_BLINDLY


def _played(child: PupilFigures, subject: Subject) -> list[TopicFigures[Any]]:
    """All topics of a game with facts of its own are about the same facts."""
    played = filter(_games, child.games[subject.game])
    return [each for each in played if subject.game != TIMES_TABLES or each.subject == subject]


def _games(found: TopicFigures[Any]) -> int:
    return GAMES[found.subject.game].for_families.played(found.figures)


def games_in(child: PupilFigures) -> int:
    return sum(map(_games, child.topics.values()))
