"""How pupils' names are stored, and how they are shown to classmates."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import Protocol

# Invisible, but part of the spelling in Persian and in Indic scripts.
JOINERS = "\u200c\u200d"

# As typed, a name may be longer than once tidied: accents can be letters of their own.
TYPED_PER_LETTER = 10
# The small words in front of a family name, such as van der.
_DUTCH = "van de den der het 't ’t ten ter te op in aan bij uit onder over voor v. v.d. vd"
_BORROWED = "von zu el al la le du da di del della dos"
PARTICLES = frozenset(f"{_DUTCH} {_BORROWED}".split())


def tidy(name: str) -> str:
    """As written, but in NFC, with single spaces and without control characters."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", name)
        if letter.isprintable() or letter.isspace() or letter in JOINERS
    )
    return " ".join("".join(kept).split())


def tidy_if_short(typed: str, longest: int) -> str:
    """For a field that refuses what is over `longest`. Text far over it is left for that refusal.

    Normalising a run of combining marks takes quadratic time, during which nobody else is served.
    """
    typed = typed.strip()
    return typed if len(typed) > TYPED_PER_LETTER * longest else tidy(typed)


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
    @property
    def namesake_number(self) -> int: ...


def name_key(given: str, family: str) -> str:
    """The same for namesakes, wherever the given name ends and the family name begins."""
    return fold(f"{given} {family}")


def numbered(name: str, number: int) -> str:
    """Of classmates with one full name, the second is "Jan Novák (2)" wherever he is named."""
    return f"{name} ({number})".lstrip() if number > 1 else name


def namesake_numbers(pupils: Sequence[Named]) -> dict[str, int]:
    """By pupil id. Each keeps their number, unless an earlier one has the same name and number."""
    taken: defaultdict[str, set[int]] = defaultdict(set)
    numbers, clashing = {}, []
    for pupil in pupils:
        used = taken[name_key(pupil.given, pupil.family)]
        if pupil.namesake_number in used:
            clashing.append((pupil, used))
        numbers[pupil.id] = pupil.namesake_number
        used.add(pupil.namesake_number)
    for pupil, used in clashing:
        numbers[pupil.id] = next(number for number in count(1) if number not in used)
        used.add(numbers[pupil.id])
    return numbers


def short_names(pupils: Sequence[Named]) -> dict[str, str]:
    """By pupil id: the given name, and only as much more as tells namesakes apart."""
    by_given: defaultdict[str, list[Named]] = defaultdict(list)
    for pupil in pupils:
        by_given[pupil.given.casefold()].append(pupil)  # stored names are tidy
    names = {pupil.id: _short_name(pupil, by_given[pupil.given.casefold()]) for pupil in pupils}
    # A child may have been entered as "Jan B.", which is also short for Jan Berg.
    for _round in pupils:
        shared = Counter(name.casefold() for name in names.values())
        if len(shared) == len(names):
            break
        names |= {each.id: _whole(each) for each in pupils if shared[names[each.id].casefold()] > 1}
    return names


def _whole(pupil: Named) -> str:
    return numbered(f"{pupil.given} {pupil.family}".strip(), pupil.namesake_number)


def _short_name(pupil: Named, namesakes: Sequence[Named]) -> str:
    if len(namesakes) == 1:
        return pupil.given
    rivals = {each.family for each in namesakes if fold(each.family) != fold(pupil.family)}
    name = pupil.given
    if rivals and pupil.family:
        name += f" {_abbreviated(pupil.family, rivals)}"
    has_double = sum(fold(each.family) == fold(pupil.family) for each in namesakes) > 1
    return numbered(name, pupil.namesake_number) if has_double else name


def _abbreviated(family: str, rivals: Collection[str]) -> str:
    """B. for van der Berg; Be. beside Bos; and the whole name beside de Berg."""
    main, others = _main_part(family), [_main_part(each).casefold() for each in rivals]
    for length in range(1, len(main) + 1):
        start = main[:length]
        if not any(other.startswith(start.casefold()) for other in others):
            return start if length == len(main) > 1 else f"{start}."
    return family


def _main_part(family: str) -> str:
    return next((family[at:] for at, letter in enumerate(family) if letter.isupper()), family)
