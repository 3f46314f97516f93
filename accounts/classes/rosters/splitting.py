"""Parts a name into given and family. Dutch particles go with the family, wherever they stand."""

from accounts.names import PARTICLES


def _without_trailing_particles(words: list[str]) -> tuple[list[str], list[str]]:
    # Only in lower case: the Van of Nguyen Van is no particle.
    end = len(words)
    while end > 1 and words[end - 1] in PARTICLES:
        end -= 1
    return words[:end], words[end:]


def from_parts(given: str, family: str, particle: str = "") -> tuple[str, str]:
    """Mends "Daan van der" + "Berg", "Berg, van der" and "Berg van der"."""
    first, after_given = (
        _without_trailing_particles(given.split()) if family else (given.split(), [])
    )
    main, after_family = _without_trailing_particles(family.split())
    if after_family:
        main[-1] = main[-1].rstrip(",")
    prefix = particle.split() or after_family or after_given
    already_there = [word.lower() for word in main[: len(prefix)]] == [w.lower() for w in prefix]
    return " ".join(first), " ".join(main if already_there else prefix + main)


def from_whole(name: str, *, family_first: bool = False, particle: str = "") -> tuple[str, str]:
    """A comma always means "Family, Given"."""
    family, comma, given = (part.strip() for part in name.strip(", ").rpartition(","))
    if comma:
        return from_parts(given, family, particle)
    words = name.strip(", ").split()
    inner = range(1, len(words) - 1)
    if not family_first:
        start = next((at for at in inner if words[at].lower() in PARTICLES), 1)
        return from_parts(" ".join(words[:start]), " ".join(words[start:]), particle)
    # The family name is one word, with any particles before it or after it.
    end = next((at for at in range(len(words) - 1) if words[at].lower() not in PARTICLES), 0) + 1
    while end in inner and words[end] in PARTICLES:
        end += 1
    if end >= len(words):
        return " ".join(words), ""
    return from_parts(" ".join(words[end:]), " ".join(words[:end]), particle)


def looks_family_first(names: list[str]) -> bool:
    """Czech lists often are, under any heading. The girls' family names show it."""
    split = [name.split() for name in names if " " in name and "," not in name]
    firsts, lasts = (sum(words[at].endswith("ová") for words in split) for at in (0, -1))
    return firsts > lasts
