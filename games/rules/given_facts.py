"""Facts that are picked for practice. 8 x 7 is `[8, 7]` in JSON, and "8x7" as text.

Stored options may have a third number, the total on which it was missed. Nothing is asked of that.
"""

import re
from collections.abc import Iterable, Sequence

from games.facts.fact import TABLES, TIMES, Fact
from games.rules.errors import Unreadable, gettext_noop
from games.rules.fields import Raw, is_number, sequence

MOST_FACTS = 24
HIGHEST_CARD = 10
WRITTEN = re.compile(r"([0-9]{1,3}) *[x×*·.] *([0-9]{1,3})[\s,;]*", re.IGNORECASE)


def totals_short_of(fact: Fact) -> range:
    """From which one card makes it."""
    return range(max(fact.product - HIGHEST_CARD, 0), fact.product)


def read_facts(raw: Raw, key: str) -> list[list[int]]:
    return _checked(sequence(raw, key)) if key in raw else []


def parse_facts(text: str) -> list[list[int]]:
    """Such as "8 x 7, 6×7"."""
    if unread := WRITTEN.sub("", text).strip():
        raise Unreadable(
            gettext_noop("“%(text)s” is not a fact. Write them like this: 8 × 7, 6 × 7."),
            text=unread[:20],
        )
    return _checked([[*map(int, found)] for found in WRITTEN.findall(text)])


def write_facts(facts: Iterable[Sequence[int]]) -> str:
    return ", ".join(str(Fact(*fact[:2])) for fact in facts)


def _checked(listed: list[object]) -> list[list[int]]:
    """Each fact once, in the order given."""
    if len(listed) > MOST_FACTS:
        raise Unreadable(gettext_noop("Choose at most %(most)s facts."), most=MOST_FACTS)
    return list({tuple(fact[:2]): fact for fact in map(_fact, listed)}.values())


def _fact(numbers: object) -> list[int]:
    match numbers:
        case [times, table] if is_number(times, TIMES) and is_number(table, TABLES):
            return [times, table]
        case [times, table, total]:
            fact = _fact([times, table])
            if is_number(total, totals_short_of(Fact(*fact))):
                return [*fact, total]
            raise Unreadable(gettext_noop("A fact’s total must be one card short of its answer."))
    raise Unreadable(gettext_noop("A fact must be 1 to 12 times a number from 2 to 20."))
