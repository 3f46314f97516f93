"""A pupil's pages, and play over HTTP for networks that block WebSockets."""

from datetime import date

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.audience import PupilRequest, pupils_only
from games import access
from games.play import moves, presence, tables
from games.play.homework import games_done
from games.play.messages import LARGEST_MESSAGE
from games.play.models import UNFINISHED, Table
from games.play.scenes import Scene, announce
from games.rules.bots import BotLevel


@pupils_only
@require_safe
def home(request: PupilRequest) -> HttpResponse:
    pupil = request.device.pupils[0]
    assignments = list(access.assignments_on_device(request.device))
    done = games_done(assignments, pupil)
    unfinished = access.tables_on_device(request.device).filter(status__in=UNFINISHED)
    under_way = dict(unfinished.values_list("assignment", "id"))
    tasks = [
        {
            "assignment": assignment,
            "done": min(done[assignment.id, pupil.id], assignment.games),
            "is_done": done[assignment.id, pupil.id] >= assignment.games,
            "stars": [game < done[assignment.id, pupil.id] for game in range(assignment.games)],
            "table_id": under_way.get(assignment.id),
        }
        for assignment in sorted(assignments, key=lambda each: each.due_on or date.max)
    ]
    tasks.sort(key=lambda task: (not task["table_id"], task["is_done"]))
    return render(request, "pupil/home.html", {"pupil": pupil, "tasks": tasks})


@pupils_only
def play_bots(request: PupilRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_on_device(request.device), id=assignment_id)
    level = request.POST.get("level")
    if level not in tuple(BotLevel):
        return render(request, "pupil/choose_bots.html", {"assignment": assignment})
    return _go_to(tables.play_bots(assignment, request.device.pupils[0], BotLevel(level)))


@pupils_only
@require_POST
def join_classmates(request: PupilRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_on_device(request.device), id=assignment_id)
    return _go_to(tables.join_classmates(assignment, request.device.pupils[0]))


def _go_to(scene: Scene) -> HttpResponse:
    announce(scene)
    return redirect("pupil:table", scene.table_id)


def _own_table(request: PupilRequest, table_id: str) -> Table:
    return get_object_or_404(access.tables_on_device(request.device), id=table_id)


def _pupil_ids(request: PupilRequest) -> list[str]:
    return [pupil.id for pupil in request.device.pupils]


@pupils_only
@require_safe
def table(request: PupilRequest, table_id: str) -> HttpResponse:
    own = _own_table(request, table_id)
    again = access.assignments_on_device(request.device).filter(id=own.assignment_id or "").first()
    return render(request, "pupil/table.html", {"table": own, "again": again})


@pupils_only
@require_POST
def leave(request: PupilRequest, table_id: str) -> HttpResponse:
    announce(tables.stop_waiting(_own_table(request, table_id).id, _pupil_ids(request)))
    return redirect("pupil:home")


@pupils_only
@require_safe
def snapshot(request: PupilRequest, table_id: str) -> HttpResponse:
    scene, is_news = presence.look(_own_table(request, table_id).id, _pupil_ids(request))
    if is_news:
        announce(scene)
    if (seen := scene.snapshot(_pupil_ids(request))) is None:
        raise Http404
    return JsonResponse(seen)


@pupils_only
@require_POST
def message(request: PupilRequest, table_id: str) -> HttpResponse:
    body = request.read(LARGEST_MESSAGE + 1)
    outcome = moves.submit(_own_table(request, table_id).id, request.device.key, body)
    if outcome.changed:
        announce(outcome.changed)
    return JsonResponse(outcome.reply, status=200 if outcome.reply["type"] == "ack" else 400)
