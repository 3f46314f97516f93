from pathlib import Path

from django import forms
from django.core.management import CommandError
from django.utils.translation import gettext_lazy as _

from schoolgames.operations.backups import recovery

AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Another folder on the computer that runs schoolgames"),
        max_length=1000,
        widget=forms.TextInput(AS_TYPED),
    )

    def clean_folder(self) -> Path:
        typed: str = self.cleaned_data["folder"].strip('"')  # as Windows' "Copy as path" gives it
        if typed.startswith("~/"):
            return Path.home() / typed[2:]
        return Path(f"{typed}/" if typed.endswith(":") else typed)


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("The newest backup"))
    code = forms.CharField(
        label=_("Recovery code"),
        help_text=_("It is on your recovery sheet. A backup that ends in .zip needs none."),
        required=False,
        max_length=200,
        widget=forms.Textarea({"rows": 3, **AS_TYPED}),
    )

    def clean_code(self) -> str:
        typed = self.cleaned_data["code"]
        try:
            return recovery.read_code(typed) if typed else ""
        except CommandError as mistake:
            raise forms.ValidationError(str(mistake)) from None
