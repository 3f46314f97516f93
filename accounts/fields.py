"""The form field for every name."""

from typing import Any

from django import forms

from accounts.names import tidy


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")
