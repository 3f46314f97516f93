"""Setting, changing and closing work. A refusal is a ValidationError that names its term."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access.school_lock import lock_school
from accounts.classes.actions import Refused
from accounts.models import Pupil, School, SchoolClass
from games.assignments.models import Assignment
from games.facts.fact import TIMES_TABLES
from games.rules.errors import RuleError
from games.rules.fields import Raw
from games.rules.options import StoredOptions
from games.spec.drills import Purpose
from games.spec.registry import GAMES
from games.spec.wording import explain

NORMAL_SEATS = 4
GAMES_SET = range(1, 31)
ANSWERS_SET = range(5, 151)
USUAL_ANSWERS, USUAL_ANSWERS_IN_ROUNDS = 30, 20
ANSWERS_A_GAME = 6  # an honest game is worth this many, however few went right
SHOWN_OVERDUE_FOR = timedelta(weeks=1)
UNDATED_RESTS_FOR = timedelta(weeks=8)


@dataclass(frozen=True, kw_only=True)
class Terms:
    options: Raw
    games: int
    answers: int | None = None  # then `games` is the most that any child has to play
    seats: int = NORMAL_SEATS
    opens_on: date | None = None
    due_on: date | None = None  # a day that has passed makes work that is overdue at once
    pupils: Collection[Pupil] | None = None  # None for the whole class
    group_id: str | None = None  # the teaching group whose members `pupils` are, to follow it
    on_paper: bool | None = None  # None to leave it as it is, which for new work is on a screen


def most_games_for(answers: int) -> int:
    return ceil(answers / ANSWERS_A_GAME)


def usual_terms(game: str, options: StoredOptions, answers: int | None = None) -> Terms:
    """For work that is set without a form: for the whole class, and without dates."""
    answers = answers or (USUAL_ANSWERS_IN_ROUNDS if GAMES[game].drill else USUAL_ANSWERS)
    options = GAMES[game].rules.options_type.usual | options
    return Terms(options=options, answers=answers, games=most_games_for(answers))


def fits_on_paper(game: str, options: Raw) -> bool:
    """A sheet can practise facts. It cannot place a child, or time them."""
    spec = GAMES[game]
    if spec.drill:
        return spec.drill.purpose(options) in (Purpose.PRACTICE, Purpose.INTRODUCTION)
    return game == TIMES_TABLES or bool(spec.for_teachers.facts and spec.for_teachers.facts.sums)


def assign(school_class: SchoolClass, game: str, terms: Terms) -> Assignment:
    return set_terms(Assignment(school_class=school_class, game=game), terms)


@transaction.atomic
def assign_once(school_class: SchoolClass, game: str, terms: Terms) -> Assignment:
    """For buttons: the same work asked for again that day is not set twice."""
    school = school_class.school
    lock_school(school.id)
    wanted = _checked(Assignment(school_class=school_class, game=game), terms)
    alike = school_class.assignments.open().filter(
        created_at__gte=datetime.combine(school.today(), time(), school.zone),
        **{name: getattr(wanted, name) for name in ("game", "games", "seats", "whole_class")},
        answers=wanted.answers,
        on_paper=wanted.on_paper,
        group=terms.group_id,
        opens_on=terms.opens_on,
        due_on=terms.due_on,
    )
    for earlier in alike:
        if (earlier.options, {*earlier.chosen.all()}) == (wanted.options, {*(terms.pupils or ())}):
            return earlier
    return set_terms(wanted, terms)


@transaction.atomic
def set_terms(assignment: Assignment, terms: Terms) -> Assignment:
    """Games under way keep their options."""
    lock_and_reread(assignment)
    _checked(assignment, terms).save()
    assignment.chosen.set(terms.pupils or ())
    return assignment


def lock_and_reread(assignment: Assignment) -> None:
    """A colleague may have closed or deleted it, its group or a child since it was looked up."""
    lock_school(assignment.school_class.school_id)
    if not assignment._state.adding:
        try:
            assignment.refresh_from_db()
        except Assignment.DoesNotExist:
            raise Refused(_("This assignment has just been deleted.")) from None


def _checked(assignment: Assignment, terms: Terms) -> Assignment:
    rules, seats = assignment.spec.rules, assignment.spec.seats_for(terms.seats)
    try:
        rules.read_options(terms.options, seats)
    except RuleError as error:
        raise ValidationError({"options": explain(error)}) from None
    options = rules.options_type.read(terms.options)
    if assignment.options and options.topic != assignment.topic:  # its games were of the old one
        raise ValidationError({"options": _("This cannot be changed.")})
    if terms.on_paper is not None:
        assignment.on_paper = terms.on_paper
    if assignment.on_paper and not fits_on_paper(assignment.game, options.dump()):
        raise ValidationError({"on_paper": _("This kind of work can only be done on a screen.")})
    if terms.answers and not rules.asks_for_answers(options):
        raise ValidationError(
            {"answers": _("This game would ask no questions. Turn them on, or count games.")}
        )
    if terms.opens_on and terms.due_on and terms.due_on < terms.opens_on:
        raise ValidationError({"due_on": _("That is before the day on which it opens.")})
    groups = assignment.school_class.teaching_groups
    if terms.group_id and not groups.filter(id=terms.group_id).exists():
        raise Refused(_("That group has just been deleted."), "group")
    if terms.pupils is not None and (terms.pupils or not terms.group_id):  # a group may be empty
        _require_own_pupils(assignment, set(terms.pupils))
    was_a_check = bool(assignment.options) and assignment.is_timed_check
    assignment.options, assignment.games = options.dump(), terms.games
    if was_a_check != assignment.is_timed_check and assignment.tables.exists():
        refusal = _("Children have begun this work. Set the other kind of round as new work.")
        raise ValidationError({"purpose": refusal})
    assignment.answers, assignment.changed_at = terms.answers, timezone.now()
    assignment.seats, assignment.whole_class = seats, terms.pupils is None
    # Wrong answers serve these as well as right ones.
    if assignment.is_timed_check or (terms.answers and assignment.is_placement):
        assignment.answers, assignment.games = None, 1
    assignment.opens_on, assignment.due_on = terms.opens_on, terms.due_on
    assignment.group_id = terms.group_id
    return assignment


def _require_own_pupils(assignment: Assignment, pupils: set[Pupil]) -> None:
    """Those who were chosen before may since have left the class, or been erased."""
    before = None if assignment._state.adding else assignment.chosen_pupils
    if before is not None and pupils == set(before):
        return
    if not pupils or not pupils <= set(assignment.school_class.pupils):
        raise ValidationError({"pupils": _("Choose pupils of this class.")})


def set_open(assignment: Assignment, *, is_open: bool) -> None:
    """A closed assignment leaves the pupils' pages. Games under way can still be finished."""
    if is_open != assignment.is_open:
        assignment.closed_at = None if is_open else timezone.now()
        assignment.changed_at = timezone.now()
        Assignment.objects.filter(id=assignment.id).update(
            closed_at=assignment.closed_at, changed_at=assignment.changed_at
        )


def close_old(now: datetime) -> None:
    """Work closes by itself. A teacher can open it again, and then has it for as long again."""
    for school in School.objects.all():
        today, rested = now.astimezone(school.zone).date(), now - UNDATED_RESTS_FOR
        own = Assignment.objects.open().filter(school_class__school=school)
        overdue = own.filter(
            due_on__lt=today - SHOWN_OVERDUE_FOR, changed_at__lt=now - SHOWN_OVERDUE_FOR
        )
        forgotten = own.filter(due_on=None, changed_at__lt=rested).exclude(
            Q(opens_on__gte=rested.date()) | Q(tables__changed_at__gte=rested)
        )
        if old := [*overdue.values_list("id", flat=True), *forgotten.values_list("id", flat=True)]:
            own.filter(id__in=old).update(closed_at=now)


@transaction.atomic
def delete(assignment: Assignment) -> None:
    """Its games stay, with their figures, and those under way can be finished."""
    lock_school(assignment.school_class.school_id)
    Assignment.objects.select_for_update().filter(id=assignment.id).first()  # as a joiner does
    Assignment.objects.filter(id=assignment.id).delete()
