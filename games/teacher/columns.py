"""The column check, as a teacher runs it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from games.column_study import actions, results
from games.column_study.models import Phase
from games.spec.registry import game_choices


@staff_only
def study_page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    study = school_class.studies.first()
    if request.method == "POST":
        if "begin" in request.POST:
            actions.begin(school_class, split="split" in request.POST)
        elif study and request.POST.get("phase") in Phase.values:
            actions.set_phase(study, Phase(request.POST["phase"]))
        return redirect("teacher:columns", class_id)

    context: dict[str, object] = {"school_class": school_class, "study": study}
    if study:
        entries = list(
            study.entries.select_related("pupil")
            .prefetch_related("parts")
            .order_by("pupil__sort_key")
        )
        context |= {
            "missing": [entry.pupil for entry in entries if not results.scores(entry, study.phase)],
            "halves": [
                (game, name, [entry.pupil for entry in entries if entry.plays == game])
                for game, name in game_choices()
            ],
            "results": results.results(entries) if study.phase == Phase.DONE else None,
        }
    return render(request, "teacher/columns.html", context)
