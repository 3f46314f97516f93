"""The small words in front of a family name, such as van der."""

_DUTCH = "van de den der het 't ’t ten ter te op in aan bij uit onder over voor v. v.d. vd"
_BORROWED = "von zu el al la le du da di del della dos"
PARTICLES = frozenset(f"{_DUTCH} {_BORROWED}".split())
