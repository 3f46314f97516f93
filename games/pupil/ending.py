"""What a finished game has changed for the children who played it. The table's ending asks."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus

from django.core import signing
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access.audience import PupilRequest, pupils_only
from accounts.models import Pupil
from games import access
from games.facts.fact import TIMES_TABLES, Fact
from games.facts.knowledge import Trouble
from games.facts.learner import Learner
from games.facts.occasions import Occasion
from games.path.awards import Shelf
from games.path.changes import Filled, for_next_time, newly_filled
from games.path.earning import catch_up
from games.path.today import celebrate, news_on, today_of
from games.play.learners import learners
from games.play.models import Status, Table
from games.play.tables import pupils_at
from games.progress import backlog
from games.progress.evidence import games_of
from games.spec.what_next import listed


def news_url(table: Table, now: Mapping[str, Learner]) -> str:
    """The page carries what its children knew as it opened, so that nothing need be stored."""
    knew = {id_: Filled.of(learner.record) for id_, learner in now.items()}
    signed = signing.dumps(knew, salt=f"filled/{table.id}", compress=True)
    return reverse("pupil:ending", args=[table.id], query={"knew": signed})


@pupils_only
@require_POST
def ending(request: PupilRequest, table_id: str) -> HttpResponse:
    table = access.table_on_device(request.device, table_id)
    if table.status != Status.FINISHED:
        return HttpResponse(status=HTTPStatus.CONFLICT)
    seated = pupils_at(table.id)
    pupils = [pupil for pupil in request.device.pupils if pupil.id in seated]
    ids = [pupil.id for pupil in pupils]
    is_pending = table.analysed_seq < table.seq or backlog.is_behind_for(ids)
    if is_pending and "patient" in request.POST:
        return HttpResponse(status=HTTPStatus.ACCEPTED)

    shelves, met = [Shelf(pupil) for pupil in pupils], _facts_met(table, pupils)
    for shelf in shelves:
        if is_pending or shelf.pupil.id not in met:  # else the worker has done it
            catch_up(shelf)
    prizes = [(shelf.pupil, news) for shelf in shelves if (news := news_on(shelf))]
    for pupil, news in prizes:
        celebrate(pupil, news.names)

    now, knew = learners(pupils[0].school, ids), _knew(request, table)
    is_shared = len(request.device.pupils) > 1
    context: dict[str, object] = {
        "is_shared": is_shared,
        "prizes": prizes,
        "filled": [
            (pupil, newly_filled(knew[pupil.id], now[pupil.id].record, met[pupil.id]))
            for pupil in pupils
            if pupil.id in knew and pupil.id in met
        ],
    }
    # A child's weak facts and next step are not for a friend's eyes, and a lesson leads the way.
    if not is_shared and ids[0] in met:
        context |= _next_time(table, now[ids[0]], met[ids[0]])
    if not is_shared and not table.lesson_id:
        context["today"] = today = today_of(shelves[0])
        if table.game == TIMES_TABLES and not today.is_enough:
            context["to_fix"] = context.get("next_time")
    return render(request, "pupil/ending.html", context)


def _knew(request: PupilRequest, table: Table) -> dict[str, Filled]:
    try:
        knew = signing.loads(request.GET.get("knew", ""), salt=f"filled/{table.id}")
    except signing.BadSignature:
        return {}
    return {
        id_: Filled(*([Fact(*fact) for fact in facts] for facts in filled))
        for id_, filled in knew.items()
    }


def _facts_met(table: Table, pupils: Sequence[Pupil]) -> dict[str, Occasion]:
    """By pupil id, once the worker has seen the game."""
    school = pupils[0].school
    played = games_of(school, [pupil.id for pupil in pupils], Q(table=table))
    return {id_: game.facts_met(school.times_up_to) for id_, (game,) in played.items()}


def _next_time(table: Table, learner: Learner, met: Occasion) -> dict[str, object]:
    record = learner.record
    if met.is_placement:
        return {}
    if any(record.table(each).trouble is Trouble.TAPS_BLINDLY for each, _seen in met.seen):
        return {"taps_blindly": True}
    weak = for_next_time(record, met, table.topic if table.game == TIMES_TABLES else None)
    facts = [fact for fact in weak if learner.allows(fact)]
    return {"next_time": facts, "next_time_listed": listed(facts)}
