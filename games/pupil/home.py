"""A pupil's home page, and the ways from it to a table."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import partial, wraps
from http import HTTPStatus
from math import ceil

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.access import devices
from accounts.access.audience import PupilRequest, View, pupils_only
from accounts.models import Pupil, School
from accounts.pupils import family_devices
from games import access
from games.assignments.models import Assignment
from games.column_study import studies
from games.facts.fact import TABLES
from games.path import choosing, diploma, overview, presents
from games.path.awards import Shelf
from games.path.earning import catch_up
from games.path.introductions import table_to_introduce
from games.path.today import celebrate, today_of
from games.play import tables
from games.play.homework import games_under_way, homework_of
from games.play.learners import learner
from games.play.table_state import TableState, announce
from games.rules import fields
from games.rules.errors import Unreadable
from games.rules.given_facts import parse_facts
from games.spec.drills import MIXED, Purpose
from games.spec.wording import explain
from schoolgames.common.network import opens_sockets


def one_child(view: Callable[..., HttpResponse], *, survives_signing_in: bool = False) -> View:
    """For a child's own pages, which wait during a lesson. The view is given the child."""

    @wraps(view)
    def alone(request: PupilRequest, **route: str) -> HttpResponse:
        if access.lesson_on_device(request.device):
            return redirect("pupil:lesson")
        pupil, *friends = request.device.pupils
        if friends:  # tablets are shared only in lessons
            devices.sign_out(request)
            return redirect("accounts:card")
        return view(request, pupil, **route)

    return pupils_only(opens_sockets(alone), survives_signing_in=survives_signing_in)


@one_child
@require_safe
def home(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    today, entry = today_of(Shelf(pupil)), studies.open_entry(pupil)
    under_way = dict(games_under_way(pupil).values_list("assignment", "id"))
    context = {
        "pupil": pupil,
        "today": today,
        "tasks": [
            {
                "progress": progress,
                "assignment": (assignment := progress.assignment),
                "sign": choosing.sign_for(assignment.game, assignment.topic),
                "new_table": table_to_introduce(assignment, pupil, today.learner),
                "table_id": under_way.get(assignment.id),
            }
            for progress in today.homework
        ],
        "on_hold": choosing.on_hold(today.homework),
        "seconds_to_midnight": _seconds_to_midnight(pupil.school),
        "map": overview.map_of(today.shelf, today.learner, today.next_stop),
        "few": overview.few_squares(today.learner),
        "has_diploma": diploma.AWARD_NAME in today.shelf,
        "is_remembered": family_devices.remembered_on(request).filter(pupil=pupil).exists(),
        "may_remember": family_devices.may_remember(request, pupil),
        "column_check": entry and studies.state_of(entry).get("parts_left") != 0,
    }
    return render(request, "pupil/home.html", context)


def _seconds_to_midnight(school: School) -> int:
    midnight = datetime.combine(school.today() + timedelta(days=1), time(), school.zone)
    return ceil((midnight - timezone.now()).total_seconds())


@one_child
@require_POST
def celebrated(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    """The home page tells which awards it has shown."""
    celebrate(pupil, request.POST.getlist("award"))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@one_child
@require_POST
def play(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    catch_up(shelf := Shelf(pupil))
    return go_to(choosing.choose(shelf, learner(pupil), homework_of(pupil)).start())


@partial(one_child, survives_signing_in=True)
@require_safe
def linked_assignment(request: PupilRequest, pupil: Pupil, assignment_id: str) -> HttpResponse:
    """Where a teacher's link leads. It starts nothing, since other programs open links too."""
    context: dict[str, object] = {"pupil": pupil, "outfit": presents.outfit_of(Shelf(pupil))}
    for progress in homework_of(pupil):
        if (work := progress.assignment).id == assignment_id:
            context |= {"progress": progress, "sign": choosing.sign_for(work.game, work.topic)}
            context["new_table"] = table_to_introduce(work, pupil, learner(pupil))
            context["on_hold"] = choosing.on_hold([progress])
            return render(request, "pupil/assignment.html", context)
    not_theirs = render(request, "pupil/assignment.html", context, status=HTTPStatus.NOT_FOUND)
    if not Assignment.objects.open().filter(id=assignment_id).exists():
        return not_theirs
    # It may be meant for a brother or sister, who comes here on signing in next.
    return devices.come_back_to(request.path, not_theirs)


@pupils_only
@require_POST
def play_bots(request: PupilRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_on_device(request.device), id=assignment_id)
    return go_to(choosing.play_homework(assignment, request.device.pupils[0]))


@pupils_only
@require_POST
def join_classmates(request: PupilRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_on_device(request.device), id=assignment_id)
    return go_to(tables.join_classmates(assignment, request.device.pupils[0]))


@pupils_only
@require_POST
def start_round(request: PupilRequest) -> HttpResponse:
    """Takes `purpose`, `table` and `facts`, each optional, from the form or the address."""
    pupil, *friends = request.device.pupils
    if friends or access.lesson_on_device(request.device):  # a lesson deals its own rounds
        return redirect("pupil:home")
    sent = request.GET.dict() | request.POST.dict()
    try:
        purpose = Purpose(fields.word(sent, "purpose", tuple(Purpose), Purpose.PRACTICE))
        table = fields.word(sent, "table", [str(n) for n in (MIXED, *TABLES)], str(MIXED))
        facts = parse_facts(str(sent.get("facts", "")))
        return go_to(tables.start_round(pupil, purpose, int(table), facts))
    except Unreadable as error:
        return HttpResponseBadRequest(explain(error), content_type="text/plain; charset=utf-8")


def go_to(table_state: TableState) -> HttpResponse:
    announce(table_state)
    return redirect("pupil:table", table_state.table_id)
