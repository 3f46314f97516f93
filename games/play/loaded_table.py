"""A table in memory with its pupils and its game, and how each move changes it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from random import Random, SystemRandom
from typing import Self

from django.db import transaction
from django.utils import timezone

from games.facts.learner import Learner
from games.play import pinning, storage, wall_counts
from games.play.export import record_of
from games.play.models import UNFINISHED, Event, Status, Table
from games.play.storage import Player
from games.rules.fields import Json
from games.rules.game import AnyGame, Move
from games.rules.records import By
from games.spec.registry import replay

MILLISECOND = timedelta(milliseconds=1)
_RANDOM = SystemRandom()

logger = logging.getLogger(__name__)


@dataclass
class LoadedTable:
    table: Table
    players: list[Player]
    now: datetime = field(default_factory=timezone.now)
    rng: Random = _RANDOM
    new_events: list[Event] = field(default_factory=list)

    @classmethod
    def read(
        cls, table_id: str, device: str = "", move_id: str | None = None, *, lock: bool = False
    ) -> Self:
        table, now = storage.read_table(table_id, lock=lock), timezone.now()
        return cls(table, storage.read_players(table_id, device, now, move_id), now)

    @classmethod
    @contextmanager
    def locked(cls, table_id: str, device: str = "", move_id: str | None = None) -> Iterator[Self]:
        """The only way to a table that may be changed. Commits on leaving."""
        with transaction.atomic():
            yield cls.read(table_id, device, move_id, lock=True)

    @cached_property
    def game(self) -> AnyGame:
        """From the cached state, or from the log if that is missing or unreadable."""
        try:
            game = self.table.rules.load(self.table.state)
            game.view(game.turn)  # loading checks only the fields' types
        except (AttributeError, LookupError, TypeError, ValueError):
            logger.warning("The state of table %s is rebuilt from its log.", self.table.id)
            game = replay(record_of(self.table)).end
            self.table.state = game.dump()
        return game

    @property
    def own(self) -> list[Player]:
        """Those on the device for which the table was read."""
        return [player for player in self.players if player.on_device]

    @property
    def own_ids(self) -> frozenset[str]:
        return frozenset(player.id for player in self.own)

    def at_seat(self, seat: int | None) -> list[Player]:
        return [player for player in self.players if player.seat == seat]

    def awaited_at(self, seat: int | None) -> list[Player]:
        """Those at a seat for whom the others wait."""
        return [player for player in self.at_seat(seat) if not player.has_left]

    def question_for(self, seat: int) -> Json | None:
        question: Json | None = self.table.questions.get(str(seat))
        return question

    def question_of(self, player: Player) -> Json | None:
        """Their seat's, unless it is for a teammate."""
        question = self.question_for(player.seat)
        return question if question and question["given"]["member"] == player.member else None

    def is_aided(self, player: Player) -> bool:
        return any(aid in self.table.spec.working_aids for aid in player.aids)

    def deal(self, learners: Sequence[Learner] = ()) -> None:
        table = self.table
        known = [learners] if learners else []
        table.shuffled = table.rules.shuffle(table.pinned_options, self.rng, *known)
        self._advance_to(table.rules.start(table.pinned_options, table.seats, table.shuffled))
        table.status = Status.PLAYING
        table.started_at = table.turn_started_at = table.woken_at = self.now

    def play(
        self,
        seat: int,
        move: Move,
        by: By,
        *,
        member: int | None = None,
        think_ms: int | None = None,
        interrupted: bool = False,
        move_id: str = "",
    ) -> Event:
        """Applies a move and appends it to the log. Raises IllegalMove before changing anything."""
        table = self.table
        move = move.without_remarks() if self.at_seat(seat) else move
        learning = [each.pinned and each.pinned["learning"] for each in self.at_seat(seat)]
        move = self.game.marked(seat, move, learning, by_bot=by is By.BOT)
        question, clock_started = self.question_for(seat), table.turn_started_at
        notes = table.turn_notes if move.takes_turn else question or {}  # see circumstances.py
        if notes.get("helped") and by is not By.BOT:
            move = move.with_help()
        before, verdict = self.game, self.game.judge(seat, move)
        if question and not move.takes_turn:
            del table.questions[str(seat)]
            clock_started = datetime.fromisoformat(question["asked_at"])
        elif question:  # it steps aside for the card
            question |= {"interrupted": True, "asked_at": self.now.isoformat()}
        was_running = table.woken_at <= clock_started <= self.now  # no break, no clock set back
        if think_ms is not None:
            think_ms = min(think_ms, max((self.now - clock_started) // MILLISECOND, 0))

        acting = [player for player in self.at_seat(seat) if member in (None, player.member)]
        aided = "aided" in notes or any(map(self.is_aided, acting))
        interrupted = interrupted or "interrupted" in notes or not was_running

        if seat == self.game.turn:  # after an answer too: the clock waits for the question to go
            table.turn_started_at = self.now
        self._advance_to(self.game.after(seat, move, verdict))
        if move.takes_turn:
            table.turn_number, table.turn_notes = table.turn_number + 1, {}
        if self.game.finished:
            table.status, table.questions = Status.FINISHED, {}

        event = Event(
            table_id=table.id,
            seq=table.seq,
            seat=seat,
            member=member,
            by=by.value,
            move=move.dump(),
            verdict=verdict.value,
            think_ms=think_ms,
            interrupted=by is not By.BOT and interrupted,
            aided=by is not By.BOT and aided,
            at=self.now,
            move_id=move_id,
        )
        self.new_events.append(event)
        if table.wall_counts is not None and by is not By.BOT:
            met, stars = before.facts_met(seat, move), before.stars
            good = sum(self.game.stars) > sum(stars) if stars else verdict in before.good_verdicts
            helped = move.practice or event.aided
            wall_counts.note(table.wall_counts, (seat, member), met, helped=helped, good=good)
        return event

    def _advance_to(self, game: AnyGame) -> None:
        self.game = game
        self.table.state = game.dump()
        self.mark_changed()

    def mark_changed(self) -> None:
        self.table.seq += 1
        self.table.changed_at = self.now

    def save(self) -> None:
        storage.write(self.table, self.new_events)
        self.new_events.clear()
        if self.table.status not in UNFINISHED:
            if any(player.pinned for player in self.players):
                pinning.unpin(self.table)
            if any(player.aids for player in self.players):
                self.table.places.update(lent_aid="")
