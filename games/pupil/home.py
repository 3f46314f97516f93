"""A pupil's home page, and the ways from it to a table."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import devices
from accounts.access.audience import PupilRequest, pupils_only
from games import access
from games.column_study import studies
from games.play import tables
from games.play.homework import games_done
from games.play.models import UNFINISHED
from games.play.table_state import TableState, announce
from games.progress.figures import secure_topics
from games.rules.bots import BotLevel
from games.spec.registry import GAMES, card_games


@pupils_only
@require_safe
def home(request: PupilRequest) -> HttpResponse:
    if access.lesson_on_device(request.device):
        return redirect("pupil:lesson")
    pupil, *friends = request.device.pupils
    if friends:  # a home page is one child's, and tablets are shared only in lessons
        devices.sign_out(request)
        return redirect("accounts:card")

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
    entry = studies.open_entry(pupil)
    context = {
        "pupil": pupil,
        "tasks": tasks,
        "badges": [topic for _game, topic in secure_topics(pupil)],
        "column_check": entry and studies.state_of(entry).get("parts_left") != 0,
        "practice": tables.practice_tables(pupil).first(),
        "games": card_games().values(),
    }
    return render(request, "pupil/home.html", context)


def _chosen_level(request: PupilRequest) -> BotLevel | None:
    return next((level for level in BotLevel if level == request.POST.get("level")), None)


@pupils_only
def play_bots(request: PupilRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_on_device(request.device), id=assignment_id)
    has_no_bots = assignment.spec.drill and request.method == "POST"
    if (level := BotLevel.STEADY if has_no_bots else _chosen_level(request)) is None:
        return render(request, "pupil/choose_bots.html", {"title": assignment})
    return _go_to(tables.play_bots(assignment, request.device.pupils[0], level))


@pupils_only
def practise(request: PupilRequest, game: str, topic: int) -> HttpResponse:
    if game not in card_games() or topic not in GAMES[game].topic.allowed:
        raise Http404
    if (level := _chosen_level(request)) is None:
        title = GAMES[game].title_for(topic)
        return render(request, "pupil/choose_bots.html", {"title": title})
    return _go_to(tables.practise(request.device.pupils[0], game, topic, level))


@pupils_only
@require_POST
def join_classmates(request: PupilRequest, assignment_id: str) -> HttpResponse:
    assignment = get_object_or_404(access.assignments_on_device(request.device), id=assignment_id)
    return _go_to(tables.join_classmates(assignment, request.device.pupils[0]))


def _go_to(table_state: TableState) -> HttpResponse:
    announce(table_state)
    return redirect("pupil:table", table_state.table_id)
