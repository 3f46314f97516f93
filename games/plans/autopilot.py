"""Sets each child's work for the week, once.

It compares what the plan says of the present week with what was done about it, and does the rest.
So it needs no Monday morning: a late start, a second worker, an edit and a newcomer are one case.
"""

import logging
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.access.school_lock import lock_school
from accounts.models import Enrolment, Pupil, SchoolClass
from games.assignments.actions import fits_on_paper, set_terms, usual_terms
from games.assignments.models import Assignment
from games.assignments.sheets import Sheet
from games.facts.fact import TIMES_TABLES
from games.facts.learner import Learner
from games.facts.what_next import what_next
from games.plans.models import LatestWeek, Medium, Plan
from games.plans.next_work import game_for
from games.plans.weeks import (
    NEXT_TABLE,
    NOTHING,
    TO_FRIDAY,
    TO_SUNDAY,
    UNGROUPED,
    Week,
    monday_of,
    preset_cells,
    recall_cells,
    table_cell,
    topic_cells,
)
from games.play.homework import withdraw
from games.play.learners import learners
from games.rules.options import StoredOptions
from games.spec.drills import Operation
from games.spec.registry import GAMES, fact_round

logger = logging.getLogger(__name__)


class Work(NamedTuple):
    game: str
    topic: int
    operation: Operation = Operation.MULTIPLICATION
    preset: str | None = None  # None for the usual one

    @property
    def options(self) -> StoredOptions:
        spec = GAMES[self.game]
        topic: StoredOptions = {spec.topic_name: self.topic}
        if spec.drill:
            return topic | {"operation": self.operation.value}
        chosen = (each.options for each in spec.presets if each.name == self.preset)
        return next(chosen, spec.rules.options_type.usual) | topic


def set_all() -> None:
    for plan in Plan.objects.current().exclude(grid=[]).select_related("school_class__school"):
        try:
            if _pending(plan, monday_of(plan.school_class.school.today())):
                set_this_week(plan.school_class)
        except Exception:  # one class must not keep homework from all the others
            logger.exception("The work of plan %s could not be set.", plan.id)


@transaction.atomic
def set_this_week(school_class: SchoolClass) -> None:
    lock_school(school_class.school_id)
    plan, monday = school_class.plans.current().first(), monday_of(school_class.school.today())
    if plan is None or not plan.grid or not (pending := _pending(plan, monday)):
        return
    busy = _take_back(school_class, monday, {enrolment.pupil_id for enrolment in pending})
    cells = {each.pupil: cell for each, cell in pending.items() if each.pupil_id not in busy}
    printed = _printed_ahead(monday, cells)
    for work, pupils in _by_work(school_class, cells, printed).items():
        theirs = [printed[pupil.id].id for pupil in pupils if pupil.id in printed]
        assignment = _give(plan, monday, work, pupils)
        Sheet.objects.filter(id__in=theirs).update(assignment=assignment)
    school_class.assignments.filter(planned_for=monday, chosen=None, tables=None).exclude(
        whole_class=True
    ).delete()
    LatestWeek.objects.bulk_create(
        [LatestWeek(enrolment=each, monday=monday, cell=cell) for each, cell in pending.items()],
        update_conflicts=True,
        unique_fields=["enrolment"],
        update_fields=["monday", "cell"],
    )


def forget(school_class: SchoolClass) -> None:
    """A later plan then starts afresh, and takes this week's work back only to replace it."""
    LatestWeek.objects.filter(enrolment__school_class=school_class).delete()


def set_again(school_class: SchoolClass, pupil_ids: Collection[str]) -> None:
    """For children who kept their work when its cell changed, and have not begun it after all."""
    enrolled = LatestWeek.objects.filter(enrolment__school_class=school_class)
    enrolled.filter(enrolment__pupil__in=pupil_ids).update(cell="")
    set_this_week(school_class)


