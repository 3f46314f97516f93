"""The class page: who needs me, and with what?"""

from datetime import timedelta

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.models import SchoolClass
from games.assignments.actions import Terms, assign
from games.catalogue.multiples.rules import Multiples
from games.play.export import tables_of
from games.progress import advice, analysis
from games.progress.figures import figures_of, multiples_set_for
from games.progress.metrics.skill import FEWEST_GAMES_FOR_LEVEL
from games.progress.models import Summary
from games.progress.positions import most_missed
from games.progress.scope import Scope
from games.spec.registry import GAMES
from games.teacher.cells import MEASURES, multiples_cell, tens_cell
from games.teacher.scopes import scope_choices

BACKLOG_WORTH_SHOWING = 20


@staff_only
@require_safe
def home(request: StaffRequest) -> HttpResponse:
    classes = list(SchoolClass.objects.taught_by(request.user))
    return render(request, "teacher/classes.html", {"classes": classes})


@staff_only
@require_safe
def class_page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, scope = own_class(request, class_id), Scope.read(request.GET)
    summaries = Summary.objects.filter(pupil__in=school_class.pupils)
    computed = summaries.aggregate(sum=Sum("computed_revision", default=0))["sum"]
    backlog = analysis.tables_to_analyse().filter(school=school_class.school).count()
    backlog *= backlog >= BACKLOG_WORTH_SHOWING
    revision = f"{computed}-{backlog}"
    if request.GET.get("since") == revision:  # the page polls; with nothing new, leave it alone
        return HttpResponse(status=204)

    children = figures_of(school_class.pupils, scope)
    multiples = sorted(multiples_set_for(school_class).union(*(c.multiples for c in children)))
    hand_sizes = sorted({size for child in children for size in child.tens})
    measure = next((each for each in MEASURES if each == request.GET.get("show")), "level")
    games = school_class.school.tables.count() if backlog else 0
    context = {
        "school_class": school_class,
        "revision": revision,
        "backlog": backlog and {"done": games - backlog, "all": games},
        "measure": measure,
        "measures": MEASURES,
        "needs": advice.who_needs_help(children),
        "columns": [
            (n, sum(n in child.multiples and child.multiples[n].needs_work for child in children))
            for n in multiples
        ],
        "rows": [
            (child.pupil, [multiples_cell(child, n, measure) for n in multiples])
            for child in children
        ],
        "hand_sizes": hand_sizes,
        "tens_rows": [(c.pupil, [tens_cell(c, size) for size in hand_sizes]) for c in children],
        "bonds": advice.bonds_missed(children),
    }
    return render(request, "teacher/class.html", context | scope_choices(request))


@staff_only
@require_POST
def set_work(request: StaffRequest, class_id: str) -> HttpResponse:
    """From a cell ("7:pupil") for that child; from a column ("7") for all who need it."""
    school_class = own_class(request, class_id)
    topic, _colon, pupil_id = request.POST.get("work", "").partition(":")
    if topic not in map(str, GAMES[Multiples.name].topic.allowed):
        return HttpResponseBadRequest()
    multiple = int(topic)
    pupils = [
        child.pupil
        for child in figures_of(school_class.pupils, Scope.read(request.POST))
        if child.pupil.id == pupil_id
        or (not pupil_id and multiple in child.multiples and child.multiples[multiple].needs_work)
    ]
    if not pupils:
        messages.info(request, _("Nobody needs more work on that at the moment."))
        return redirect("teacher:class", class_id)
    assignment = assign(
        school_class,
        Multiples.name,
        Terms(
            options={"multiple": multiple},
            games=FEWEST_GAMES_FOR_LEVEL,
            due_on=school_class.school.today() + timedelta(weeks=1),
            pupils=pupils,
        ),
    )
    names = get_text_list([pupil.given for pupil in pupils], _("and"))
    done = _("%(title)s: three games, due in a week, for %(names)s.")
    messages.success(request, done % {"title": assignment, "names": names})
    return redirect("teacher:assignments", class_id)


@staff_only
@require_POST
def recalculate(request: StaffRequest, class_id: str) -> HttpResponse:
    analysis.start_afresh(tables_of(own_class(request, class_id)))
    return redirect("teacher:class", class_id)


@staff_only
@require_safe
def positions(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    day, missed = most_missed(school_class)
    context = {"school_class": school_class, "day": day, "missed": missed}
    return render(
        request, "teacher/positions.html", context | {"today": school_class.school.today()}
    )
