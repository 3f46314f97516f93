"""The column check, as a child sits it."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from accounts.access.audience import PupilRequest, pupils_only
from games.column_study import studies
from games.column_study.models import KINDS
from games.play import messages
from games.play.refusals import Refusal
from games.rules import fields
from games.rules.errors import Unreadable
from games.spec.wording import explain

ANSWERS = range(100)


@pupils_only
def check(request: PupilRequest) -> HttpResponse:
    entry = studies.open_entry(request.device.pupils[0])
    if entry is None or request.device.pupils[1:]:
        return redirect("pupil:home")
    if request.method != "POST":
        return render(request, "pupil/columns.html", {"state": studies.state_of(entry)})
    try:
        sent = messages.read(request.read(messages.LARGEST_MESSAGE + 1))
        if sent.get("start"):
            studies.start_part(entry)
        else:
            kind = fields.word(sent, "kind", KINDS)
            studies.save_answers(entry, kind, fields.numbers(sent, "answers", ANSWERS))
    except Refusal as refusal:
        return JsonResponse({"message": refusal.message}, status=400)
    except Unreadable as error:
        return JsonResponse({"message": explain(error)}, status=400)
    return JsonResponse(studies.state_of(entry))
