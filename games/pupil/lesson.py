"""A device in a lesson: its lobby, and where it should be, which it is told or else asks."""

from typing import Self

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import devices
from accounts.access.audience import Audience, PupilRequest, pupils_only
from accounts.access.devices import MOST_PUPILS
from accounts.pupils import lesson_codes
from games import access
from games.lessons.bell import ClassSocket
from games.lessons.whereabouts import Whereabouts, class_on, whereabouts
from games.rules.fields import Json
from schoolgames.common.network import opens_sockets
from schoolgames.common.threads import on_pupil_thread


@pupils_only
@require_safe
@opens_sockets
def lobby(request: PupilRequest) -> HttpResponse:
    lesson = access.lesson_on_device(request.device)
    if not (lesson and lesson.code):
        return redirect("pupil:home")
    context = {
        "lesson": lesson,
        "names_path": lesson_codes.path_of(lesson.code),
        "has_room": len(request.device.pupils) < MOST_PUPILS,
        "stay": "stay" in request.GET,
    }
    return render(request, "pupil/lobby.html", context)


@pupils_only
@require_POST
def where(request: PupilRequest) -> HttpResponse:
    own = [request.device.key]
    return JsonResponse(_directions(whereabouts(own, awake=own).get(own[0], Whereabouts())))


class WhereSocket(ClassSocket):
    audience = Audience.PUPILS
    rest_seconds = 0.1

    found: Whereabouts | None = None

    async def admit(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        self.device = devices.key_from(cookies)
        if class_id := await on_pupil_thread(class_on, self.device):
            await self.listen_to(class_id)
        return bool(class_id)

    @classmethod
    async def look(cls, sockets: list[Self]) -> None:
        keys = {socket.device for socket in sockets}
        awake = {socket.device for socket in sockets if not socket.is_silent}
        found = await on_pupil_thread(lambda: whereabouts(keys, awake=awake))
        for socket in sockets:
            if socket.device not in found:
                socket.hang_up()
            elif found[socket.device] != socket.found:
                socket.found = found[socket.device]
                socket.push(_directions(socket.found))


def _directions(found: Whereabouts) -> Json:
    return {
        "lobby": found.lesson_id and reverse("pupil:lesson"),
        "table": found.table_id and reverse("pupil:table", args=[found.table_id]),
        "last_game": found.last_game,
        "paused": found.paused,
    }
