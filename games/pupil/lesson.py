"""A device in a lesson: its lobby, and the question it keeps asking, "where should I be?"."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import PupilRequest, pupils_only
from accounts.access.devices import MOST_PUPILS
from accounts.models import LessonCode
from accounts.pupils import lesson_codes
from games import access
from games.lessons.arrivals import check_in


@pupils_only
@require_safe
def lobby(request: PupilRequest) -> HttpResponse:
    lesson = access.lesson_on_device(request.device)
    lesson_code = lesson and LessonCode.objects.filter(lesson=lesson).first()
    if not lesson_code:
        return redirect("pupil:home")
    context = {
        "lesson": lesson,
        "names_path": lesson_codes.path_of(lesson_code),
        "has_room": len(request.device.pupils) < MOST_PUPILS,
        "stay": "stay" in request.GET,
    }
    return render(request, "pupil/lobby.html", context)


@pupils_only
@require_POST
def where(request: PupilRequest) -> HttpResponse:
    lesson = access.lesson_on_device(request.device)
    table_id = lesson and check_in(lesson, request.device)
    return JsonResponse(
        {
            "lobby": lesson and reverse("pupil:lesson"),
            "table": table_id and reverse("pupil:table", args=[table_id]),
            "last_game": bool(lesson and lesson.last_game),
            "paused": bool(lesson and lesson.paused),
        }
    )
