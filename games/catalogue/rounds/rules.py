"""The rules of the fact round. docs/rules.md says them in words."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import ClassVar, NamedTuple, Self

from games.catalogue.rounds import planning
from games.catalogue.rounds.options import RoundOptions
from games.catalogue.rounds.questions import Form, Question
from games.facts.learner import Learner
from games.rules import fields
from games.rules.bots import BotLevel
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import Game, Move, replace, replaced
from games.rules.given_facts import GivenFact
from games.spec.drills import Purpose

ANSWERS = range(10_000)
MOST_QUESTIONS = 100
RETURNS_AFTER = 2  # other questions, so that the answer is remembered and not merely repeated
# A placement ends once this many tables running have each had this many misses.
HARD_TABLES, MISSES_IN_A_HARD_TABLE = 2, 2


class Verdict(StrEnum):
    RIGHT = "right"
    FOLLOWED = "followed"  # right, with the way to it on the screen
    WRONG = "wrong"
    SKIPPED = "skipped"


class Stage(StrEnum):
    ASKED = "asked"
    TAUGHT = "taught"
    AGAIN = "again"


class Answer(Move, frozen=True):
    """The number typed or the card tapped; None for "I don't know"."""

    type: ClassVar[str] = "answer"

    answer: int | None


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
    version = 1
    seat_counts = range(1, 4)
    options_type = RoundOptions
    move_types = (Answer,)
    verdicts = Verdict
    shuffled_types: ClassVar = {"questions": list[list[Question]]}

    purpose: str
    table: int
    questions: tuple[tuple[Question, ...], ...]  # by seat
    due: tuple[Due, ...]  # of the seat to move, the next one first
    done: tuple[tuple[Done, ...], ...]  # by seat

    @classmethod
    def adapts(cls, options: RoundOptions) -> bool:
        return True

    @classmethod
    def shuffle(cls, options: RoundOptions, rng: Random, learners: Sequence[Learner] = ()) -> Json:
        plans = (planning.plan(options, learner, rng) for learner in learners)
        return {"questions": [[question.dump() for question in plan] for plan in plans]}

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
        return cls(0, options.purpose, options.topic, questions, _all(questions[0]), ((),) * seats)

    @classmethod
    def read_move(cls, raw: Raw) -> Answer:
        fields.word(raw, "type", [Answer.type])
        practice = fields.flag(raw, "practice", default=False)
        return Answer(fields.number_or_none(raw, "answer", ANSWERS), practice=practice)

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
            if met.table == asking.table and met.times == asking.times:
                return False
            first, last = sorted((met.start, met.times))
            shown = [{times, met.table} for times in range(first, last + 1)]
            if done.was_shown and {asking.times, asking.table} in shown:
                return False
        return not asking.taught and asking.form != Form.CARDS

    def judge(self, seat: int, move: Answer) -> Verdict:
        self.require_turn(seat)
        if move.answer is None:
            return Verdict.SKIPPED
        if self.asking.cards and move.answer not in self.asking.cards:
            raise IllegalMove(gettext_noop("That is not one of the cards."))
        if move.answer != self.asking.answer:
            return Verdict.WRONG
        return Verdict.FOLLOWED if self.asking.taught else Verdict.RIGHT

    def facts_met(self, seat: int, move: Answer) -> dict[str, bool]:
        asking = self.asking
        fact = GivenFact(asking.times, asking.table)
        return {} if asking.taught else {str(fact): move.answer == asking.answer}

    def after(self, seat: int, move: Answer, verdict: Verdict) -> Self:
        right = verdict in (Verdict.RIGHT, Verdict.FOLLOWED)
        (number, stage), *due = self.due
        done = (
            *self.done[seat],
            Done(number, stage, right, stage == Stage.TAUGHT or move.practice),
        )
        if self.purpose == Purpose.PLACEMENT:
            due = [] if self._has_reached_their_limit(seat, done) else due
        elif not right and stage != Stage.TAUGHT:
            if stage == Stage.ASKED:  # one that is missed again waits for another day
                due.insert(RETURNS_AFTER, Due(number, Stage.AGAIN.value))
            due.insert(0, Due(number, Stage.TAUGHT.value))
        after = replace(self, due=tuple(due), done=replaced(self.done, seat, done))
        if due:
            return after
        if seat + 1 == len(self.questions):
            return replace(after, turn=None)
        return replace(after, turn=seat + 1, due=_all(self.questions[seat + 1]))

    def _has_reached_their_limit(self, seat: int, done: Sequence[Done]) -> bool:
        by_table = groupby(done, lambda each: self.questions[seat][each.number].table)
        misses = [sum(not each.right for each in answers) for _, answers in by_table]
        return sum(n >= MISSES_IN_A_HARD_TABLE for n in misses[-HARD_TABLES:]) == HARD_TABLES

    def view(self, seat: int | None) -> Json:
        seen: Json = {"purpose": self.purpose, "times_table": self.table}
        if seat is None:
            return seen
        plan, is_on = self.questions[seat], seat == self.turn
        return seen | {
            "asking": self.asking.dump() | self.due[0]._asdict() if is_on else None,
            "tables": [question.table for question in plan],
            "done": [
                {"times": plan[each.number].times, "table": plan[each.number].table}
                | each._asdict()
                | {"scored": self._has_scored(seat, each)}
                for each in self.done[seat]
            ],
        }

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(self._has_scored(seat, each) for each in own) for seat, own in enumerate(self.done)
        )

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


def _all(plan: Sequence[Question]) -> tuple[Due, ...]:
    stages = (Stage.TAUGHT if question.taught else Stage.ASKED for question in plan)
    return tuple(Due(number, stage.value) for number, stage in enumerate(stages))


def stand_in(view: Json, level: BotLevel, rng: Random) -> Answer:
    """Answers are a child's own, so a bot only passes."""
    return Answer(None)
