"""One game or round through the server's own code, on a simulated clock and without a database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from random import Random

from benchmarks.learning.pupils import Pupil
from games.catalogue.multiples.events import Play, Recall, Verdict
from games.catalogue.multiples.options import JUMPS
from games.catalogue.multiples.rules import Multiples
from games.catalogue.rounds.rules import Round
from games.catalogue.rounds.simulated import RoundPupil
from games.facts.fact import USUAL_TABLE_SIZE, Fact
from games.facts.knowledge import FactRecord, FactState, Knowledge
from games.facts.learner import Learner
from games.facts.recorder import TablesRecorder
from games.play import pace, pinning, questions, tables
from games.play.loaded_table import LoadedTable
from games.play.storage import Player
from games.play.ticker import play_bot
from games.progress.from_records import observe
from games.progress.history import PupilGame
from games.rules.bots import BotLevel
from games.rules.fields import Json
from games.rules.game import Move, replace
from games.rules.options import Preset
from games.rules.records import FORMAT, By
from games.spec.registry import replay

SEATS = 4
FEEDBACK = "feedback"
PRAISE_SECONDS, TEACHING_SECONDS = 1, 8  # after a right answer, and after a miss
FIRST_DAY = date(2026, 1, 5)


@dataclass
class Child(Pupil):
    """With what the product has seen of them."""

    multiple: int = 7
    times_up_to: int = USUAL_TABLE_SIZE
    aids: Sequence[str] = ()
    records: list[Json] = field(default_factory=list)  # of their games, as `analyse` reads them
    day: int = 0  # of their next game

    def __post_init__(self) -> None:
        self._recorder = TablesRecorder(self.times_up_to)

    @cached_property
    def record(self) -> FactRecord:
        return self._recorder.record()

    @property
    def known(self) -> Knowledge:
        return self.record.table(self.multiple)

    @property
    def called_missing(self) -> set[Fact]:
        return {f.either_way for f, its in self.record.facts() if its.state is FactState.MISSING}

    @property
    def learner(self) -> Learner:
        return Learner(FIRST_DAY + timedelta(days=self.day), self.times_up_to, self.record)

    def sleep(self, rng: Random) -> None:
        super().sleep(rng)
        self.day += 1

    def see(self, played: PupilGame) -> None:
        self._recorder.see(played.facts_met(self.times_up_to))
        vars(self).pop("record", None)

    def player(self, seat: int, at: datetime) -> Player:
        return Player(str(seat), "", "", 0, "", list(self.aids), 0, seat, 0, at)


def _start(child: Child) -> datetime:
    return datetime.combine(FIRST_DAY + timedelta(days=child.day), time(9), UTC)


def _analyse(loaded: LoadedTable, children: Mapping[int, Child]) -> None:
    """What the worker does between two games. The children are by seat."""
    record = _record(loaded, _start(next(iter(children.values()))))
    seen = observe(replay(record))
    for seat, child in children.items():
        child.records.append(record)
        if played := seen.get(str(seat)):
            child.see(played)


def _record(loaded: LoadedTable, start: datetime) -> Json:
    table = loaded.table
    events = [
        {"seat": each.seat, "by": each.by, "think_ms": each.think_ms, **each.move}
        | {"flags": [flag for flag in ("interrupted", "aided") if getattr(each, flag)]}
        for each in loaded.new_events
    ]
    return {
        "format": FORMAT,
        "id": table.id,
        "game": table.game,
        "rules_version": table.rules_version,
        "started": start.isoformat(),
        "options": table.options,
        "seats": [[p.id for p in loaded.at_seat(seat)] for seat in range(table.seats)],
        "events": events,
        **table.shuffled,
    }


def do_round(child: Child, rng: Random, **options: object) -> None:
    """Today's, with the questions that the product chooses for this child."""
    start, pupil = _start(child), RoundPupil(child.mind)
    table = tables.new_table(Round.name, options, 1)
    loaded = LoadedTable(table, [child.player(0, start)], start, rng)
    loaded.deal([child.learner])
    while not loaded.game.finished:
        answer, ms = pupil.act(loaded.game.view(0), None, rng)
        loaded.now += timedelta(milliseconds=ms)
        loaded.play(0, answer, By.SOLO, member=0, think_ms=ms)
    _analyse(loaded, {0: child})
    child.day += 1


@dataclass
class Thought:
    move: Move | None  # None while they take in what the screen says
    ms: int
    left: float  # seconds


