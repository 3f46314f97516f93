"""Which sheets a week needs. Each is made once, so printing again gives the same paper."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.access.school_lock import lock_school
from accounts.classes.actions import Refused
from accounts.models import Pupil, SchoolClass
from games.analysis.pupils import compute_figures
from games.assignments.sheets import Sheet, SheetQuerySet
from games.facts.fact import Fact
from games.facts.learner import Learner
from games.groups.models import division_of
from games.paper.choosing import Focus, choose
from games.paper.wording import put_into_words
from games.plans import autopilot
from games.plans.weeks import NEXT_TABLE, NOTHING, TO_SUNDAY, UNGROUPED, WEEK, monday_of
from games.play.homework import progress_of
from games.play.learners import learners
from games.progress import backlog
from games.spec.registry import GAMES

REMEMBERS_FOR = timedelta(weeks=3)  # which ways a child has been shown


def sheets_of(school_class: SchoolClass) -> SheetQuerySet:
    """They follow the child, and come in the order of the class list."""
    theirs = Sheet.objects.filter(pupil__in=school_class.pupils, game__in=GAMES)
    return theirs.select_related("pupil__school").order_by("pupil", "created_at", "id")


def weeks_to_print(today: date) -> list[date]:
    """This one and the next. At the weekend the next comes first."""
    weeks = [monday_of(today), monday_of(today) + WEEK]
    return weeks[::-1] if today.weekday() >= 5 else weeks


def chores(school_class: SchoolClass) -> dict[str, object]:
    """For the Monday card: a pile that nobody has begun to mark, and work that is not printed."""
    today = school_class.school.today()
    week, on_paper = monday_of(today), school_class.assignments.open().filter(on_paper=True)
    pile = list(sheets_of(school_class).homework().filter(week=week - WEEK).defer("words"))
    is_unprinted = on_paper.begun(today).not_overdue(today).filter(sheets=None).exists()
    return {
        "to_mark": pile[0] if pile and not any(sheet.done_on for sheet in pile) else None,
        "to_print": week if is_unprinted else None,
    }


def make_homework(school_class: SchoolClass, week: date) -> None:
    """A sheet for each child's work on paper, or else on the plan's cell or their next step."""
    if week not in weeks_to_print(school_class.school.today()):
        raise Refused(_("Sheets can be made for this week and the next."))
    _bring_records_up_to_date(school_class)
    with transaction.atomic():
        lock_school(school_class.school_id)
        autopilot.set_this_week(school_class)  # the worker may not have come to it yet
        maker = _Maker(school_class, week)
        had = list(sheets_of(school_class).homework().filter(week=week))
        made = list(_for_work(school_class, maker))
        provided = {sheet.pupil for sheet in (*had, *made)}
        for pupil, cell in _cells(school_class, week).items():
            if pupil not in provided and (work := autopilot.work_for(cell, maker.known[pupil.id])):
                made.append(maker.make(pupil, Focus.of_work(work.game, work.options), cell=cell))
        Sheet.objects.bulk_create(made)
        maker.reword(had)


@transaction.atomic
def make_extra(school_class: SchoolClass, extra: str, focuses: Mapping[Pupil, Focus]) -> None:
    """Beside the homework. Asking for the same `extra` again that week gives the same sheets."""
    lock_school(school_class.school_id)
    maker = _Maker(school_class, monday_of(school_class.school.today()))
    had = list(sheets_of(school_class).filter(week=maker.week, extra=extra, pupil__in=focuses))
    wanting = maker.known.keys() - {sheet.pupil_id for sheet in had}
    Sheet.objects.bulk_create(
        maker.make(pupil, focus, extra=extra)
        for pupil, focus in focuses.items()
        if pupil.id in wanting
    )
    maker.reword(had)


@transaction.atomic
def throw_away(school_class: SchoolClass, week: date) -> None:
    """The week's sheets that are not marked. The plan's work for them can then change again."""
    lock_school(school_class.school_id)
    unmarked = sheets_of(school_class).unmarked().filter(week=week)
    held = list(unmarked.filter(assignment__planned_for=week).values_list("pupil", flat=True))
    unmarked.delete()
    autopilot.set_again(school_class, held)


def _bring_records_up_to_date(school_class: SchoolClass) -> None:
    """She prints the moment that she has marked, and a sheet stays as it was made."""
    behind = backlog.pupils().filter(pupil__in=school_class.pupils, failures=0)
    compute_figures(list(behind.values_list("pupil", flat=True)))
    if backlog.is_rebuilding():
        raise Refused(_("The figures are still being added up. Try again in a minute."))


def _for_work(school_class: SchoolClass, maker: "_Maker") -> Iterator[Sheet]:
    """The plan's work can be done on paper too, by a child who has no screen."""
    week, today = maker.week, school_class.school.today()
    current = school_class.assignments.open().begun(week + TO_SUNDAY).filter(game__in=GAMES)
    by_hand = current.not_overdue(max(week, today)).filter(on_paper=True, planned_for=None)
    work = list(current.filter(Q(planned_for=week) | Q(id__in=by_hand)))
    printed = set(Sheet.objects.filter(assignment__in=work).values_list("assignment", "pupil"))
    for assignment, by_pupil in progress_of(school_class, work).items():
        focus = Focus.of_work(assignment.game, assignment.options)
        for pupil in by_pupil:
            if (assignment.id, pupil.id) not in printed:
                yield maker.make(pupil, focus, assignment=assignment)


