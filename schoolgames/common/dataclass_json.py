"""Frozen dataclasses to and from JSON, led by their annotations."""

from collections.abc import Callable
from dataclasses import is_dataclass
from datetime import date
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any], Any]

PLAIN = {bool, int, float, str, NoneType}


class Misshapen(Exception):
    """It was stored by metrics of another version, or has been damaged."""


def to_json(value: Any, *, public: bool = False) -> Any:
    """With `public`, a dataclass that lists its `public` fields gives only those."""
    if type(value) in PLAIN:
        return value
    if isinstance(value, tuple):
        return [to_json(item, public=public) for item in value]
    if isinstance(value, dict):
        return {str(key): to_json(item, public=public) for key, item in value.items()}
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Enum):
        return value.value
    named = vars(value)
    if public and hasattr(value, "public"):
        named = {name: named[name] for name in value.public}
    return {name: v if type(v) in PLAIN else to_json(v, public=public) for name, v in named.items()}


def from_json(shape: type[T], stored: object) -> T:
    """A field is a number, text, date, enum or dataclass, a tuple or dict of one, or also None."""
    read: Callable[[object], T] = _reader(shape)  # type: ignore[arg-type]
    try:
        return read(stored)
    except (TypeError, ValueError) as error:
        raise Misshapen(f"Not {shape.__name__}: {error}") from error


def figure_at(stored: Any, path: str) -> Any:
    """Such as "skill.mean". None if there is no such figure."""
    for name in path.split("."):
        stored = (stored or {}).get(name)
    return stored


@cache
def _reader(shape: Any) -> Reader:
    if get_origin(shape) is UnionType:
        (read,) = map(_reader, set(get_args(shape)) - {NoneType})
        return lambda value: None if value is None else read(value)
    if get_origin(shape) is tuple:
        return partial(_read_tuple, get_args(shape)[0], _reader(get_args(shape)[0]))
    if get_origin(shape) is dict:
        key_type, read = get_args(shape)[0], _reader(get_args(shape)[1])
        return lambda items: {key_type(key): read(item) for key, item in items.items()}
    if shape is date:
        return date.fromisoformat
    if is_dataclass(shape):
        readers = {name: (hint, _reader(hint)) for name, hint in get_type_hints(shape).items()}
        return partial(_read_fields, shape, readers)
    if issubclass(shape, Enum):
        return lambda value: shape(value)
    return partial(_read_plain, (int, float) if shape is float else shape)


def _read_tuple(kind: object, read: Reader, values: Any) -> tuple[Any, ...]:
    if kind in (int, float) and set(map(type, values)) <= {int, kind}:  # far quicker on long ones
        return tuple(values)
    return tuple(map(read, values))


def _read_fields(shape: Any, readers: dict[str, tuple[object, Reader]], stored: Any) -> Any:
    if isinstance(stored, list):  # release 1.0.0 stored some evidence by position
        stored = dict(zip(readers, stored, strict=True))
    if not isinstance(stored, dict):
        raise TypeError(f"found {type(stored).__name__}")
    fields = {
        name: value if type(value := stored[name]) is hint else read(value)
        for name, (hint, read) in readers.items()
        if name in stored
    }
    return shape(**fields)


def _read_plain(kind: type | tuple[type, ...], value: object) -> object:
    if not isinstance(value, kind):
        raise TypeError(f"found {type(value).__name__}")
    return value
