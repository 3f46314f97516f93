from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest


@contextmanager
def telling_of_refusal(request: HttpRequest) -> Iterator[None]:
    """If an action refuses, the next page says why."""
    try:
        yield
    except ValidationError as refusal:
        messages.warning(request, refusal.messages[0])
