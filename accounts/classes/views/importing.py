"""The page for class lists. The browser sends the file with each preview; it is never stored."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.access.audience import StaffRequest, staff_only
from accounts.classes import importing
from accounts.classes.rosters.columns import Columns, find_header
from accounts.classes.rosters.reader import Reader
from accounts.classes.rosters.roster import LARGEST_FILE_MB, MOST_COLUMNS, Roster, RosterError
from accounts.classes.rosters.text import ENCODINGS
from accounts.fields import NameField
from accounts.models import LONGEST_CLASS_NAME, School
from schoolgames.common.forms import posted

LONGEST_PASTE = 200_000
COLUMN_LABELS = {
    "given": _("Given name"),
    "particle": _("Particle, such as van der"),
    "family": _("Family name"),
    "whole": _("Whole name in one cell"),
    "class_name": _("Class"),
}


class ListForm(forms.Form):
    name = NameField(
        label=_("Class name"),
        help_text=_("For pupils whose class the list does not give."),
        max_length=LONGEST_CLASS_NAME,
        required=False,
    )
    names = forms.CharField(
        label=_("Pupils"),
        help_text=_("Paste or type the names, one pupil a line. Given names are enough."),
        max_length=LONGEST_PASTE,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=_("Or a file"),
        help_text=_(
            "CSV, Excel, ODS, EDEXML, or a OneRoster or SDS zip. Only names and classes are kept."
        ),
        required=False,
        allow_empty_file=True,
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=[("", _("Automatic")), *((e, e) for e in ENCODINGS)],
        required=False,
    )
    order = forms.ChoiceField(
        label=_("Order of the names"),
        choices=[
            ("", _("Automatic")),
            ("given", _("Given name first")),
            ("family", _("Family name first")),
        ],
        required=False,
    )
    by_hand = forms.BooleanField(label=_("Choose the columns myself"), required=False)
    remove_missing = forms.BooleanField(
        label=_("Take the missing pupils out of their class"), required=False
    )

    def __init__(self, *args: Any, school: School, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.reader = Reader(school.today(), school.language)
        for role in COLUMN_LABELS:
            self.fields[role] = forms.IntegerField(
                min_value=0, max_value=MOST_COLUMNS, required=False
            )

    def read(self) -> Roster:
        data, reader = self.cleaned_data, self.reader
        reader.family_first = data["order"] == "family" if data["order"] else None
        if data["by_hand"]:
            reader.columns = Columns(**{role: data[role] for role in COLUMN_LABELS})
        if data["file"]:
            reader.encoding = data["encoding"] or None
            return reader.read(data["file"].read(LARGEST_FILE_MB * 2**20 + 1))
        if not data["names"].strip():
            raise RosterError(gettext("Paste some names, or choose a file."))
        return reader.read(data["names"].encode())

    def column_pickers(self) -> list[dict[str, object]]:
        if not (sheet := self.reader.sheet):
            return []
        header, found = find_header(sheet)
        used = self.reader.columns or found
        width = max(len(row.cells) for row in sheet.rows)
        labels = [f"{at + 1}: {(header or sheet.rows[0]).cell(at)[:30]}" for at in range(width)]
        chosen = {role: getattr(used, role) for role in COLUMN_LABELS}
        if used.calling is not None:
            chosen["given"] = used.calling
        return [
            {"name": role, "label": label, "columns": labels, "chosen": chosen[role]}
            for role, label in COLUMN_LABELS.items()
        ]


@staff_only
def class_list(request: StaffRequest) -> HttpResponse:
    teacher, from_page = request.user, "HX-Request" in request.headers
    own = next((c for c in teacher.classes.all() if c.id == request.GET.get("class")), None)
    form = ListForm(
        posted(request),
        request.FILES or None,
        school=teacher.school,
        initial={"name": own and own.name},
    )
    saving = "save" in request.POST or not from_page
    if (
        form.is_bound
        and not saving
        and not (request.FILES or request.POST.get("names", "").strip())
    ):
        return HttpResponse()  # she is still typing the class's name
    skipped = request.POST.getlist("skip")
    context: dict[str, object] = {"form": form, "own": own, "skipped": skipped}
    try:
        if form.is_valid():
            roster, name = form.read(), form.cleaned_data["name"]
            plans = importing.plan(teacher, roster.entries, name)
            context |= {
                "roster": roster,
                "plans": plans,
                "anyone_missing": any(p.missing for p in plans),
            }
            if saving:
                remove = form.cleaned_data["remove_missing"]
                saved = importing.carry_out(
                    teacher, roster.entries, name, skipped=skipped, remove_missing=remove
                )
                done = ngettext("Saved %(count)s class.", "Saved %(count)s classes.", len(saved))
                messages.success(request, done % {"count": len(saved)})
                onward = (
                    redirect("front_door") if saved[1:] else redirect("accounts:cards", saved[0].id)
                )
                return HttpResponseClientRedirect(onward.url) if from_page else onward
    except RosterError as error:
        context["problem"] = str(error)
    template = "accounts/list_preview.html" if from_page else "accounts/class_list.html"
    return render(request, template, context)
