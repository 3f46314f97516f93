"""The table's page and its review, and play over HTTP for networks that block WebSockets."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import PupilRequest, pupils_only
from accounts.models import Pupil
from games import access
from games.lessons.attendance import places_held
from games.path import ladder
from games.play import messages, moves, presence, tables
from games.play.export import record_of
from games.play.models import UNFINISHED, Setting, Table
from games.play.table_state import announce
from games.progress.reviews import review as review_of
from games.pupil import table_page
from games.pupil.lesson import lesson_page
from games.spec.registry import replay
from schoolgames.common.network import opens_sockets


@pupils_only
@require_safe
@opens_sockets
def table(request: PupilRequest, table_id: str) -> HttpResponse:
    own = access.table_on_device(request.device, table_id)
    (context,) = table_page.contexts([(own, request.device.pupils)])
    lesson = access.lesson_on_device(request.device) if own.lesson_id else None
    if lesson and lesson.id == own.lesson_id:
        return lesson_page(request, lesson, context)
    return render(request, "pupil/table.html", context | {"again": _again(request, own)})


def _again(request: PupilRequest, played: Table) -> str | None:
    """Where to post for another game like this one. A lesson deals its own."""
    if played.lesson_id:
        return None
    if played.assignment_id is None and played.spec.drill:
        return reverse("pupil:round", query={"table": played.topic})
    if on_ladder := ladder.place_of(played):
        stop, rung = on_ladder
        return reverse("pupil:practise", args=[stop.game, stop.topic], query={"rung": rung.name})
    if played.assignment_id is None:
        return reverse("pupil:practise", args=[played.game, played.topic])
    if not access.assignments_on_device(request.device).filter(id=played.assignment_id).exists():
        return None
    route = "pupil:bots" if played.setting == Setting.HOME else "pupil:classmates"
    return reverse(route, args=[played.assignment_id])


@pupils_only
@require_safe
@opens_sockets
def review(request: PupilRequest, table_id: str) -> HttpResponse:
    own = access.table_on_device(request.device, table_id)
    if own.status in UNFINISHED:  # it would show which cards in the hand are good
        return redirect("pupil:table", own.id)
    pupils_at: dict[str, list[Pupil]] = {}
    places = own.places.filter(pupil__in=request.device.pupils).select_related("pupil")
    for place in places.order_by("seat", "member"):
        if place.pupil:
            pupils_at.setdefault(str(place.seat), []).append(place.pupil)
    # Unless the whole device played as one seat, each child looks back alone.
    is_shared = all(len(pupils) < len(request.device.pupils) for pupils in pupils_at.values())
    asked = request.GET.get("seat")
    played = replay(record_of(own))
    context = {
        "table": own,
        "again": _again(request, own),
        "choices": pupils_at if is_shared else {},
        "seats": [
            (pupils, review_of(played, int(seat)))
            for seat, pupils in pupils_at.items()
            if seat == asked or not is_shared
        ],
    }
    return render(request, "pupil/review.html", context)


@pupils_only
@require_POST
def leave(request: PupilRequest, table_id: str) -> HttpResponse:
    own = access.table_on_device(request.device, table_id)
    if own.lesson_id:
        left = {place.table_id for place in places_held(own.lesson_id, request.device.pupil_ids)}
        return redirect(reverse("pupil:lesson", query={"stay": sorted(left | {own.id})}))
    tables.stop_waiting(own.id, request.device.key)
    return redirect("pupil:home")


@pupils_only
@require_safe
def snapshot(request: PupilRequest, table_id: str) -> HttpResponse:
    look = presence.look(access.table_on_device(request.device, table_id).id, request.device.key)
    if look.is_news:
        announce(look.table_state)
    if (seen := look.table_state.snapshot(look.pupil_ids)) is None:
        raise Http404
    return JsonResponse(seen)


@pupils_only
@require_POST
def message(request: PupilRequest, table_id: str) -> HttpResponse:
    body = messages.body_of(request)
    outcome = moves.submit(
        access.table_on_device(request.device, table_id).id, request.device.key, body
    )
    if outcome.changed:
        announce(outcome.changed)
    return JsonResponse(outcome.reply, status=outcome.http_status)
