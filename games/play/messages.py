"""Reads what a browser sends to its table. docs/formats.md describes the protocol."""

import json
from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest

from games.play.refusals import Reason, Refusal
from games.rules import fields
from games.rules.errors import Unreadable
from games.rules.fields import Json
from games.rules.records import Flag

LARGEST_MESSAGE = 2048
LONGEST_MOVE_ID = 64
COUNTERS = range(2**31)


def body_of(request: HttpRequest) -> bytes:
    """No more of it than `read` needs to see that it is too large."""
    return request.read(LARGEST_MESSAGE + 1)


def read(text: str | bytes) -> Json:
    if len(text) > LARGEST_MESSAGE:
        raise Refusal(Reason.TOO_LARGE)
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal(Reason.MALFORMED) from None
    if not isinstance(message, dict):
        raise Refusal(Reason.MALFORMED)
    return message


def id_of(message: Json) -> str | None:
    """The id to echo, if the message has a usable one."""
    try:
        return fields.text(message, "id", LONGEST_MOVE_ID)
    except Unreadable:
        return None


@dataclass(frozen=True)
class HelpMessage:
    turn_number: int
    move_type: str  # of the answer to come

    @classmethod
    def read(cls, message: Json) -> Self:
        turn_number = fields.number(message, "turn_number", COUNTERS)
        return cls(turn_number, fields.text(message, "with", LONGEST_MOVE_ID))


@dataclass(frozen=True)
class MoveMessage:
    id: str
    turn_number: int
    move: Json
    think_ms: int | None
    interrupted: bool

    @classmethod
    def read(cls, message: Json) -> Self:
        think_ms = None
        if message.get("think_ms") is not None:
            think_ms = fields.number(message, "think_ms", range(-(2**53), 2**53))
        return cls(
            id=fields.text(message, "id", LONGEST_MOVE_ID),
            turn_number=fields.number(message, "turn_number", COUNTERS),
            move=fields.mapping(message, "move"),
            # A broken clock costs the time, not the move.
            think_ms=think_ms if think_ms is not None and think_ms >= 0 else None,
            interrupted=fields.flag(message, Flag.INTERRUPTED, default=False),
        )
