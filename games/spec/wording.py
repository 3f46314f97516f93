"""Text in the user's language: the rules' messages, and the labels that a game provides."""

from typing import TYPE_CHECKING, TypeAlias

from django.utils.translation import gettext

from games.rules.errors import RuleError

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Words: TypeAlias = "StrOrPromise"  # may be lazy, and so translated only as it is shown


def explain(error: RuleError) -> str:
    return gettext(error.template) % error.values
