"""What the whole class sees: the way in, and the pile when all share one. Never a hand."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import LeaderRequest, lesson_leaders_only
from games.lessons.models import Layout, Lesson
from games.lessons.wall import knocks_of
from games.play import messages, moves
from games.play.loaded_table import LoadedTable
from games.play.models import Table
from games.play.table_state import TableState
from games.teacher.lessons import live_page, own_lesson, way_in


@lesson_leaders_only
@require_safe
def board(request: LeaderRequest, lesson_id: str) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    shares_a_pile = lesson.layout != Layout.TABLES and not lesson.ended_at
    group = lesson.groups.exclude(table=None).first() if shares_a_pile else None
    if group and "HX-Request" not in request.headers:
        return redirect("teacher:pile", lesson.id, group.table_id)
    return live_page(request, lesson, "teacher/projector.html")


def _current_table(lesson: Lesson, table_id: str) -> Table:
    """Once the next game is dealt the old table is not found, which sends the page onward."""
    current = lesson.tables.filter(group__isnull=False, lesson__ended_at=None)
    return get_object_or_404(current, id=table_id)


@lesson_leaders_only
@require_safe
def pile(request: LeaderRequest, lesson_id: str, table_id: str) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    context = {"lesson": lesson, "table": get_object_or_404(lesson.tables, id=table_id)}
    return render(request, "teacher/pile.html", context | way_in(request, lesson))


@lesson_leaders_only
@require_safe
def knocks(request: LeaderRequest, lesson_id: str) -> HttpResponse:
    """Who asks to be let in, for the corner of the pile's page."""
    lesson = own_lesson(request, lesson_id)
    context = {"lesson": lesson, "knocks": knocks_of(lesson), "projector": True}
    return render(request, "teacher/knocks.html", context)


@lesson_leaders_only
@require_safe
def snapshot(request: LeaderRequest, lesson_id: str, table_id: str) -> HttpResponse:
    table = _current_table(own_lesson(request, lesson_id), table_id)
    return JsonResponse(TableState.of(LoadedTable.read(table.id)).projected())


@lesson_leaders_only
@require_POST
def message(request: LeaderRequest, lesson_id: str, table_id: str) -> HttpResponse:
    table = _current_table(own_lesson(request, lesson_id), table_id)
    outcome = moves.submit_for_teams(table.id, messages.body_of(request))
    return JsonResponse(outcome.reply, status=outcome.http_status)
