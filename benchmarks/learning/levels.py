"""Are levels and facts true? Each function gives one Markdown table, a row at a time."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import correlation, fmean
from typing import Any

from benchmarks.learning.pupils import HARDEST, TABLE, USUALLY_LACKING, ordinary, some
from benchmarks.learning.table import SEATS, Child, play
from games.catalogue.multiples.simulated import MultiplesPupil, in_table
from games.facts.knowledge import Level, Trouble

Rows = Iterator[tuple[object, ...]]
Kind = Callable[[Random, int], MultiplesPupil]  # on a multiple

MULTIPLES = (3, 4, 7, 8)


def _believer(rng: Random, n: int) -> MultiplesPupil:
    wrong = some(2, rng, n, HARDEST)
    return ordinary(
        lacks=wrong, believes={fact.product: rng.choice((-2, -1, 1)) for fact in sorted(wrong)}
    )


def _lacking(count: int, among: Sequence[int] = USUALLY_LACKING, **more: Any) -> Kind:
    return lambda rng, n: ordinary(lacks=some(count, rng, n, among), **more)


KINDS: dict[str, Kind] = {
    "Knows the table, and nothing past it": _lacking(0, beyond=0),
    "Knows the table, and all past it": _lacking(0, beyond=0.95),
    "Knows the table, but overlooks one in ten": _lacking(0, overlooks=0.1, false_alarms=0.02),
    "Knows the table, but gets one sum in ten wrong": _lacking(0, overlooks=0.02, misadds=0.1),
    "Knows the table, but gets one in four wrong": _lacking(0, overlooks=0.02, misadds=0.25),
    "Lacks one fact": _lacking(1),
    "Lacks two facts": _lacking(2),
    "Believes in two wrong products": _believer,
    "Half knows 6 to 9 times": lambda rng, n: ordinary(half_knows=in_table(n, *HARDEST)),
    "Lacks 6 to 9 times": _lacking(4, HARDEST),
    "Lacks four facts, and uses help": _lacking(4, asks_for_help=1),
    "Lacks half the table": _lacking(5),
    "Lacks any half, easy facts too": _lacking(5, TABLE),
    "Taps blindly": lambda rng, n: ordinary(care=0),
}


def children_of(kind: Kind, size: int, rng: Random) -> list[Child]:
    multiples = (MULTIPLES[n // SEATS % len(MULTIPLES)] for n in range(size))
    return [Child(kind(rng, multiple), multiple=multiple) for multiple in multiples]


def after_six_games(name: str, size: int) -> list[Child]:
    rng = Random(name)
    children = children_of(KINDS[name], size, rng)
    play(children, 6, rng)
    return children


def share_at(level: Level, children: Sequence[Child]) -> float:
    return fmean(child.known.level is level for child in children)


def naming_of(children: Sequence[Child]) -> tuple[float | None, float]:
    """The share of lacking facts that are called missing, and how many known ones are, a child."""
    called = [(child.called_missing, child.mind) for child in children]
    lacking = sum(len(mind.lacks) for _, mind in called)
    named = sum(len(missing & mind.lacks) for missing, mind in called)
    wrongly = fmean(len(missing - mind.lacks - mind.half_knows) for missing, mind in called)
    return named / lacking if lacking else None, wrongly


def level_row(name: str, children: Sequence[Child]) -> tuple[object, ...]:
    figures, (named, wrongly) = [child.known for child in children], naming_of(children)
    shares = (
        *(
            fmean(each.level is level for each in figures)
            for level in (Level.SECURE, Level.NEEDS_HELP)
        ),
        fmean(each.trouble is Trouble.TAPS_BLINDLY for each in figures),
    )
    found = "" if named is None else f"{named:.0%}"
    return name, *(f"{share:.1%}" for share in shares), found, f"{wrongly:.2f}"


def levels(size: int) -> Rows:
    yield "Child", "Secure", "Needs help", "Taps blindly", "Gaps named", "Others so named"
    for name in KINDS:
        yield level_row(name, after_six_games(name, size))


def after_a_change(before: Kind, after: Kind, size: int) -> list[Child]:
    rng = Random("change")
    children = children_of(before, size, rng)
    play(children, 6, rng)
    for child in children:
        child.mind = after(rng, child.multiple)
    play(children, 8, rng)
    return children


def change(size: int) -> Rows:
    yield "Eight games after a child", "Secure", "Needs help"
    lacking, knowing = _lacking(4, HARDEST), _lacking(0)
    for name, minds in {"Learnt": (lacking, knowing), "Forgot": (knowing, lacking)}.items():
        children = after_a_change(*minds, size)
        shares = (share_at(level, children) for level in (Level.SECURE, Level.NEEDS_HELP))
        yield f"{name} 6 to 9 times", *(f"{share:.1%}" for share in shares)


def guessers(size: int) -> list[Child]:
    """Each checks some share of their moves without fail, and taps the rest blindly."""
    rng = Random("guessers")
    children = children_of(lambda rng, n: MultiplesPupil(rng.random()), size, rng)
    play(children, 3, rng)
    return children


def ranking_of(children: Sequence[Child]) -> tuple[float, float]:
    """The rank correlation of skill with the share checked, and the share badly mislabelled."""
    checked, figures = [c.mind.care for c in children], [c.known for c in children]
    skills = [each.skill.mean if each.skill else 0 for each in figures]
    mislabelled = fmean(
        (share <= 0.5 and each.level is Level.SECURE)
        or (share >= 0.8 and each.level is Level.NEEDS_HELP)
        for share, each in zip(checked, figures, strict=True)
    )
    return correlation(_ranks(checked), _ranks(skills)), mislabelled


def _ranks(values: Sequence[float]) -> list[float]:
    ranks = {value: rank for rank, value in enumerate(sorted(values))}
    return [ranks[value] for value in values]


def ranking(size: int) -> Rows:
    yield "Rank correlation", "Badly mislabelled"
    rank, mislabelled = ranking_of(guessers(2 * size))
    yield f"{rank:.2f}", f"{mislabelled:.1%}"
