"""A fact of the times tables on a printed sheet."""

from games.facts.bridges import bridge_to
from games.facts.knowledge import Knowledge
from games.spec.teachers import BLANK, Exercise, FactSheet

TO_A_CARD = 4  # how far below the product the sum that leads to it starts, at most


def _name(table: int, times: int) -> str:
    return f"{times}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{table}"


def _exercise(table: int, times: int, known: Knowledge) -> Exercise:
    """The way there starts from a fact that this child knows."""
    start, product = bridge_to(table, times, known.facts).start, times * table
    hops = f" {'+' if start < times else '−'} {table}" * abs(times - start)
    way = [f"{start} × {table} = {start * table}"] * bool(start)
    way += [f"{start * table}{hops} = {BLANK}", f"{times} × {table} = {BLANK}"]
    sums = [
        f"{table} × {times} = {BLANK}",
        f"{BLANK} × {table} = {product}",
        f"{product - min(TO_A_CARD, table - 1)} + {BLANK} = {times} × {table}",
        f"{times} × {table} = {BLANK}",
    ]
    return Exercise(_name(table, times), way, sums)


FACT_SHEET = FactSheet(_name, _exercise)