def change_medium(plan: Plan) -> None:
    """This week's work follows."""
    monday = monday_of(plan.school_class.school.today())
    for assignment in plan.school_class.assignments.open().filter(planned_for=monday):
        assignment.on_paper = _is_on_paper(plan, assignment.game, assignment.options)
        assignment.due_on = _due_on(plan, monday)
        assignment.save(update_fields=["on_paper", "due_on"])


def _is_on_paper(plan: Plan, game: str, options: StoredOptions) -> bool:
    return plan.medium == Medium.PAPER and fits_on_paper(game, options)


def _due_on(plan: Plan, monday: date) -> date:
    """There is no class time at the weekend."""
    is_in_class = plan.medium == Medium.CLASS
    return max(monday + (TO_FRIDAY if is_in_class else TO_SUNDAY), plan.school_class.school.today())


def _pending(plan: Plan, monday: date) -> dict[Enrolment, str]:
    """The children whose cell has not been acted on."""
    week, pending = plan.by_monday.get(monday, Week(holiday=True)), {}
    enrolled = Enrolment.objects.filter(school_class=plan.school_class_id, ended_on=None)
    for each in enrolled.select_related("pupil", "membership__group", "latest_week"):
        member, latest = getattr(each, "membership", None), getattr(each, "latest_week", None)
        cell = week.work_for(member.group_id if member and not member.group.ended_at else UNGROUPED)
        if cell != (latest.cell if latest and latest.monday == monday else NOTHING):
            pending[each] = cell
    return pending


def _take_back(school_class: SchoolClass, monday: date, pupil_ids: set[str]) -> set[str]:
    """Returns those who have begun this week's work. They keep it, and get no second lot."""
    busy = set()
    for assignment in school_class.assignments.open().filter(planned_for=monday):
        had_it = pupil_ids.intersection(assignment.chosen.values_list("id", flat=True))
        busy |= had_it - withdraw(assignment, had_it)
    return busy


def _printed_ahead(monday: date, cells: dict[Pupil, str]) -> dict[str, Sheet]:
    """By pupil id, the sheets that were made for these cells before their work was set."""
    waiting = Sheet.objects.filter(pupil__in=cells, week=monday, assignment=None)
    wanted = {(pupil.id, cell) for pupil, cell in cells.items()}
    return {each.pupil_id: each for each in waiting if (each.pupil_id, each.cell) in wanted}


def _by_work(
    school_class: SchoolClass, cells: dict[Pupil, str], printed: dict[str, Sheet]
) -> dict[Work, list[Pupil]]:
    known, found = learners(school_class.school, [pupil.id for pupil in cells]), defaultdict(list)
    for pupil, cell in cells.items():
        sheet = printed.get(pupil.id) if cell == NEXT_TABLE else None
        if work := work_for(table_cell(sheet.topic) if sheet else cell, known[pupil.id]):
            found[work].append(pupil)
    return found


def work_for(cell: str, learner: Learner) -> Work | None:
    if cell == NEXT_TABLE:
        cell = table_cell(what_next(learner).table)
    if cell in recall_cells():
        operation, table = recall_cells()[cell]
        return Work(fact_round().name, table, operation)
    if cell in preset_cells():
        table, preset = preset_cells()[cell]
        return Work(TIMES_TABLES, table, preset=preset.name)
    if cell in topic_cells():
        game, topic = topic_cells()[cell]
        return Work(game_for(topic, learner) if game == TIMES_TABLES else game, topic)
    return None


def _give(plan: Plan, monday: date, work: Work, pupils: list[Pupil]) -> Assignment:
    """All who have the same work share one assignment, so that they can play it together."""
    for assignment in plan.school_class.assignments.open().filter(planned_for=monday):
        if assignment.covers(work.game, work.options):
            assignment.chosen.add(*pupils)
            return assignment
    usual = usual_terms(work.game, work.options, plan.answers)
    # With a first day, work that a wrong clock set too early waits for its week.
    terms = replace(usual, pupils=pupils, opens_on=monday, due_on=_due_on(plan, monday))
    new = Assignment(school_class=plan.school_class, game=work.game, planned_for=monday)
    return set_terms(new, replace(terms, on_paper=_is_on_paper(plan, work.game, work.options)))
