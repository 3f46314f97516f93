"""Takes whichever step of the analysis is due."""

from collections.abc import Iterator

from games.analysis.games import analyse_tables
from games.analysis.pupils import compute_figures
from games.progress import backlog


def take_a_step() -> int | None:
    """Does one batch, and tells how many tables it held. None if nothing was due."""
    if table_ids := backlog.next_tables():
        analyse_tables(table_ids)
    # In a long queue the same figures would be outdated again by the next batch.
    pupil_ids = backlog.next_pupils() if len(table_ids) < backlog.BATCH else []
    compute_figures(pupil_ids)
    return len(table_ids) if table_ids or pupil_ids else None


def catch_up() -> Iterator[int]:
    """Does all work that is due in this process, yielding the number of tables in each step."""
    backlog.queue_stale()
    backlog.queue_unread_sheets()
    yield from iter(take_a_step, None)
