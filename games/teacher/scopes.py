"""Choosing which games a page's figures are about."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count
from django.http import HttpRequest

from accounts.models import Pupil
from games.progress import dates
from games.progress.scope import EARLIEST, LATEST, Period, Scope, Where

KEPT = ("show", "sort", "game", "topic")  # of the address, when the scope changes


class DatedProgress(NamedTuple):
    """In subjects of children."""

    total: int = 0
    unmade: int = 0
    behind: int = 0  # unmade, or made before the latest game

    @property
    def made(self) -> int:
        return self.total - self.unmade


def scope_choices(request: HttpRequest) -> dict[str, object]:
    """What `teacher/scope.html` needs to offer a period, own dates and a setting."""
    scope = Scope.read(request.GET)
    return {
        "scope": scope,
        "periods": Period.choices,
        "settings": Where.choices,
        "date_limits": (EARLIEST, LATEST),
        "has_bad_dates": "from" in request.GET and "period" not in request.GET and not scope.dates,
        "kept": {key: request.GET[key] for key in KEPT if key in request.GET},
    }


def progress_with_dates(pupils: Iterable[Pupil], scope: Scope) -> DatedProgress:
    """Orders the figures for own dates, if that is the scope, and tells how far they are."""
    if not scope.dates:
        return DatedProgress()
    counts = dates.order([pupil.id for pupil in pupils], scope).aggregate(
        total=Count("id"),
        unmade=Count("id", filter=dates.UNMADE),
        behind=Count("id", filter=dates.BEHIND),
    )
    return DatedProgress(**counts)
