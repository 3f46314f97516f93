"""The pages behind a child's home: a stop on the map, their facts, their presents, the diploma."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.audience import PupilRequest, pupils_only
from accounts.models import Pupil
from games.facts.knowledge import Recall
from games.path import diploma, ladder, overview, parcels, presents
from games.path.awards import Metal, Shelf, medal_name
from games.path.choosing import is_learnt_in_rounds
from games.path.earning import catch_up
from games.path.introductions import is_new
from games.path.presents import PresentKind
from games.path.stops import Stop
from games.path.today import celebrate, news_on
from games.play.learners import learner
from games.pupil.home import go_to, one_child
from schoolgames.common.downloads import download


@one_child
def practise(request: PupilRequest, pupil: Pupil, game: str, topic: int) -> HttpResponse:
    """A stop on the map. A post starts the game on `?rung=`."""
    if (stop := Stop.of(game, topic)) is None:
        raise Http404
    shelf, known = Shelf(pupil), learner(pupil)
    if request.method == "POST":
        catch_up(shelf)  # a win opens the next rung, and the worker may not have seen it yet
        for step in ladder.steps(shelf, stop, known):
            if step.is_open and step.rung.name == request.GET.get("rung"):
                return go_to(ladder.play(pupil, stop, step.rung))
        return redirect(request.path)

    under_way = ladder.under_way(pupil, stop)
    ways = (_("Know most of it"), _("Know nearly all of it"), stop.path.way_to_gold)
    context = {
        "stop": stop,
        "medals": [
            (metal, way, medal_name(stop, metal) in shelf)
            for metal, way in zip(Metal, ways, strict=True)
        ],
        "steps": ladder.steps(shelf, stop, known),
        "under_way": under_way,
        "is_for_rounds": is_learnt_in_rounds(stop, known),
        "squares": overview.squares_of(known, stop),
        "is_new": stop.is_table and not under_way and is_new(topic, pupil, known),
    }
    return render(request, "pupil/path/stop.html", context)


@one_child
@require_safe
def facts(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    known = learner(pupil)
    context = {
        "rows": overview.fact_map(known),
        "few": overview.few_squares(known),
        "others": overview.other_facts(known),
        "columns": range(1, pupil.school.times_up_to + 1),
        "known": overview.count_known(known.record),
        "by_heart": known.record.count(Recall.BY_HEART),
    }
    return render(request, "pupil/path/facts.html", context)


@one_child
def own_presents(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    shelf = Shelf(pupil)
    if request.method == "POST":
        presents.choose(shelf, name := request.POST.get("present", ""))
        return redirect(reverse("pupil:presents", fragment=name[:40]))
    context = {
        "outfit": presents.outfit_of(shelf),
        "has_present_waiting": parcels.can_be_earned(shelf, pupil.school.today()),
        "offer": parcels.offer_on(shelf),
        "cupboard": [
            (_("Animals"), presents.cupboard(shelf, PresentKind.ANIMAL)),
            (_("Hats"), presents.cupboard(shelf, PresentKind.HAT)),
            (_("Card backs"), presents.cupboard(shelf, PresentKind.BACK)),
        ],
    }
    return render(request, "pupil/path/presents.html", context)


@pupils_only
@require_POST
def open_parcel(request: PupilRequest) -> HttpResponse:
    """Also from a game's ending, as some children only ever play in lessons, on a shared tablet."""
    sent = request.POST
    pupil = next((each for each in request.device.pupils if each.id == sent.get("pupil")), None)
    if pupil is None:  # a page that another child left open
        return redirect("pupil:home")
    parcels.open_parcel(pupil, sent.get("parcel", ""), sent.get("present", ""))
    if "at_table" not in sent:
        return redirect("pupil:home")
    news = news_on(Shelf(pupil))
    celebrate(pupil, news.names)
    return render(request, "pupil/path/news.html", {"news": news})


@one_child
@require_safe
def own_diploma(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    if diploma.AWARD_NAME not in (shelf := Shelf(pupil)):
        return redirect("pupil:home")
    return download(diploma.as_pdf(shelf), _("Times tables diploma"), "pdf", inline=True)
