"""Strict readers for untrusted JSON. Each names the field that it refuses."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeGuard

from games.rules.errors import Unreadable, gettext_noop

Json = dict[str, Any]
Raw = Mapping[str, Any]


def is_number(value: object, allowed: Sequence[int]) -> TypeGuard[int]:
    # Not isinstance: JSON's true must not pass for the card 1.
    return type(value) is int and value in allowed


def number(raw: Raw, key: str, allowed: Sequence[int], default: int | None = None) -> int:
    value = raw.get(key, default)
    if not is_number(value, allowed):
        raise Unreadable(
            gettext_noop("“%(key)s” must be a whole number from %(low)s to %(high)s."),
            key=key,
            low=allowed[0],
            high=allowed[-1],
        )
    return value


def number_or_none(raw: Raw, key: str, allowed: range) -> int | None:
    return None if raw.get(key) is None else number(raw, key, allowed)


def numbers(raw: Raw, key: str, allowed: range) -> tuple[int, ...]:
    values = raw.get(key)
    if not isinstance(values, list) or not all(is_number(value, allowed) for value in values):
        raise Unreadable(
            gettext_noop("“%(key)s” must be a list of whole numbers from %(low)s to %(high)s."),
            key=key,
            low=allowed[0],
            high=allowed[-1],
        )
    return tuple(values)


def flag(raw: Raw, key: str, *, default: bool) -> bool:
    value = raw.get(key, default)
    if not isinstance(value, bool):
        raise Unreadable(gettext_noop("“%(key)s” must be true or false."), key=key)
    return value


def word(raw: Raw, key: str, allowed: Collection[str], default: str | None = None) -> str:
    value = raw.get(key, default)
    if not isinstance(value, str) or value not in allowed:
        raise Unreadable(
            gettext_noop("“%(key)s” must be one of: %(allowed)s."),
            key=key,
            allowed=", ".join(allowed),
        )
    return value


def text(raw: Raw, key: str, longest: int) -> str:
    value = raw.get(key)
    if not isinstance(value, str) or not 0 < len(value) <= longest or not value.isprintable():
        raise Unreadable(
            gettext_noop("“%(key)s” must be a text of 1 to %(longest)s characters."),
            key=key,
            longest=longest,
        )
    return value


def mapping(raw: Raw, key: str) -> Json:
    value = raw.get(key)
    if not isinstance(value, dict):
        raise Unreadable(gettext_noop("“%(key)s” must be a JSON object."), key=key)
    return value


def sequence(raw: Raw, key: str) -> list[Any]:
    value = raw.get(key)
    if not isinstance(value, list):
        raise Unreadable(gettext_noop("“%(key)s” must be a list."), key=key)
    return value
