"""The form field for every name."""

from django import forms

from accounts.names import tidy_if_short


class NameField(forms.CharField):
    max_length: int

    def to_python(self, value: object) -> str:
        return tidy_if_short(super().to_python(value) or "", self.max_length)
