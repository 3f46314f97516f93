"""A page runs on its audience's threads, unless its route is marked as one of these."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from schoolgames.common import threads

View = TypeVar("View", bound=Callable[..., Any])


def quick(view: View) -> View:
    """It must not wait behind slow work, or behind a class that signs in."""
    cast(Any, view).threads = threads.on_staff_thread
    return view


def slow(view: View) -> View:
    """It must not hold up children's pages."""
    cast(Any, view).threads = threads.on_slow_thread
    return view


def takes_large_uploads(*, if_allowed: Callable[..., object]) -> Callable[[View], View]:
    """`if_allowed` gets the route's values before the rest of the upload is read."""

    def mark(view: View) -> View:
        cast(Any, view).allows_large_upload = if_allowed
        return view

    return mark
