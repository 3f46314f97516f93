"""A round's answers count towards the times tables. Its own figures only say how much was done."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from games.catalogue.multiples.evidence import Evidence
from games.catalogue.multiples.rules import Multiples
from games.catalogue.rounds.rules import Round, Stage, Verdict
from games.facts.knowledge import Level
from games.facts.observations import Recall
from games.rules.records import Replay, Step
from games.spec.metrics import Lent, Metrics, Played, Subject, only_counts


@dataclass(frozen=True)
class Tally:
    """Of the first tries in one round."""

    asked: int
    right: int  # without help
    helped: int


@dataclass(frozen=True)
class RoundFigures(Tally):
    games: int

    @property
    def level(self) -> Level:
        return Level.UNCLEAR  # it is the times table that has one

    @property
    def strength(self) -> float | None:
        return self.right / self.asked if self.asked else None


def _own_answers(played: Replay) -> Iterator[tuple[str, Round, Step]]:
    return ((s.pupil, cast(Round, s.before), s) for s in played.steps if s.pupil is not None)


def _was_helped(step: Step) -> bool:
    return step.move.practice or step.aided


def lends(played: Replay) -> Lent:
    """Saying "I don't know" is a miss. An answer after help is neither that nor a success."""
    found: defaultdict[tuple[str, int], list[Recall]] = defaultdict(list)
    for pupil, game, step in _own_answers(played):
        if game.is_fresh and not _was_helped(step):
            right = step.verdict is Verdict.RIGHT
            found[pupil, game.asking.table].append(Recall(game.asking.times, right))
    return {
        (pupil, Subject(Multiples.name, table)): Evidence(recalls=tuple(recalls))
        for (pupil, table), recalls in found.items()
    }


def observe(played: Replay) -> dict[str, Tally]:
    first_tries: defaultdict[str, list[Step]] = defaultdict(list)
    for pupil, game, step in _own_answers(played):
        if game.due[0].stage == Stage.ASKED:
            first_tries[pupil].append(step)
    return {
        pupil: Tally(
            asked=len(steps),
            right=sum(step.verdict is Verdict.RIGHT and not _was_helped(step) for step in steps),
            helped=sum(map(_was_helped, steps)),
        )
        for pupil, steps in first_tries.items()
    }


def count(table: int, played: Sequence[Played[Tally]]) -> RoundFigures:
    tallies = [each.evidence for each in played]
    return RoundFigures(
        asked=sum(tally.asked for tally in tallies),
        right=sum(tally.right for tally in tallies),
        helped=sum(tally.helped for tally in tallies),
        games=len(tallies),
    )


PUBLIC = ("games", "asked", "right", "helped")
METRICS = Metrics(
    version=1,
    evidence_type=Tally,
    figures_type=RoundFigures,
    observe=observe,
    tallies=only_counts(RoundFigures, count),
    lends=lends,
    has_turnarounds=False,
    in_analyse=PUBLIC,
    in_api=PUBLIC,
    more_columns=(),
)
