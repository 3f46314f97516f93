from typing import Any

from django import forms

from games.rules.errors import Unreadable
from games.rules.given_facts import parse_facts, write_facts
from games.spec.wording import explain


class FactsField(forms.Field):
    """Facts as a teacher would write them on the board: 8 x 7, 6 x 7."""

    widget = forms.TextInput({"autocomplete": "off", "maxlength": 400})

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else write_facts(value or ())

    def to_python(self, value: Any) -> list[list[int]]:
        try:
            return [fact.dump() for fact in parse_facts(value or "")]
        except Unreadable as error:
            raise forms.ValidationError(explain(error)) from None
