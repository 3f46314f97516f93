"""A round's answers go into the child's record. Its own figures only say how much was done."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import cast

from games.catalogue.rounds import rules
from games.catalogue.rounds.questions import Form
from games.catalogue.rounds.rules import Round, Stage, Verdict
from games.facts.fact import Fact
from games.facts.occasions import Answer, How, Occasion, occasion_of
from games.rules.records import Replay, Step
from games.spec.drills import Purpose
from games.spec.metrics import Metrics


@dataclass(frozen=True)
class FirstTries:
    asked: int
    right: int  # without help
    helped: int


@dataclass(frozen=True)
class Evidence(FirstTries):
    answers: tuple[Answer, ...]
    purpose: Purpose
    introduced: tuple[int, ...]  # tables


@dataclass(frozen=True)
class RoundFigures(FirstTries):
    games: int


def observe(played: Replay) -> dict[str, Evidence]:
    own: defaultdict[str, list[Step]] = defaultdict(list)
    for step in played.steps:
        if step.pupil is not None:
            own[step.pupil].append(step)
    return {pupil: _evidence(steps) for pupil, steps in own.items()}


def _evidence(steps: Sequence[Step]) -> Evidence:
    first = [step for step in steps if cast(Round, step.before).due[0].stage == Stage.ASKED]
    helped = [step for step in first if step.move.practice or step.aided]
    games = [cast(Round, step.before) for step in steps]
    purpose, tables = Purpose(games[0].purpose), sorted({game.asking.table for game in games})
    return Evidence(
        asked=len(first),
        right=sum(s.verdict is Verdict.RIGHT and not (s.move.practice or s.aided) for s in first),
        helped=len(helped),
        answers=tuple(_answers(steps)),
        purpose=purpose,
        introduced=tuple(tables) if purpose is Purpose.INTRODUCTION else (),
    )


def _answers(steps: Sequence[Step]) -> Iterator[Answer]:
    """A mistake always counts. A right answer counts unless the screen has given it away."""
    recalled: set[Fact] = set()  # so far in this round
    for step in steps:
        game, move = cast(Round, step.before), cast(rules.Answer, step.move)
        # Against a clock, no answer may only mean a slow one, and time never decides a state.
        if game.clock and step.verdict in (Verdict.TIMED_OUT, Verdict.SKIPPED):
            continue
        asking, is_right = game.asking, step.verdict in (Verdict.RIGHT, Verdict.FOLLOWED)
        fact, is_typed = asking.fact, not (step.aided or asking.taught or asking.form == Form.CARDS)
        if move.practice and not asking.taught:
            yield Answer(fact, How.HELPED)
        elif is_typed and (game.is_fresh or fact.either_way in recalled):
            yield Answer(fact, How.RIGHT if is_right else How.WRONG, _ms(game, move, step))
            if is_right:
                recalled.add(fact.either_way)
                continue
        elif step.verdict is Verdict.WRONG or move.corrected or not (is_right or asking.taught):
            yield Answer(fact, How.MISSED)
        recalled.discard(fact.either_way)


def _ms(game: Round, move: rules.Answer, step: Step) -> float | None:
    if not game.is_fresh or step.interrupted or move.cut_off or move.answer is None:
        return None
    return move.ms if game.is_check else step.think_ms  # which holds the gap before it too


def facts_met(table: int, day: date, evidence: Evidence, times_up_to: int) -> Occasion:
    return occasion_of(day, evidence.answers, times_up_to)._replace(
        is_placement=evidence.purpose is Purpose.PLACEMENT,
        is_timed_check=evidence.purpose.is_timed,
        introduced=evidence.introduced,
    )


def count(table: int, rounds: Sequence[Evidence], times_up_to: int) -> RoundFigures:
    return RoundFigures(
        asked=sum(each.asked for each in rounds),
        right=sum(each.right for each in rounds),
        helped=sum(each.helped for each in rounds),
        games=len(rounds),
    )


PUBLIC = ("games", "asked", "right", "helped")
METRICS = Metrics(
    version=4,
    evidence_type=Evidence,
    figures_type=RoundFigures,
    observe=observe,
    count=count,
    facts_met=facts_met,
    in_analyse=PUBLIC,
    in_api=PUBLIC,
)
