"""Game records: one game as one JSON object, readable without a database. See docs/formats.md."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from games.rules import fields
from games.rules.errors import RuleError, Unreadable, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import AnyGame, Move
from games.rules.options import Options

FORMAT = 1
LONGEST_ID = 200
SETTINGS = ("class", "home", "projector")
STATUSES = ("playing", "finished", "stopped")


class By(StrEnum):
    SOLO = "solo"
    TEAM = "team"
    BOT = "bot"


BY_NAME = {by.value: by for by in By}


class Flag(StrEnum):
    INTERRUPTED = "interrupted"
    AIDED = "aided"


class BadEvent(RuleError):
    """One of a record's events is unreadable or impossible."""

    def __init__(self, number: int, cause: RuleError) -> None:
        super().__init__(cause.template, **cause.values)
        self.number = number


class Step(Struct, frozen=True):
    """An event, with the game as it stood before it and the rules' verdict on it."""

    before: AnyGame
    seat: int
    move: Move
    verdict: StrEnum
    by: By
    pupil: str | None  # whose own work it was; None for teams, bots and erased pupils
    team: tuple[str, ...]  # the seat's pupils, if they decided together
    think_ms: float | None
    interrupted: bool
    aided: bool


@dataclass(frozen=True)
class Replay:
    """A record played through the rules."""

    id: str
    started: datetime
    options: Options
    steps: tuple[Step, ...]
    end: AnyGame

    @property
    def topic(self) -> int:
        return self.options.topic


def play_through(record: object, known: Mapping[str, Mapping[int, type[AnyGame]]]) -> Replay:
    """By the rules that `known` holds under the record's game and version.

    Raises a RuleError if the record is unreadable or tells of an impossible game.
    """
    if not isinstance(record, dict):
        raise Unreadable(gettext_noop("A record must be a JSON object."))
    _read_version(record, "format", [FORMAT])
    versions = known[fields.word(record, "game", known)]
    rules = versions[_read_version(record, "rules_version", versions)]
    fields.word(record, "setting", SETTINGS, default="class")
    fields.word(record, "status", STATUSES, default="playing")
    record_id, started = fields.text(record, "id", LONGEST_ID), _read_start(record)
    seats = _read_seats(record)
    options = rules.read_options(fields.mapping(record, "options"), len(seats))

    game, steps = rules.start(options, len(seats), record), []
    for number, event in enumerate(fields.sequence(record, "events"), start=1):
        try:
            step = _read_step(event, game, seats)
        except RuleError as error:
            raise BadEvent(number, error) from None
        steps.append(step)
        game = game.after(step.seat, step.move, step.verdict)
    return Replay(record_id, started, options, tuple(steps), game)


def outcome(played: Replay) -> Json:
    end = played.end.as_it_stands()
    return {
        "finished": end.finished,
        "scores": list(end.scores),
        **({"stars": list(end.stars)} if end.stars else {}),
        "winners": list(end.winners),
        "verdicts": [step.verdict.value for step in played.steps],
    }


def _read_version(record: Raw, key: str, known: Collection[int]) -> int:
    if type(version := record.get(key)) is not int or version not in known:
        raise Unreadable(
            gettext_noop(
                "“%(key)s” must be %(known)s: this version of schoolgames knows no other."
            ),
            key=key,
            known=" / ".join(map(str, known)),
        )
    return version


def _read_start(record: Raw) -> datetime:
    try:
        started = datetime.fromisoformat(record["started"])
    except (KeyError, TypeError, ValueError):
        started = None
    if started is None or started.tzinfo is None:
        raise Unreadable(
            gettext_noop(
                "“started” must be a time with its offset, like 2026-09-14T09:05:00+02:00."
            )
        )
    return started


def _read_seats(record: Raw) -> list[list[str | None]]:
    seats = fields.sequence(record, "seats")
    for seat in seats:
        if not isinstance(seat, list) or not all(isinstance(pupil, str | None) for pupil in seat):
            raise Unreadable(gettext_noop("Each of “seats” must be a list of pupil ids."))
    return seats


def _read_step(event: object, game: AnyGame, seats: list[list[str | None]]) -> Step:
    if not isinstance(event, dict):
        raise Unreadable(gettext_noop("An event must be a JSON object."))
    seat = fields.number(event, "seat", range(len(seats)))
    move = game.read_move(event)
    by = BY_NAME[fields.word(event, "by", BY_NAME)]
    pupil = None
    if by is By.SOLO and seats[seat] and event.get("member", 0) is not None:
        pupil = seats[seat][fields.number(event, "member", range(len(seats[seat])), default=0)]
    interrupted = aided = False
    if event.get("flags") is not None:
        flags = fields.sequence(event, "flags")
        interrupted, aided = Flag.INTERRUPTED in flags, Flag.AIDED in flags
    team = tuple(filter(None, seats[seat])) if by is By.TEAM else ()
    verdict, think_ms = game.judge(seat, move), _read_think_time(event)
    return Step(game, seat, move, verdict, by, pupil, team, think_ms, interrupted, aided)


def _read_think_time(event: Raw) -> float | None:
    think_ms: float | None = event.get("think_ms")
    if think_ms is not None and type(think_ms) not in (int, float):
        raise Unreadable(gettext_noop("“think_ms” must be a number or null."))
    return None if think_ms is None or abs(think_ms) > 2**53 else think_ms  # a broken clock
