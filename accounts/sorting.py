"""Alphabetical order as each school expects it, as a key that any database sorts the same way."""

import re
import unicodedata
from itertools import dropwhile

from accounts.particles import PARTICLES

LONGEST_KEY = 240
# In Czech these are letters of their own, each after the one given here.
CZECH_LETTERS = {"č": "c", "ch": "h", "ř": "r", "š": "s", "ž": "z"}
WITHOUT_STROKE = str.maketrans("łđøı", "ldoi")


def alphabetical(text: str, language: str) -> str:
    own_letters = CZECH_LETTERS if language == "cs" else {}
    ranks = []
    for letter in re.findall("ch|." if own_letters else ".", text.casefold()):
        plain = unicodedata.normalize(
            "NFD", own_letters.get(letter, letter).translate(WITHOUT_STROKE)
        )[0]
        if plain.isalnum() or plain == " ":
            ranks.append(f"{2 * ord(plain) + (letter in own_letters):07}")
    return "".join(ranks)[:LONGEST_KEY]


def list_key(given: str, family: str, language: str) -> str:
    """By family name, under its main part: van der Berg stands under B."""
    words = family.split()
    main = list(dropwhile(lambda word: word.lower() in PARTICLES, words[:-1])) + words[-1:]
    return alphabetical(f"{' '.join(main)}  {given}".strip(), language)
