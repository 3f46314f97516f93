"""Exporting and erasing a child's data, also after they have left."""

import json

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.audience import StaffRequest, staff_only
from accounts.models import Pupil
from accounts.names import fold
from games.reports import personal_data
from schoolgames.downloads import download


@staff_only
def page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = get_object_or_404(Pupil.objects.in_the_care_of(request.user), id=pupil_id)
    if "export" in request.POST:
        data = personal_data.export(pupil, request.user)
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
        return download(text.encode(), pupil.full_name, "json")
    typed = request.POST.get("given")
    if typed is not None and fold(typed) == fold(pupil.given):
        personal_data.erase(pupil, request.user)
        messages.success(request, _("The child has been erased."))
        return redirect("front_door")
    return render(
        request, "teacher/personal_data.html", {"pupil": pupil, "mistyped": typed is not None}
    )
