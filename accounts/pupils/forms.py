"""The code that a child types."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import LessonCode, Pupil
from accounts.pupils import cards, lesson_codes


class CardForm(forms.Form):
    code = forms.CharField(
        label=_("Type the code from your card or the board"),
        max_length=40,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "class": "code-input",
            }
        ),
    )
    pupil: Pupil | None = None
    lesson_code: LessonCode | None = None

    def clean_code(self) -> str:
        code = cards.as_typed(self.cleaned_data["code"])
        if len(code) == cards.CODE_LENGTH:
            self.pupil = cards.holder_of(code)
        elif len(code) == lesson_codes.CODE_LENGTH:
            self.lesson_code = lesson_codes.find(code)
        else:
            raise forms.ValidationError(
                gettext(
                    "A card’s code has 12 letters and numbers, and the board’s has 8. "
                    "You typed %(typed)s."
                ),
                params={"typed": len(code)},
            )
        if not (self.pupil or self.lesson_code):
            raise forms.ValidationError(
                gettext("That code does not work. Look at it again, or ask your teacher.")
            )
        return code
