"""Simulated pupils at the times tables, for the demo, the benchmark and the tests.

They see only their seat's view, and what they know is known. Their times and slips follow the
answers typed on MatMat, as published by the Adaptive Learning group at Masaryk University: four
seconds for an easy fact, twice that for a hard one, and up to one in six wrong even if it is easy.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import log2
from random import Random
from typing import NamedTuple

from games.catalogue.multiples.cards import CARDS, jumped, safe_cards
from games.catalogue.multiples.events import Form, Play, Recall
from games.facts.fact import TIMES, Fact, facts_of
from games.rules.fields import Json
from games.rules.game import Move
from games.rules.game import replace as changed
from games.spec.demo import Aptitude, Demo, Trait, skill_then, think_ms

TOPICS = dict(enumerate((7, 7, 7, 4, 3, 5, 10, 2)))  # in the demo, by how many weeks ago
GAIN_A_WEEK = 3.5  # of playing a table multiplies the odds of knowing its facts
BACK_FROM_HOLIDAY = 1  # weeks ago
EVERY_FACT = frozenset(Fact(times, table).either_way for times in TIMES for table in TIMES)
HARD_FACTS = frozenset(fact for fact in EVERY_FACT if {1, 2, 5, 10}.isdisjoint(fact))
BLIND_SECONDS, LOOKS_AWAY, LONGEST_LOOK = 0.9, 0.05, 30
RIGHT_WITH_HELP = 0.9


class Habit(StrEnum):
    NONE = "none"
    SAFE_FIRST = "safe cards first"
    SAFE_LAST = "safe cards last"
    IN_ORDER = "cards in order"
    RUSHING = "rushing"  # taps half of all cards at once, whatever they know
    PLANS = "plans the jumps"  # with the smallest card that will do, and keeps the big ones


class Attempt(NamedTuple):
    is_right: bool
    is_helped: bool
    ms: int


@dataclass(frozen=True)
class MultiplesPupil:
    """Flawless, unless told otherwise. Facts are given with the smaller number first."""

    care: float = 1  # the share of moves for which they look at all
    lacks: frozenset[Fact] = frozenset()
    half_knows: frozenset[Fact] = frozenset()
    works_out: frozenset[Fact] = frozenset()  # by counting up to them
    believes: Mapping[int, int] = field(default_factory=dict)  # products, and how far out each is
    overlooks: float = 0  # a known fact among the cards
    mistypes: float = 0  # the answer to a known fact
    luck: float = 0  # with a fact that they lack
    false_alarms: float = 0  # for each harmless card
    beyond: float = 1  # the chance of seeing a multiple past ten times
    misadds: float = 0  # the share of sums that come out one or two wrong
    asks_for_help: float = 0  # with a fact that they lack
    habit: Habit = Habit.NONE
    typing: float = 4  # seconds, for an answer that needs no thought
    counting: float = 1  # seconds a step

    def act(self, view: Json, question: Json | None, rng: Random) -> tuple[Move, int]:
        if question is None:
            card, seconds = self._card(view, rng)
            return Play(card), think_ms(seconds, rng)
        return self._recall(question, view["multiple"], rng)

    def attempt(self, fact: Fact, rng: Random) -> Attempt:
        """At typing its answer."""
        if rng.random() >= self.care:
            return Attempt(rng.random() < 0.1, False, think_ms(BLIND_SECONDS, rng))
        is_helped = self._wants_help(fact, rng)
        is_right = rng.random() < (
            RIGHT_WITH_HELP if is_helped else self._chance(fact, self.mistypes)
        )
        seconds = self.typing + 0.15 * log2(fact.product)
        if fact.either_way in self.works_out or fact.either_way in self.lacks:
            seconds += self.counting * min(fact)
        if rng.random() < LOOKS_AWAY:
            seconds += rng.uniform(0, LONGEST_LOOK)
        return Attempt(is_right, is_helped, think_ms(seconds, rng))

    def _card(self, view: Json, rng: Random) -> tuple[int, float]:
        hand, multiple = view["hand"], view["multiple"]
        total = view["carried"] + sum(entry["card"] for entry in view["pile"])
        if rng.random() >= (self.care / 2 if self.habit is Habit.RUSHING else self.care):
            return rng.choice(hand), 0.6 * BLIND_SECONDS
        wanted = list(hand) if self.habit is Habit.IN_ORDER else rng.sample(hand, len(hand))
        knows_safe_cards = self.habit in (Habit.SAFE_FIRST, Habit.SAFE_LAST)
        if knows_safe_cards:
            wanted.sort(
                key=lambda card: card % multiple == 0, reverse=self.habit is Habit.SAFE_FIRST
            )
        if self.habit is Habit.PLANS:
            wanted.sort(key=lambda card: (not jumped(total, card, multiple), card))
        card = next((c for c in wanted if not self._sees(total + c, multiple, rng)), wanted[0])
        if knows_safe_cards and safe_cards(total, [card], multiple):
            return card, self.typing / 2
        return card, self.typing * (0.7 + log2(max(total, 1)) / 16)

    def _recall(self, question: Json, multiple: int, rng: Random) -> tuple[Recall, int]:
        recall = Recall.read(question)
        fact = Fact(recall.product // multiple, multiple)
        is_right, is_helped, ms = self.attempt(fact, rng)
        if recall.form is Form.HOPS and rng.random() < self.care:
            is_right, is_helped = rng.random() < RIGHT_WITH_HELP, False
            ms = think_ms(self.typing + self.counting * fact.times / 2, rng)
        out_by = 0 if is_right else rng.choice((-2, -1, 1, 2))
        recall = changed(recall, answer=max(recall.right_answer(multiple) + out_by, 0))
        return recall.with_help() if is_helped else recall, ms

    def _wants_help(self, fact: Fact, rng: Random) -> bool:
        return fact.either_way in self.lacks and rng.random() < self.asks_for_help

    def _sees(self, total: int, multiple: int, rng: Random) -> bool:
        """Whether they take it for a multiple."""
        if rng.random() < self.misadds:
            total += rng.choice((-2, -1, -1, -1, 1, 1, 1, 2))
        if any(total == product + out for product, out in self.believes.items()):
            return True
        times, rest = divmod(total, multiple)
        if rest:
            return rng.random() < self.false_alarms
        is_in_table = 0 < times <= len(CARDS)
        chance = self._chance(Fact(times, multiple), self.overlooks) if is_in_table else self.beyond
        return rng.random() < chance

    def _chance(self, fact: Fact, slips: float) -> float:
        if fact.either_way in self.lacks:
            return self.luck
        return 0.5 if fact.either_way in self.half_knows else 1 - slips


def in_table(table: int, *times: int) -> frozenset[Fact]:
    return frozenset(Fact(each, table).either_way for each in times)


def pupil(aptitude: Aptitude, multiple: int, weeks_ago: int) -> MultiplesPupil:
    usual = _usual_pupil(aptitude, multiple, weeks_ago)
    able = replace(usual, care=1, lacks=frozenset(), works_out=frozenset(), habit=Habit.NONE)
    return {
        Trait.NONE: usual,
        Trait.KNOWS_IT_ALL: replace(able, typing=2),
        Trait.COUNTS: replace(able, works_out=EVERY_FACT, counting=1.6),
        Trait.TYPES_SLOWLY: replace(able, typing=8),
        Trait.ASKS_FOR_HELP: replace(able, lacks=HARD_FACTS, asks_for_help=1),
        Trait.FORGETS: replace(able, lacks=HARD_FACTS) if weeks_ago <= BACK_FROM_HOLIDAY else able,
        Trait.TAPS_BLINDLY: replace(usual, care=0),
    }[aptitude.trait]


def _usual_pupil(aptitude: Aptitude, multiple: int, weeks_ago: int) -> MultiplesPupil:
    """Each fact has its own hurdle for this child, so one that is learnt stays learnt."""
    own, skill = Random(aptitude.seed), skill_then(aptitude, weeks_ago)
    (habit,) = own.choices(list(Habit), weights=(6, 4, 6, 3, 1, 4))
    played = [topic for ago, topic in TOPICS.items() if ago > weeks_ago]
    lacks, works_out = set(), set()
    for fact in dict.fromkeys([*sorted(EVERY_FACT), *facts_of(multiple, len(TIMES))]):
        gain = GAIN_A_WEEK ** sum(map(played.count, set(fact)))
        odds, hurdle = skill / (1 - skill) * fact.ease * gain, own.random()
        if hurdle < 1 / (1 + odds):
            lacks.add(fact.either_way)
        elif hurdle < 1 / (1 + odds / 8):
            works_out.add(fact.either_way)
    return MultiplesPupil(
        care=min(0.4 + 2 * skill, 0.99),  # only the very weakest tap without looking
        lacks=frozenset(lacks),
        works_out=frozenset(works_out),
        overlooks=0.08 * (1 - skill),
        mistypes=0.02 + 0.2 * (1 - skill),
        luck=0.06,
        beyond=skill,
        habit=habit,
        typing=2 * aptitude.seconds,
    )


DEMO = Demo(topics=TOPICS, pupil=pupil)
