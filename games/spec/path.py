"""How a game takes part in the child's path."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class OnThePath:
    has_times_tables: bool  # its topics are the times tables, which is true of exactly one game
