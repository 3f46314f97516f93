"""The way into a fact round."""

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access.audience import PupilRequest, pupils_only
from games import access
from games.play.rounds import start_round
from games.play.table_state import announce
from games.rules import fields
from games.rules.errors import Unreadable
from games.rules.given_facts import TABLES, parse_facts
from games.spec.drills import MIXED, Purpose
from games.spec.wording import explain


@pupils_only
@require_POST
def start(request: PupilRequest) -> HttpResponse:
    """Takes `purpose`, `table` and `facts`, each optional, from the form or the address."""
    pupil, *friends = request.device.pupils
    if friends or access.lesson_on_device(request.device):  # a lesson deals its own rounds
        return redirect("pupil:home")
    sent = request.GET.dict() | request.POST.dict()
    try:
        purpose = Purpose(fields.word(sent, "purpose", tuple(Purpose), Purpose.PRACTICE))
        table = fields.word(sent, "table", [str(n) for n in (MIXED, *TABLES)], str(MIXED))
        facts = parse_facts(str(sent.get("facts", "")))
        table_state = start_round(pupil, purpose, int(table), facts)
    except Unreadable as error:
        return HttpResponseBadRequest(explain(error), content_type="text/plain; charset=utf-8")
    announce(table_state)
    return redirect("pupil:table", table_state.table_id)
