"""The column check, as a child sits it."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from accounts.access.audience import PupilRequest, pupils_only
from accounts.models import Pupil
from games.column_study import studies
from games.column_study.models import KINDS
from games.play import messages
from games.play.refusals import Refusal
from games.rules import fields
from games.rules.errors import Unreadable
from games.rules.fields import Json

ANSWERS = range(100)
PART_IDS = range(2**53)


@pupils_only
def check(request: PupilRequest) -> HttpResponse:
    pupil, *friends = request.device.pupils
    if friends:
        return redirect("pupil:home")
    entry, is_message = studies.open_entry(pupil), request.method == "POST"
    if is_message:
        try:
            sent = messages.read(messages.body_of(request))
            if not sent.get("start"):
                _save_answers(pupil, sent)
            elif entry:
                studies.start_part(entry)
        except (Refusal, Unreadable) as error:
            return JsonResponse({"message": Refusal.because_of(error).message}, status=400)
    if entry is None:
        return JsonResponse({"closed": True}) if is_message else redirect("pupil:home")
    if is_message:
        return JsonResponse(studies.state_of(entry))
    own_parts = list(entry.parts.values_list("id", flat=True))
    context = {"state": studies.state_of(entry), "own_parts": own_parts}
    return render(request, "pupil/columns.html", context)


def _save_answers(pupil: Pupil, sent: Json) -> None:
    kind, answers = fields.word(sent, "kind", KINDS), fields.numbers(sent, "answers", ANSWERS)
    part_id = fields.number(sent, "part", PART_IDS) if "part" in sent else None
    studies.save_answers(pupil, kind, answers, part_id)
