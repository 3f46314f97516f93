"""A device in a lesson. One page is its lobby and then each of its tables, over one socket."""

from typing import Annotated, Literal, Self

import msgspec
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import devices
from accounts.access.audience import Audience, PupilRequest, pupils_only
from accounts.access.devices import MOST_PUPILS
from accounts.ids import LENGTH
from accounts.pupils import lesson_codes
from games import access
from games.lessons import turns
from games.lessons.bell import ClassSocket
from games.lessons.models import Lesson
from games.lessons.whereabouts import Whereabouts, class_on, whereabouts
from games.pupil.consumer import CarriedTable
from games.pupil.table_page import dealt_to
from games.rules.fields import Json
from games.spec.registry import fact_round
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
        "names_path": lesson_codes.path_of(lesson.code),
        "has_room": len(request.device.pupils) < MOST_PUPILS,
        "stay": "stay" in request.GET,
        "is_turn_over": turns.is_over(lesson, request.device.pupil_ids),
    }
    return lesson_page(request, lesson, context)


def lesson_page(request: PupilRequest, lesson: Lesson, scene: dict[str, object]) -> HttpResponse:
    """It fetches what its games need at once, while the class is still coming in."""
    games = {lesson.game, fact_round().name} if lesson.has_closing_round else {lesson.game}
    return render(request, "pupil/lesson.html", {"lesson": lesson, "games": sorted(games), **scene})


@pupils_only
@require_POST
def where(request: PupilRequest) -> HttpResponse:
    """For a page whose socket is blocked. A lesson's page says which table it has `shown`."""
    device = request.device.key
    found = whereabouts([device], awake=[device]).get(device, Whereabouts())
    lacking = _lacking(found, request.POST.get("shown"))
    dealt = dealt_to({device: lacking}) if lacking else {}
    return JsonResponse(_directions(found, dealt.get(device)))


class Showing(msgspec.Struct):
    """A lesson's page says which table it shows, if any. Its other messages are for that table."""

    type: Literal["showing"]
    table: Annotated[str, msgspec.Meta(pattern=rf"^([a-z0-9]{{{LENGTH}}})?\Z")]


class WhereSocket(ClassSocket):
    """Tells a page where to be. Once a page has said what it shows, it gets its tables too."""

    audience = Audience.PUPILS
    rest_seconds = 0.1

    found: Whereabouts | None = None  # as last told
    shown: str | None = None  # a table's id, or empty in the lobby
    table: CarriedTable | None = None

    async def admit(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        self.device = devices.key_from(cookies)
        if class_id := await on_pupil_thread(class_on, self.device):
            await self.listen_to(class_id)
        return bool(class_id)

    async def answer(self, text: str) -> None:
        try:
            said = msgspec.json.decode(text, type=Showing)
        except (msgspec.DecodeError, RecursionError):
            if self.table:
                await self.table.answer(text)
        else:
            await self._show(said.table)

    async def _show(self, table_id: str) -> None:
        if self.table:
            await self.table.stop_listening()
        self.shown = table_id
        self.table = CarriedTable(self, when_over=self.bell.set) if table_id else None
        if self.found and _lacking(self.found, table_id):
            self.found = None
            self.bell.set()
        if self.table:
            await self.table.sit_at(table_id)

    async def stop_listening(self) -> None:
        await super().stop_listening()
        if self.table:
            await self.table.stop_listening()

    @property
    def is_settled(self) -> bool:
        """All its children are in the game that it shows. That table tells them the rest."""
        found, table = self.found, self.table
        if not (found and table and table.is_playing) or found.paused:
            return False
        return found.table_id == table.subject and table.pupil_ids == set(found.pupil_ids)

    @classmethod
    async def look(cls, sockets: list[Self], *, is_rung: bool) -> None:
        if not (sockets := [socket for socket in sockets if not socket.is_settled]):
            return
        keys = {socket.device for socket in sockets}
        awake = {socket.device for socket in sockets if not socket.is_silent}
        found = await on_pupil_thread(lambda: whereabouts(keys, awake=awake))
        due = {}
        for socket in sockets:
            if (now := found.get(socket.device)) is None:
                socket.hang_up()
            elif now != socket.found and (lacking := _lacking(now, socket.shown)):
                due[socket] = lacking
            elif now != socket.found:
                socket._direct(now)
        if due:
            dealt = await on_pupil_thread(dealt_to, {each.device: due[each] for each in due})
            for socket in due:
                socket._direct(found[socket.device], dealt.get(socket.device))

    def _direct(self, found: Whereabouts, dealt: Json | None = None) -> None:
        self.found = found
        self.push(_directions(found, dealt))


def _lacking(found: Whereabouts, shown: str | None) -> str | None:
    """The table that a lesson's page should be sent."""
    return None if shown in (None, found.table_id) else found.table_id


def _directions(found: Whereabouts, dealt: Json | None) -> Json:
    return {
        "type": "directions",
        "lobby": found.lesson_id and reverse("pupil:lesson"),
        "table": found.table_id and reverse("pupil:table", args=[found.table_id]),
        "last_game": found.last_game,
        "paused": found.paused,
        "pupils": found.pupil_ids,
        "dealt": dealt,
    }
