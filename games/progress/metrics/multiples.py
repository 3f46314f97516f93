"""A child's figures on one multiple."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple, cast

from games.progress.metrics.evidence import FEWEST_EVENTS, GameEvidence, counts_for, rate
from games.progress.metrics.hesitation import TimedMove, hesitation
from games.progress.metrics.skill import Level, Skill, Trial
from games.rules.fields import Json
from games.rules.game import Verdict
from games.rules.multiples import CARDS, WARM_UP, Check, Multiples, Play, busting, is_safe
from games.rules.records import Replay, Step

RECENT_GAMES = 10
SMALLEST_SCORED_PILE = 4  # busting on a smaller pile can be a tactic
SHORTEST_THINK_MS = 300
LONGEST_THINK_MS = 60_000


class Turn(NamedTuple):
    hand_size: int
    busting: int
    safe: int
    pile_size: int
    total: int
    played_safe: bool
    bust: bool
    think_ms: float | None  # None unless the clock ran undisturbed on a comparable move

    @property
    def is_choice(self) -> bool:
        return 0 < self.busting < self.hand_size

    @property
    def is_scored(self) -> bool:
        return (
            not self.played_safe
            and self.pile_size >= SMALLEST_SCORED_PILE
            and 0 < self.busting < self.hand_size - self.safe
        )

    @property
    def is_timed(self) -> bool:
        return (
            self.think_ms is not None
            and SHORTEST_THINK_MS <= self.think_ms <= LONGEST_THINK_MS
            and self.hand_size > 1
            and not self.bust
        )


class Answer(NamedTuple):
    total: int
    right: bool


def observe(played: Replay) -> dict[str, Json]:
    seen: defaultdict[str, Json] = defaultdict(lambda: {"turns": [], "answers": []})
    for step in played.steps:
        if (pupil := counts_for(step)) is None:
            continue
        if isinstance(step.move, Check):
            seen[pupil]["answers"].append(Answer(step.move.total, step.verdict is Verdict.RIGHT))
        else:
            seen[pupil]["turns"].append(_turn(step))
    return {
        pupil: facts
        for pupil, facts in seen.items()
        if len(facts["turns"]) + len(facts["answers"]) >= FEWEST_EVENTS
    }


def _turn(step: Step) -> Turn:
    game, card = cast(Multiples, step.before), cast(Play, step.move).card
    hand, opens_game = game.hands[step.seat], game.last is None
    return Turn(
        hand_size=len(hand),
        busting=len(busting(game.total, hand, game.multiple)),
        safe=sum(is_safe(game.total, held, game.multiple) for held in hand),
        pile_size=len(game.pile),
        total=game.total,
        played_safe=is_safe(game.total, card, game.multiple),
        bust=step.verdict is not Verdict.OK,
        think_ms=None if step.interrupted or opens_game else step.think_ms,
    )


def summarise(topic: int, games: Sequence[GameEvidence]) -> Json:
    turns, answers, recent = _turns(games), _answers(games), games[-RECENT_GAMES:]
    choices = [turn for turn in turns if turn.is_choice]
    errors = sum(turn.bust for turn in choices)
    trials = [] if topic == WARM_UP else list(_trials(topic, recent))
    skill = Skill(trials) if trials else None
    timed = [
        TimedMove(cast(float, turn.think_ms), turn.played_safe, turn.hand_size, turn.total)
        for turn in turns
        if turn.is_timed
    ]
    return {
        "games": len(games),
        "choices": len(choices),
        "errors": errors,
        "error_rate": rate(errors, len(choices)),
        "chance_rate": rate(fsum(turn.busting / turn.hand_size for turn in choices), len(choices)),
        "skill": skill and skill.estimate(),
        "level": (skill.level(len(games)) if skill else Level.UNCLEAR).value,
        "level_days": len({game.started.date() for game in recent}),
        "checks": len(answers),
        "checks_right": sum(answer.right for answer in answers),
        "hesitation": hesitation(timed),
    }


def headline(figures: Json) -> Json:
    kept = ("games", "choices", "errors", "error_rate", "chance_rate", "skill", "level")
    times = ("safe_ms", "non_safe_ms", "ratio", "low", "high")
    return {
        **{key: figures[key] for key in kept},
        "hesitation": {key: figures["hesitation"][key] for key in times},
    }


def strength(figures: Json) -> float | None:
    return figures["skill"]["mean"] if figures["skill"] else None


def _turns(games: Sequence[GameEvidence]) -> list[Turn]:
    return [Turn(*turn) for game in games for turn in game.facts["turns"]]


def _answers(games: Sequence[GameEvidence]) -> list[Answer]:
    return [Answer(*answer) for game in games for answer in game.facts["answers"]]


def _trials(multiple: int, games: Sequence[GameEvidence]) -> Iterator[Trial]:
    for turn in _turns(games):
        if turn.is_scored:
            yield Trial(turn.busting / (turn.hand_size - turn.safe), failed=turn.bust)
    for answer in _answers(games):
        yield Trial(1 - 1 / min(multiple, len(CARDS)), failed=not answer.right)
