"""The demo's week of paper and its plan. Both rest on figures, so the worker adds them later."""

from datetime import timedelta
from random import Random

from django.db import transaction

from accounts.models import SchoolClass
from games.assignments.sheets import Question, Sheet
from games.demo.school import EMAIL, SEED
from games.facts.learner import Learner
from games.paper import making, marking
from games.plans.actions import save_plan
from games.plans.models import Plan
from games.plans.templates import TEMPLATES, fill
from games.plans.weeks import Week, monday_of
from games.play.learners import learners
from games.progress import backlog

TEMPLATE = "england-4"
LEFT_TO_MARK = 3  # for the visitor
SLIPS, COPIES_RIGHT = 0.03, 0.85


def add_what_is_missing() -> None:
    """One step each time that the figures are up to date."""
    if Plan.objects.exists() or backlog.tables().exists() or backlog.pupils().exists():
        return
    if school_class := SchoolClass.objects.unarchived().filter(teachers__email=EMAIL).first():
        (_plan if Sheet.objects.exists() else _week_of_paper)(school_class)


@transaction.atomic
def _week_of_paper(school_class: SchoolClass) -> None:
    making.make_homework(school_class, monday_of(school_class.school.today()))
    sheets, rng = list(making.sheets_of(school_class)), Random(SEED)
    known = learners(school_class.school, [sheet.pupil_id for sheet in sheets])
    for sheet in sheets[:-LEFT_TO_MARK]:
        chances = {n: _chance(each, known[sheet.pupil_id]) for n, each in sheet.questions.items()}
        marking.mark(sheet, {number for number in chances if rng.random() > chances[number]})


def _chance(question: Question, learner: Learner) -> float:
    """That a simulated pupil gets it right, going by their games."""
    return max(learner.record.of(question.fact).chance - SLIPS, COPIES_RIGHT * question.is_shown)


def _plan(school_class: SchoolClass) -> None:
    """It begins next week, as this one has its homework already."""
    starts_on = monday_of(school_class.school.today()) + timedelta(weeks=1)
    weeks = fill(school_class, TEMPLATE, [Week(holiday=n == 6) for n in range(12)])
    goal = TEMPLATES[TEMPLATE].goal(school_class.school)
    save_plan(school_class, starts_on=starts_on, weeks=weeks, goal=goal)
