"""What the whole class sees: the way in, the robot, or the pile that all share. Never a hand."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access.audience import LeaderRequest, lesson_leaders_only
from games.lessons import robot
from games.lessons.models import Lesson, piles_of
from games.lessons.news import news_of
from games.lessons.wall import wall_of
from games.play import messages, moves
from games.play.models import Table
from games.play.table_state import TableState, announce
from games.teacher.lessons import live_page, own_lesson, way_in
from schoolgames.common.network import opens_sockets


@lesson_leaders_only
@require_safe
@opens_sockets
def board(request: LeaderRequest, lesson_id: str) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    desk = lesson.desks.exclude(table=None).first() if lesson.stage == "pile" else None
    if desk and "HX-Request" not in request.headers:
        return redirect("teacher:pile", lesson.id, desk.table_id)
    scene = None if "HX-Request" in request.headers else robot.scene_of(lesson)
    return live_page(request, lesson, "projector", projector=True, scene=scene)


def _current_table(lesson: Lesson, table_id: str) -> Table:
    """Once the next game is dealt the old table is not found, which sends the page onward."""
    return get_object_or_404(piles_of(lesson.id), id=table_id)


@lesson_leaders_only
@require_safe
@opens_sockets
def pile(request: LeaderRequest, lesson_id: str, table_id: str) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    context = {"lesson": lesson, "table": get_object_or_404(lesson.tables, id=table_id)}
    return render(request, "teacher/pile.html", context | way_in(request, lesson))


@lesson_leaders_only
@require_safe
def knocks(request: LeaderRequest, lesson_id: str) -> HttpResponse:
    """Who asks to be let in, for the corner of the pile's page."""
    lesson = own_lesson(request, lesson_id)
    if lesson.stage == "tables":  # the closing round has begun
        return HttpResponseClientRedirect(reverse("teacher:projector", args=[lesson.id]))
    wall = wall_of(lesson)
    version = news_of(lesson, wall)["versions"]["knocks"]
    context = {"lesson": lesson, "knocks": wall.knocks, "projector": True, "version": version}
    return render(request, "teacher/pile_knocks.html", context)


@lesson_leaders_only
@require_safe
def snapshot(request: LeaderRequest, lesson_id: str, table_id: str) -> HttpResponse:
    table = _current_table(own_lesson(request, lesson_id), table_id)
    return JsonResponse(TableState.read(table.id).projected())


@lesson_leaders_only
@require_POST
def message(request: LeaderRequest, lesson_id: str, table_id: str) -> HttpResponse:
    table = _current_table(own_lesson(request, lesson_id), table_id)
    outcome = moves.submit_for_teams(table.id, messages.body_of(request))
    if outcome.changed:
        announce(outcome.changed)
    return JsonResponse(outcome.reply, status=outcome.http_status)
