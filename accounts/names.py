"""How pupils' names are stored, and how they are shown to classmates."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Protocol

# Invisible, but part of the spelling in Persian and in Indic scripts.
JOINERS = "\u200c\u200d"


def tidy(name: str) -> str:
    """As written, but in NFC, with single spaces and without control characters."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", name)
        if letter.isprintable() or letter.isspace() or letter in JOINERS
    )
    return " ".join("".join(kept).split())


def fold(name: str) -> str:
    """The one way in which names are compared."""
    return tidy(name).casefold()


def unaccented(name: str) -> str:
    """For recognising a name whose spelling was corrected."""
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", fold(name)) if letter.isalnum()
    )


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def given(self) -> str: ...
    @property
    def family(self) -> str: ...


def short_names(pupils: Sequence[Named]) -> dict[str, str]:
    """By pupil id: the given name, with an initial only where two share it."""
    shared = Counter(pupil.given.casefold() for pupil in pupils)  # stored names are tidy
    return {
        pupil.id: f"{pupil.given} {_initial(pupil.family)}."
        if shared[pupil.given.casefold()] > 1 and pupil.family
        else pupil.given
        for pupil in pupils
    }


def _initial(family: str) -> str:
    """B for van der Berg."""
    return next((letter for letter in family if letter.isupper()), family[0])
