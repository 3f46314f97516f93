"""Homework on paper: printing the sheets, and marking those that come back."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import class_of, own_class
from accounts.models import Pupil, SchoolClass
from games import access
from games.assignments.sheets import Sheet
from games.facts.fact import TIMES_TABLES, Fact
from games.facts.occasions import OWN_FACTS
from games.paper import making, marking, printing
from games.paper.choosing import Focus
from games.paper.wording import title_of, written
from games.plans.weeks import WEEK, monday_of
from games.progress.advice import Advice, advice_for
from games.progress.fact_maps import facts_of
from games.reports.parents import unprintable
from games.spec.teachers import BLANK
from games.teacher.facts import subject_or_404
from schoolgames.common.downloads import download
from schoolgames.common.forms import telling_of_refusal

WEEKS_LISTED = 6


@staff_only
@require_safe
def overview(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    today, by_week = school_class.school.today(), defaultdict(list)
    since = monday_of(today) - WEEKS_LISTED * WEEK
    for sheet in making.sheets_of(school_class).filter(week__gte=since).defer("words"):
        by_week[sheet.week].append(sheet)
    context = {
        "school_class": school_class,
        "to_print": making.weeks_to_print(today),
        "weeks": [
            {
                "monday": monday,
                "sheets": sheets,
                "unmarked": [sheet for sheet in sheets if not sheet.done_on],
            }
            for monday, sheets in sorted(by_week.items(), reverse=True)
        ],
        "unprintable": unprintable(school_class, school_class.pupils, with_notes=False),
    }
    return render(request, "teacher/sheets.html", context)


@staff_only
@require_POST
def make(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, week = own_class(request, class_id), _week_in(request.POST)
    if not school_class.pupils.exists():
        messages.warning(request, _("This class has no pupils yet."))
    else:
        with telling_of_refusal(request):
            making.make_homework(school_class, week)
            return _to_pdf(school_class, week=week)
    return redirect("teacher:sheets", class_id)


@staff_only
@require_POST
def throw_away(request: StaffRequest, class_id: str) -> HttpResponse:
    making.throw_away(own_class(request, class_id), _week_in(request.POST))
    return redirect("teacher:sheets", class_id)


@staff_only
@require_safe
def pdf(request: StaffRequest, class_id: str) -> HttpResponse:
    """The homework of a `week`, or its `extra` sheets for each `pupil`."""
    school_class, asked = own_class(request, class_id), request.GET
    week = _week_in(asked)
    wanted = [
        sheet
        for sheet in making.sheets_of(school_class).filter(week=week)
        if sheet.extra == asked.get("extra", "")
        if sheet.pupil_id in asked.getlist("pupil", [sheet.pupil_id])
    ]
    if not wanted:
        messages.info(request, _("There are no such sheets to print."))
        return redirect("teacher:sheets", class_id)
    name = f"{school_class.name} {printing.week_title(week)}"
    return download(printing.as_pdf(school_class, wanted), name, "pdf", inline=True)


@staff_only
@require_POST
def next_facts(request: StaffRequest, class_id: str) -> HttpResponse:
    """For each `pupil`, on the facts that the Monday card says to teach them."""
    school_class = own_class(request, class_id)
    focuses = {
        child.pupil: Focus.of_next_step(child.learner)._replace(facts=child.to_teach)
        for child in _chosen(request, school_class)
    }
    return _extra(school_class, "next", focuses)


@staff_only
@require_POST
def one_subject(request: StaffRequest, class_id: str, game: str, topic: int) -> HttpResponse:
    """For each `pupil`, with the way to the `fact` given or else to those that they need."""
    school_class, subject = own_class(request, class_id), subject_or_404(game, topic)
    if not (chosen := _chosen(request, school_class)):
        messages.info(request, _("Tick the children who should get a sheet."))
        return redirect("teacher:facts", class_id, game, topic)
    given = [n for n in facts_of(chosen, subject) if str(n) == request.POST.get("fact")]
    facts = [Fact(n, topic if game == TIMES_TABLES else OWN_FACTS) for n in given]
    focuses = {child.pupil: Focus(game, topic, facts=facts) for child in chosen}
    return _extra(school_class, "/".join(map(str, [*subject, *given])), focuses)


def _chosen(request: StaffRequest, school_class: SchoolClass) -> list[Advice]:
    ticked = request.POST.getlist("pupil")
    return advice_for(school_class.school, (p for p in school_class.pupils if p.id in ticked))


def _extra(school_class: SchoolClass, extra: str, focuses: dict[Pupil, Focus]) -> HttpResponse:
    making.make_extra(school_class, extra, focuses)
    week = monday_of(school_class.school.today())
    return _to_pdf(school_class, week=week, extra=extra, pupil=[pupil.id for pupil in focuses])


def _to_pdf(school_class: SchoolClass, **query: object) -> HttpResponse:
    return redirect(reverse("teacher:sheets_pdf", args=[school_class.id], query=query))


def _week_in(sent: QueryDict) -> date:
    try:
        return monday_of(date.fromisoformat(sent.get("week", "")))
    except ValueError:
        raise BadRequest("The week is not a date.") from None


class MarksForm(forms.Form):
    def __init__(self, data: QueryDict, numbers: Iterable[int]) -> None:
        super().__init__(data)
        choices = [(number, number) for number in numbers]
        for name in ("wrong", "seen"):
            self.fields[name] = forms.TypedMultipleChoiceField(
                choices=choices, coerce=int, required=False
            )


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def mark(request: StaffRequest, sheet_id: str) -> HttpResponse:
    theirs = access.sheets_of_teacher(request.user)
    sheet = get_object_or_404(theirs.select_related("pupil__school"), id=sheet_id)
    school_class = class_of(sheet.pupil)
    pile = list(making.sheets_of(school_class).filter(week=sheet.week).defer("words"))
    later = pile[pile.index(sheet) + 1 :] if sheet in pile else []
    following = next((each for each in later if not each.done_on), None)
    onwards = (
        reverse("teacher:mark_sheet", args=[following.id])
        if following
        else reverse("teacher:sheets", args=[school_class.id])
    )
    if request.method == "POST":
        return _save(request, sheet, onwards)
    context = {
        "school_class": school_class,
        "sheet": sheet,
        "title": title_of(sheet),
        "questions": [
            (number, written(each).replace(BLANK, "?").removesuffix(" = ?"), each.answer)
            for number, each in sheet.questions.items()
        ],
        "sheets": pile,
        "marked": sum(bool(each.done_on) for each in pile),
        "onwards": onwards,
    }
    return render(request, "teacher/sheet.html", context)


def _save(request: StaffRequest, sheet: Sheet, onwards: str) -> HttpResponse:
    if not (form := MarksForm(request.POST, sheet.questions)).is_valid():
        return HttpResponseBadRequest(_("This sheet has no question with that number."))
    wrong, seen = (set(form.cleaned_data[name]) for name in ("wrong", "seen"))
    with telling_of_refusal(request):
        if "unmark" in request.POST:
            marking.unmark(sheet, seen=seen)
            return redirect(request.path)
        marking.mark(sheet, wrong, seen=seen)
        if set(sheet.wrong) == wrong:
            return redirect(onwards)
        messages.info(request, _("A colleague marked this sheet too. These are both your marks."))
    return redirect(request.path)
