"""What every form page needs: its markup, its data, and a way to tell of a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict


class Renderer(TemplatesSetting):
    """Gives every form the project's markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, an empty submission is still one."""
    return request.POST if request.method == "POST" else None


@contextmanager
def showing_refusal(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """If an action refuses, the form says why."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(field, refusal.messages)


@contextmanager
def telling_of_refusal(request: HttpRequest) -> Iterator[None]:
    """If an action refuses, the next page says why."""
    try:
        yield
    except ValidationError as refusal:
        messages.warning(request, refusal.messages[0])