@dataclass
class Sitting:
    """How one child spent one game."""

    child: Child
    seat: int
    questions: int = 0
    busy: float = 0  # seconds
    thoughts: dict[str, Thought] = field(default_factory=dict)  # by the type of move


class Game:
    """A child sees out what the screen teaches, answers their question, and then plays a card."""

    def __init__(
        self,
        children: Sequence[Child],
        rng: Random,
        level: BotLevel = BotLevel.STEADY,
        preset: Preset = JUMPS,
    ) -> None:
        self.rng, options = rng, {"multiple": children[0].multiple, **preset.options}
        self.start = _start(children[0])
        table = tables.new_table(Multiples.name, options, SEATS, bot_level=level)
        seats = rng.sample(range(SEATS), len(children))
        self.sittings = [Sitting(child, seat) for child, seat in zip(children, seats, strict=True)]
        players = [each.child.player(each.seat, self.start) for each in self.sittings]
        for player, child in zip(players, children, strict=True):
            player.pinned = pinning.notes_on(table, child.learner)
        self.loaded = LoadedTable(table, players, self.start, rng)
        self.loaded.deal([child.learner for child in children])
        while not self.loaded.game.finished:
            self._step()
        self.seconds = (self.loaded.now - self.start).total_seconds()

    @property
    def is_won(self) -> bool:
        """By the first child, alone or shared."""
        return self.sittings[0].seat in self.loaded.game.winners

    def _step(self) -> None:
        """On to the next move by anyone."""
        loaded = self.loaded
        working = [(each, kind) for each in self.sittings if (kind := self._task(each))]
        waits = [self._thought(each, kind).left for each, kind in working]
        if loaded.game.turn is not None and pace.bot_may_play(loaded):
            due = pace.next_deadline(loaded)
            assert due is not None
            waits.append(max((due - loaded.now).total_seconds(), 0))
        wait = min(waits)
        loaded.now += timedelta(seconds=wait)
        for player in loaded.players:
            player.seen_at = loaded.now
        for each, kind in working:
            each.busy += wait
            each.thoughts[kind].left -= wait
        if (first := waits.index(wait)) < len(working):
            self._act(*working[first])
        else:
            play_bot(loaded)
        questions.keep_up(loaded)

    def _task(self, sitting: Sitting) -> str | None:
        if FEEDBACK in sitting.thoughts:
            return FEEDBACK
        if self.loaded.question_for(sitting.seat):
            return Recall.type
        return Play.type if self.loaded.game.turn == sitting.seat else None

    def _thought(self, sitting: Sitting, kind: str) -> Thought:
        if kind not in sitting.thoughts:
            question = self.loaded.question_for(sitting.seat)
            view = self.loaded.game.view(sitting.seat)
            move, ms = sitting.child.mind.act(view, question and question["given"], self.rng)
            sitting.thoughts[kind] = Thought(move, ms, ms / 1000)
        return sitting.thoughts[kind]

    def _act(self, sitting: Sitting, kind: str) -> None:
        game, seat, thought = self.loaded.game, sitting.seat, sitting.thoughts.pop(kind)
        if (move := thought.move) is None:
            return
        assert isinstance(game, Multiples)
        assert isinstance(move, Play | Recall)
        move = replace(move, practice=move.practice or game.was_shown(seat, move))
        verdict = self.loaded.play(seat, move, By.SOLO, member=0, think_ms=thought.ms).verdict
        sitting.questions += isinstance(move, Recall)
        fact = self._fact(move.product if isinstance(move, Recall) else game.total + move.card)
        if verdict == Verdict.RIGHT:
            sitting.child.recall(fact)
            sitting.thoughts[FEEDBACK] = Thought(None, 0, PRAISE_SECONDS)
        elif isinstance(move, Recall) or (verdict == Verdict.ERROR and game.stars):
            sitting.child.be_taught(fact, self.rng)
            sitting.thoughts[FEEDBACK] = Thought(None, 0, TEACHING_SECONDS)

    def _fact(self, product: int) -> Fact:
        multiple = self.loaded.table.topic
        return Fact(product // multiple, multiple).either_way

    def analyse(self) -> None:
        _analyse(self.loaded, {each.seat: each.child for each in self.sittings})


def play(children: Sequence[Child], games: int, rng: Random) -> None:
    """A game a day for each, four to a table. Neighbours in the list must share their multiple."""
    for _ in range(games):
        for first in range(0, len(children), SEATS):
            Game(children[first : first + SEATS], rng).analyse()
        for child in children:
            child.day += 1
