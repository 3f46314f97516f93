"""Setting work with one button. No child gets what they already have still to do."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction

from accounts.access.school_lock import lock_school
from accounts.models import Pupil, SchoolClass
from games.assignments.actions import assign, usual_terms
from games.assignments.models import Assignment
from games.facts.fact import Fact
from games.play.homework import work_set
from games.rules.options import StoredOptions
from games.spec.drills import Purpose
from games.spec.registry import GAMES, fact_round, round_options


@dataclass(frozen=True)
class WorkSet:
    title: str
    assignment: Assignment | None  # None if all had it already
    pupils: list[Pupil]  # who got it now
    had_it: list[Pupil]


@transaction.atomic
def set_work(
    school_class: SchoolClass, pupils: Collection[Pupil], game: str, options: StoredOptions
) -> WorkSet:
    """The usual number of right answers, due in a week. Raises a ValidationError if refused."""
    lock_school(school_class.school_id)
    usual, had = usual_terms(game, options), work_set(school_class)
    title = GAMES[game].title_with(usual.options)
    had_it = [
        pupil
        for pupil in pupils
        if any(not each.is_done and each.assignment.covers(game, options) for each in had[pupil.id])
    ]
    if not (others := [pupil for pupil in pupils if pupil not in had_it]):
        return WorkSet(title, None, [], had_it)
    due_on = school_class.school.today() + timedelta(weeks=1)
    terms = replace(usual, pupils=others, due_on=due_on)
    return WorkSet(title, assign(school_class, game, terms), others, had_it)


def set_facts(
    school_class: SchoolClass, pupils: Collection[Pupil], table: int, facts: Collection[int]
) -> WorkSet:
    """Fact rounds on each k x `table`."""
    given = [Fact(times, table) for times in sorted(facts)]
    options = round_options(Purpose.PRACTICE, table, given)
    return set_work(school_class, pupils, fact_round().name, options)
