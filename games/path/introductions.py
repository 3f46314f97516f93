"""Work on a table that a child has not met begins with its introduction."""

from accounts.models import Pupil
from games.assignments.models import Assignment
from games.facts.fact import TIMES_TABLES
from games.facts.learner import Learner
from games.facts.what_next import needs_introduction, what_next
from games.play.models import Status, Table
from games.spec.drills import MIXED, Purpose
from games.spec.registry import fact_round


def is_new(table: int, pupil: Pupil, learner: Learner) -> bool:
    """The worker may not have counted its introduction yet, so the round itself is looked for."""
    if learner.few and all(fact.table != table for fact in learner.few):
        return False  # none of its facts would be asked
    spec = fact_round()
    rounds = Table.objects.filter(places__pupil=pupil, game=spec.name, status=Status.FINISHED)
    on_it = rounds.filter(**{f"options__{spec.topic_name}": table})
    return needs_introduction(learner.record, table) and not on_it.exists()


def table_to_introduce(work: Assignment, pupil: Pupil, learner: Learner) -> int | None:
    """Before the child's first game of this work."""
    is_practice = work.spec.drill and work.spec.drill.purpose(work.options) is Purpose.PRACTICE
    if not (is_practice or work.game == TIMES_TABLES):
        return None
    new = next((n for n in _tables_in(work, learner) if is_new(n, pupil, learner)), None)
    return None if new and work.tables.filter(places__pupil=pupil).exists() else new


def _tables_in(work: Assignment, learner: Learner) -> list[int]:
    if work.topic != MIXED:
        return [work.topic]
    options = work.options
    if named := options.get("tables") or [table for _, table, *_ in options.get("facts", ())]:
        return list(named)
    # A mixed round is on the tables that the child has met, and needs at least one.
    has_met_one = any(known.is_begun for known in learner.record.tables.values())
    return [] if has_met_one else [what_next(learner).table]
