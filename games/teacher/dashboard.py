"""The class page: who needs me, and with what?"""

import re
from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.models import SchoolClass
from accounts.names import short_names
from games.assignments.actions import Terms, assign_once
from games.play.export import tables_of
from games.progress import advice, analysis, backlog
from games.progress.counting import FEWEST_GAMES_FOR_LEVEL
from games.progress.figures import figures_of, topics_set_for
from games.progress.models import PupilTopic
from games.progress.positions import most_missed
from games.progress.scope import Scope
from games.spec.metrics import Subject
from games.spec.registry import GAMES
from games.teacher.grids import grids_of
from games.teacher.scopes import scope_choices

BACKLOG_WORTH_SHOWING = 20
# Pages of release 1.0.0 name no game, and mean the first.
WORK = re.compile(r"((?P<game>\D\w*)/)?(?P<topic>\d{1,4})(/(?P<variant>[^:]+))?(:(?P<pupil>.*))?")


@staff_only
@require_safe
def home(request: StaffRequest) -> HttpResponse:
    classes = list(SchoolClass.objects.taught_by(request.user))
    return render(request, "teacher/classes.html", {"classes": classes})


@staff_only
@require_safe
def class_page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, scope = own_class(request, class_id), Scope.read(request.GET)
    topics = PupilTopic.objects.filter(pupil__in=school_class.pupils)
    computed = topics.aggregate(sum=Sum("computed_revision", default=0))["sum"]
    waiting = backlog.tables().filter(school=school_class.school).count()
    waiting *= waiting >= BACKLOG_WORTH_SHOWING
    revision = f"{computed}-{waiting}"
    if request.GET.get("since") == revision:  # the page polls; with nothing new, leave it alone
        return HttpResponse(status=204)

    children, measure = figures_of(school_class.pupils, scope), request.GET.get("show", "")
    games = school_class.school.tables.count() if waiting else 0
    context = {
        "school_class": school_class,
        "revision": revision,
        "backlog": waiting and {"done": games - waiting, "all": games},
        "measure": measure,
        "needs": advice.who_needs_help(children),
        "grids": list(grids_of(children, topics_set_for(school_class), measure)),
        "installed": list(GAMES),
    }
    return render(request, "teacher/class.html", context | scope_choices(request))


@staff_only
@require_POST
def set_work(request: StaffRequest, class_id: str) -> HttpResponse:
    """From a cell ("game/7:pupil") for that child; from a column ("game/7") for all who need it."""
    school_class, work = own_class(request, class_id), WORK.fullmatch(request.POST.get("work", ""))
    if work is None or (game := work["game"] or next(iter(GAMES))) not in GAMES:
        return HttpResponseBadRequest()
    subject = Subject(game, int(work["topic"]), work["variant"] or "")
    if subject.topic not in GAMES[game].topic.allowed:
        return HttpResponseBadRequest()
    pupils = [
        child.pupil
        for child in figures_of(school_class.pupils, Scope.read(request.POST))
        if child.pupil.id == work["pupil"]
        or (not work["pupil"] and subject in child.topics and child.topics[subject].needs_work)
    ]
    if not pupils:
        messages.info(request, _("Nobody needs more work on that at the moment."))
        return redirect("teacher:class", class_id)
    terms = Terms(
        options=GAMES[game].options_for(subject),
        games=FEWEST_GAMES_FOR_LEVEL,
        due_on=school_class.school.today() + timedelta(weeks=1),
        pupils=pupils,
    )
    try:
        assignment, _is_new = assign_once(school_class, game, terms)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect("teacher:class", class_id)
    short = short_names(list(school_class.pupils))
    names = get_text_list([short[pupil.id] for pupil in pupils], _("and"))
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