def _cells(school_class: SchoolClass, monday: date) -> dict[Pupil, str]:
    """In a week for which the plan has nothing at all, each child's next table."""
    plan, division = school_class.plans.current().first(), division_of(school_class)
    week = plan.by_monday.get(monday) if plan else None
    columns = {group.id: pupils for group, pupils in division.groups.items()}
    cells = {
        pupil: week.work_for(key) if week else NOTHING
        for key, pupils in (columns | {UNGROUPED: division.ungrouped}).items()
        for pupil in pupils
    }
    return dict.fromkeys(cells, NEXT_TABLE) if set(cells.values()) == {NOTHING} else cells


class _Maker:
    def __init__(self, school_class: SchoolClass, week: date) -> None:
        self.week, self.rng = week, Random()
        known = learners(school_class.school, [pupil.id for pupil in school_class.pupils])
        # What falls due at any time in that week belongs on its sheet.
        self.known = {id_: replace(its, today=week + TO_SUNDAY) for id_, its in known.items()}
        self.just_shown = _just_shown(self.known, week)

    def make(self, pupil: Pupil, focus: Focus, **reason: Any) -> Sheet:
        """It is not stored yet."""
        chosen = choose(focus, self.known[pupil.id], self.just_shown[pupil.id], self.rng)
        sheet = Sheet(
            pupil=pupil,
            week=self.week,
            game=chosen.game,
            topic=chosen.topic,
            is_introduction=chosen.is_introduction,
            asked=self.rng.sample(chosen.questions, len(chosen.questions)),
            **reason,
        )
        _word(sheet, self.known[pupil.id])
        return sheet

    def reword(self, sheets: Sequence[Sheet]) -> None:
        """For a family whose language has been put right since. The questions stay."""
        for sheet in sheets:
            if not sheet.done_on and sheet.language != sheet.pupil.report_language:
                _word(sheet, self.known[sheet.pupil_id])
                sheet.save(update_fields=["language", "words", "asked"])


def _word(sheet: Sheet, learner: Learner) -> None:
    sheet.language = sheet.pupil.report_language
    with translation.override(sheet.language):
        put_into_words(sheet, learner)


def _just_shown(pupil_ids: Collection[str], week: date) -> defaultdict[str, set[Fact]]:
    """The facts that went right with their way, on each child's latest marked sheet."""
    found: defaultdict[str, set[Fact]] = defaultdict(set)
    for sheet in Sheet.objects.marked().filter(pupil__in=pupil_ids, week__gte=week - REMEMBERS_FOR):
        shown = {each.fact for each in sheet.questions.values() if each.is_shown}
        found[sheet.pupil_id] = set() if sheet.is_introduction else shown - sheet.missed
    return found
