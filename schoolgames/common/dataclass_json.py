"""Frozen dataclasses to and from JSON, led by their annotations."""

from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

Misshapen = msgspec.ValidationError  # stored by metrics of another version, or damaged


def to_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def from_json(shape: type[T], stored: object) -> T:
    return msgspec.convert(stored, shape, str_keys=True)


def from_text(shape: type[T], stored: str | bytes) -> T:
    return msgspec.json.decode(stored, type=shape)


def figure_at(stored: Any, path: str) -> Any:
    """Such as "skill.mean". None if there is no such figure."""
    for name in path.split("."):
        stored = (stored or {}).get(name)
    return stored
