"""How alike a listed name and a stored one are."""

from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple, Self

from accounts.names import PARTICLES, fold, unaccented

CLOSE_SPELLING = 0.75  # Sara and Sarah, Jansen and Janssen


class Likeness(IntEnum):
    UNLIKE = 0
    ONE_NAME = 1  # only the given name is the same, or only the family name
    CLOSE = 2  # one is the same, and the other nearly
    COMPLETED = 3  # the given name is the same, and one of the two has no family name
    REORDERED = 4
    RESPELLED = 5  # but for accents and punctuation
    FORMER = 6  # the child was stored or listed under this name before
    SAME = 7


class Name(NamedTuple):
    """The forms in which a name is compared."""

    folded: str
    letters: str
    words: tuple[str, ...]  # in alphabetical order
    given: tuple[str, ...]  # these two without particles
    family: tuple[str, ...]

    @classmethod
    def of(cls, given: str, family: str) -> Self:
        folded = fold(f"{given} {family}")
        words = tuple(sorted(_words(folded)))
        return cls(folded, unaccented(folded) or folded, words, _main(given), _main(family))


def _words(name: str) -> tuple[str, ...]:
    return tuple(unaccented(word) or word for word in fold(name).replace("-", " ").split())


def _main(name: str) -> tuple[str, ...]:
    words = _words(name)
    return tuple(word for word in words if word not in PARTICLES) or words


def likeness(one: Name, other: Name) -> Likeness:
    if one.folded == other.folded:
        return Likeness.SAME
    if one.letters == other.letters:
        return Likeness.RESPELLED
    if one.words == other.words:
        return Likeness.REORDERED
    if one.given == other.given:
        if not (one.family and other.family):
            return Likeness.COMPLETED
        return Likeness.CLOSE if _are_close(one.family, other.family) else Likeness.ONE_NAME
    if one.family == other.family and _are_close(one.given, other.given):
        return Likeness.CLOSE if one.family else Likeness.ONE_NAME
    return Likeness.ONE_NAME if one.family and one.family == other.family else Likeness.UNLIKE


def _are_close(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    first, second = "".join(one), "".join(other)
    return (
        not set(one).isdisjoint(other)
        or first.startswith(second)
        or second.startswith(first)
        or SequenceMatcher(None, first, second).ratio() >= CLOSE_SPELLING
    )
