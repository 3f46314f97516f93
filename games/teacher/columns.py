"""The column check, as a teacher runs it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from games.column_study import studies
from games.column_study.models import Phase
from games.spec.registry import game_choices


@staff_only
def study_page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    study = school_class.studies.first()
    if request.method == "POST":
        if "begin" in request.POST:
            studies.begin(school_class, split="split" in request.POST)
        elif study and request.POST.get("phase") in Phase.values:
            study.phase = request.POST["phase"]
            study.save(update_fields=["phase"])
        return redirect("teacher:columns", class_id)

    context: dict[str, object] = {"school_class": school_class, "study": study}
    if study:
        entries = list(
            study.entries.select_related("pupil")
            .prefetch_related("parts")
            .order_by("pupil__sort_key")
        )
        context |= {
            "missing": [entry.pupil for entry in entries if not studies.scores(entry, study.phase)],
            "halves": [
                (game, name, [entry.pupil for entry in entries if entry.plays == game])
                for game, name in game_choices()
            ],
            "results": studies.results(entries) if study.phase == Phase.DONE else None,
        }
    return render(request, "teacher/columns.html", context)
