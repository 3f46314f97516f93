"""Alphabetical order as each school expects it, as a key that any database sorts the same way."""

import re
import unicodedata
from functools import lru_cache
from itertools import dropwhile

from accounts.names import PARTICLES

LONGEST_KEY = 240
# In Czech these are letters of their own, each after the one given here.
CZECH_LETTERS = {"č": "c", "ch": "h", "ř": "r", "š": "s", "ž": "z"}
WITHOUT_STROKE = str.maketrans("łđøı", "ldoi")


def alphabetical(text: str, language: str) -> str:
    is_czech = language == "cs"
    letters = re.findall("ch|." if is_czech else ".", text.casefold())
    return "".join(_rank(letter, is_czech) for letter in letters)[:LONGEST_KEY]


@lru_cache(maxsize=1024)  # a lesson's wall sorts its class every two seconds
def _rank(letter: str, is_czech: bool) -> str:
    is_own_letter = is_czech and letter in CZECH_LETTERS
    base = CZECH_LETTERS[letter] if is_own_letter else letter.translate(WITHOUT_STROKE)
    plain = unicodedata.normalize("NFD", base)[0]
    return f"{2 * ord(plain) + is_own_letter:07}" if plain.isalnum() or plain == " " else ""


def list_key(given: str, family: str, language: str) -> str:
    """By family name, under its main part: van der Berg stands under B."""
    words = family.split()
    main = list(dropwhile(lambda word: word.lower() in PARTICLES, words[:-1])) + words[-1:]
    return alphabetical(f"{' '.join(main)}  {given}".strip(), language)
