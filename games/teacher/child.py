"""A child's page, and the replay of each of their games."""

from collections.abc import Callable, Sequence
from datetime import date

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_pupil
from accounts.models import Pupil
from games.play.export import record_of
from games.play.models import Place
from games.progress import advice
from games.progress.charts import Line, weekly_chart
from games.progress.figures import TopicFigures, figures_of, multiples_set_for
from games.progress.reviews import replay_for_teacher
from games.progress.scope import Scope
from games.progress.wording import percent, seconds
from games.spec.registry import GAMES, replay
from games.teacher.scopes import scope_choices

GAMES_ON_A_PAGE = 20


@staff_only
@require_safe
def page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil, scope = own_pupil(request, pupil_id), Scope.read(request.GET)
    school_class = pupil.current_class
    (child,) = figures_of([pupil], scope, weekly=True)
    suggestion = child.suggestion(multiples_set_for(school_class))
    places = _places(pupil).filter(scope.tables(pupil.school, prefix="table__"))
    game, topic = request.GET.get("game", ""), request.GET.get("topic", "")
    one_topic = game in GAMES and topic in map(str, GAMES[game].topic.allowed)
    if one_topic:
        option = f"table__options__{GAMES[game].topic_name}"
        places = places.filter(table__game=game, **{option: int(topic)})

    def wanted(name: str, found: TopicFigures) -> bool:
        return not one_topic or (game, int(topic)) == (name, found.topic)

    context = {
        "school_class": school_class,
        "child": child,
        "one_topic": one_topic,
        "suggestion": suggestion,
        "suggestion_text": suggestion and advice.suggestion_text(suggestion),
        "multiples": [
            (found, list(advice.hints(found.figures)), _multiples_charts(found))
            for found in child.multiples.values()
            if wanted("multiples", found)
        ],
        "tens": [(f, _tens_charts(f)) for f in child.tens.values() if wanted("tens", f)],
        "games": Paginator(places, GAMES_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "teacher/pupil.html", context | scope_choices(request))


def _places(pupil: Pupil) -> QuerySet[Place]:
    started = pupil.places.filter(table__started_at__isnull=False).select_related("table")
    return started.defer("table__state", "table__shuffled").order_by("-table__started_at")


def _chart(
    found: TopicFigures, lines: Sequence[Line], step: float, label: Callable[[float], str]
) -> list[str]:
    values = [value for line in lines for value in line.values if value is not None]
    if sum(value is not None for value in lines[0].values) < 2:
        return []
    weeks = [date.fromisoformat(week["week"]) for week in found.weeks]
    return [weekly_chart(weeks, lines, (0, (max(values) // step + 1) * step), label)]


def _multiples_charts(found: TopicFigures) -> list[str]:
    weeks = found.weeks
    with_aid = [week["aided"] for week in weeks]
    errors, helped = (
        [
            Line(name, [w["error_rate"] for w in each]),
            Line(_("By chance"), [w["chance_rate"] for w in each]),
        ]
        for name, each in ((_("Errors"), weeks), (_("Errors with an aid"), with_aid))
    )
    times = [
        Line(name, [week["hesitation"][key] for week in weeks])
        for name, key in ((_("Non-safe cards"), "non_safe_ms"), (_("Safe cards"), "safe_ms"))
    ]
    return [
        *_chart(found, errors, 0.2, percent),
        *_chart(found, times, 2000, seconds),
        *_chart(found, helped, 0.2, percent),
    ]


def _tens_charts(found: TopicFigures) -> list[str]:
    rates = [
        Line(name, [week[key] for week in found.weeks])
        for name, key in ((_("Wrong sums"), "wrong_sum_rate"), (_("Missed sets"), "missed_rate"))
    ]
    times = [
        Line(name, [week["times"][index]["median_ms"] for week in found.weeks])
        for index, name in enumerate((_("Finding a pair"), _("Finding three")))
    ]
    return [*_chart(found, rates, 0.2, percent), *_chart(found, times, 4000, seconds)]


@staff_only
@require_safe
def game(request: StaffRequest, pupil_id: str, table_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    place = get_object_or_404(_places(pupil), table=table_id)
    moments = replay_for_teacher(replay(record_of(place.table)), pupil.id)
    context = {"school_class": pupil.current_class, "pupil": pupil, "table": place.table}
    return render(request, "teacher/replay.html", context | {"moments": moments})
