"""The rules of the fact round. docs/rules.md says them in words."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import ClassVar, NamedTuple, Self

from msgspec import to_builtins

from games.catalogue.rounds import planning
from games.catalogue.rounds.checks import Clock, Sitting, clock_for, read_sittings
from games.catalogue.rounds.options import MOST_QUESTIONS, RoundOptions
from games.catalogue.rounds.questions import Form, Question
from games.facts.learner import Learner
from games.rules import fields
from games.rules.bots import BotLevel
from games.rules.errors import Unreadable, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import Game, Move, replace, replaced
from games.spec.drills import Purpose

ANSWERS = range(10_000)
MILLISECONDS = range(2**31)
RETURNS_AFTER = 2  # other questions, so that the answer is remembered and not merely repeated
# A placement ends on this many misses among so many answers running. Slips seldom add up to it.
TOO_MANY_MISSES, AMONG_THE_LATEST = 6, 8


class Verdict(StrEnum):
    RIGHT = "right"
    FOLLOWED = "followed"  # right, with the way to it on the screen
    WRONG = "wrong"
    SKIPPED = "skipped"
    TIMED_OUT = "timed_out"  # without the right answer on the screen


class Stage(StrEnum):
    ASKED = "asked"
    TAUGHT = "taught"
    AGAIN = "again"


class Answer(Move, frozen=True):
    """The number typed; None for "I don't know"."""

    type: ClassVar[str] = "answer"

    answer: int | None
    corrected: bool = False  # while being taught, the child first typed a wrong number
    # In a timed check: how long the question was up, and whether it went before Enter.
    ms: int = 0
    cut_off: bool = False


class Due(NamedTuple):
    number: int  # of the question, in its seat's list
    stage: str


class Done(NamedTuple):
    number: int
    stage: str
    right: bool
    was_shown: bool  # the way to it, with the facts along it


class Round(Game[RoundOptions, Answer], frozen=True):
    """Children who share a tablet have a seat each, and do their rounds one after the other."""

    name = "rounds"
    version = 2
    seat_counts = range(1, 7)
    options_type = RoundOptions
    move_types = (Answer,)
    verdicts = Verdict
    good_verdicts = (Verdict.RIGHT, Verdict.FOLLOWED)  # so that a child who is taught pushes too
    shuffled_types: ClassVar = {"questions": list[list[Question]], "sittings": list[Sitting]}

    purpose: str
    table: int
    questions: tuple[tuple[Question, ...], ...]  # by seat
    due: tuple[Due, ...]  # of the seat to move, the next one first
    done: tuple[tuple[Done, ...], ...]  # by seat
    # By seat, in a timed check.
    sittings: tuple[Sitting, ...] = ()
    clocks: tuple[Clock | None, ...] = ()

    @classmethod
    def adapts(cls, options: RoundOptions) -> bool:
        return True

    @classmethod
    def shuffle(cls, options: RoundOptions, rng: Random, learners: Sequence[Learner] = ()) -> Json:
        plans = (planning.plan(options, learner, rng) for learner in learners)
        drawn: Json = {"questions": [[question.dump() for question in plan] for plan in plans]}
        if Purpose(options.purpose).is_timed:
            drawn["sittings"] = to_builtins([Sitting.of(learner) for learner in learners])
        return drawn

    @classmethod
    def start(cls, options: RoundOptions, seats: int, shuffled: Raw) -> Self:
        plans = fields.sequence(shuffled, "questions")
        if len(plans) != seats or not all(
            isinstance(plan, list) and 0 < len(plan) <= MOST_QUESTIONS for plan in plans
        ):
            raise Unreadable(
                gettext_noop("“questions” must hold 1 to %(most)s questions for each seat."),
                most=MOST_QUESTIONS,
            )
        questions = tuple(tuple(map(Question.read, plan)) for plan in plans)
        game = cls(0, options.purpose, options.topic, questions, _all(questions[0]), ((),) * seats)
        if not game.is_check:
            return game
        sittings = read_sittings(shuffled, seats)
        clocks = tuple(clock_for(options, sitting) for sitting in sittings)
        return replace(game, sittings=sittings, clocks=clocks)

    @classmethod
    def read_move(cls, raw: Raw) -> Answer:
        fields.word(raw, "type", [Answer.type])
        return Answer(
            fields.number_or_none(raw, "answer", ANSWERS),
            corrected=fields.flag(raw, "corrected", default=False),
            ms=fields.number(raw, "ms", MILLISECONDS, default=0),
            cut_off=fields.flag(raw, "cut_off", default=False),
            practice=fields.flag(raw, "practice", default=False),
        )

    @property
    def is_check(self) -> bool:
        return Purpose(self.purpose).is_timed

    @property
    def clock(self) -> Clock | None:
        """Of the seat to move."""
        return self.clocks[self.turn] if self.clocks and self.turn is not None else None

    def is_over_for(self, seat: int) -> bool:
        return self.turn is None or seat < self.turn

    @property
    def asking(self) -> Question:
        assert self.turn is not None
        number, stage = self.due[0]
        question = self.questions[self.turn][number]
        if stage == Stage.TAUGHT:
            return question.as_taught()
        return question.with_less_help() if stage == Stage.AGAIN else question

    @property
    def is_fresh(self) -> bool:
        """Whether the question is typed, and nothing in this round has given its answer away."""
        assert self.turn is not None
        asking, plan = self.asking, self.questions[self.turn]
        for done in self.done[self.turn]:
            met = plan[done.number]
            if met.fact.either_way == asking.fact.either_way:
                return False
            first, last = sorted((met.start, met.times))
            shown = [{times, met.table} for times in range(first, last + 1)]
            if done.was_shown and {asking.times, asking.table} in shown:
                return False
        return not asking.taught and asking.form != Form.CARDS

    def judge(self, seat: int, move: Answer) -> Verdict:
        self.require_turn(seat)
        if clock := self.clock:
            is_right = move.answer == self.asking.answer
            if move.ms > clock.left_ms or (move.cut_off and not is_right):
                return Verdict.TIMED_OUT
        if move.answer is None:
            return Verdict.SKIPPED
        if move.answer != self.asking.answer:
            return Verdict.WRONG
        return Verdict.FOLLOWED if self.asking.taught else Verdict.RIGHT

    def passing(self, question: Json | None) -> Answer | None:
        is_a_test = self.is_check or self.purpose == Purpose.PLACEMENT
        return None if is_a_test or self.asking.taught else Answer(None)

    def facts_met(self, seat: int, move: Answer) -> dict[str, bool]:
        asking = self.asking
        is_telling = not (asking.taught or self.is_check)
        return {str(asking.fact): move.answer == asking.answer} if is_telling else {}

    def after(self, seat: int, move: Answer, verdict: Verdict) -> Self:
        right = verdict in (Verdict.RIGHT, Verdict.FOLLOWED)
        (number, stage), *due = self.due
        done = (
            *self.done[seat],
            Done(number, stage, right, stage == Stage.TAUGHT or move.practice),
        )
        clocks = self.clocks
        if self.clock:
            clocks = replaced(clocks, seat, clock := self.clock.after(move.ms))
            due = due if clock.left_ms else []
        elif self.purpose == Purpose.PLACEMENT:
            due = [] if self._has_reached_their_limit(seat, done) else due
        elif not (right or stage == Stage.TAUGHT or self.is_check):
            # One that is missed again waits for another day.
            if stage == Stage.ASKED and self._brings_misses_back:
                due.insert(RETURNS_AFTER, Due(number, Stage.AGAIN.value))
            due.insert(0, Due(number, Stage.TAUGHT.value))
        after = replace(self, due=tuple(due), done=replaced(self.done, seat, done), clocks=clocks)
        if due:
            return after
        if seat + 1 == len(self.questions):
            return replace(after, turn=None)
        return replace(after, turn=seat + 1, due=_all(self.questions[seat + 1]))

    @property
    def _brings_misses_back(self) -> bool:
        """An introduction is kept short."""
        return self.purpose != Purpose.INTRODUCTION

    def _has_reached_their_limit(self, seat: int, done: Sequence[Done]) -> bool:
        latest = done[-AMONG_THE_LATEST:]
        misses = sum(not each.right for each in latest)
        return len(latest) == AMONG_THE_LATEST and misses >= TOO_MANY_MISSES

    def view(self, seat: int | None) -> Json:
        seen: Json = {"purpose": self.purpose, "times_table": self.table}
        if seat is None:
            return seen
        plan, is_on = self.questions[seat], seat == self.turn
        if self.is_check:
            clock = self.clocks[seat]
            seen["clock"] = clock and clock._asdict() | {"gap_ms": clock.gap_ms}
        return seen | {
            "asking": self.asking.dump() | self.due[0]._asdict() if is_on else None,
            "tables": [question.table for question in plan],
            "done": [
                {"times": plan[each.number].times, "table": plan[each.number].table}
                | each._asdict()
                | {"scored": self._has_scored(seat, each)}
                for each in self._told(seat)
            ],
        }

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(self._has_scored(seat, each) for each in self._told(seat))
            for seat in range(len(self.done))
        )

    def _told(self, seat: int) -> Sequence[Done]:
        """A check tells nothing of right and wrong until it is over."""
        return self.done[seat] if self.is_over_for(seat) or not self.is_check else ()

    def _has_scored(self, seat: int, done: Done) -> bool:
        """A question is worth a point, at once or when it comes back."""
        is_after_a_miss = (
            not self.questions[seat][done.number].taught and done.stage == Stage.TAUGHT
        )
        return done.right and not is_after_a_miss

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody plays against anybody."""
        return tuple(range(len(self.questions))) if self.finished else ()

    @property
    def progress(self) -> float:
        if self.turn is None:
            return 1
        answered = len(self.done[self.turn])
        return (self.turn + answered / (answered + len(self.due))) / len(self.questions)

    @property
    def bot_pace(self) -> float:
        return 0


class FirstRound(Round, frozen=True):
    """Two tables running with two misses each ended a placement, and every miss returned."""

    version = 1

    @property
    def _brings_misses_back(self) -> bool:
        return True

    def _has_reached_their_limit(self, seat: int, done: Sequence[Done]) -> bool:
        by_table = groupby(done, lambda each: self.questions[seat][each.number].table)
        misses = [sum(not each.right for each in answers) for _, answers in by_table]
        return sum(count >= 2 for count in misses[-2:]) == 2


def _all(plan: Sequence[Question]) -> tuple[Due, ...]:
    stages = (Stage.TAUGHT if question.taught else Stage.ASKED for question in plan)
    return tuple(Due(number, stage.value) for number, stage in enumerate(stages))


def stand_in(view: Json, level: BotLevel, rng: Random) -> Answer:
    """Answers are a child's own, so a bot only passes."""
    return Answer(None)
