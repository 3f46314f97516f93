"""The rules' messages in the user's language."""

from django.utils.translation import gettext

from games.rules.errors import RuleError


def explain(error: RuleError) -> str:
    return gettext(error.template) % error.values
