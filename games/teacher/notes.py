"""Notes for parents that save by themselves. `static/js/notes.js` is the other half."""

from django import forms
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_pupil
from accounts.names import TYPED_PER_LETTER
from games.reports import notes
from games.reports.models import LONGEST_NOTE, MOST_LINES_IN_A_NOTE
from schoolgames.common.pdf import can_print


class NoteField(forms.CharField):
    def to_python(self, value: object) -> str:
        typed = super().to_python(value) or ""
        return typed if len(typed) > TYPED_PER_LETTER * LONGEST_NOTE else notes.tidied(typed)

    def validate(self, text: str) -> None:
        if not notes.fits(text):
            limits = {"letters": LONGEST_NOTE, "lines": MOST_LINES_IN_A_NOTE}
            raise forms.ValidationError(
                _("Not saved: a note has at most %(letters)s letters on %(lines)s lines.") % limits
            )


class NoteForm(forms.Form):
    text = NoteField(required=False)


@staff_only
@require_POST
def save(request: StaffRequest, pupil_id: str) -> HttpResponse:
    """Answers with the note as it is stored, which after a 409 is somebody else's."""
    pupil, form = own_pupil(request, pupil_id), NoteForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": form.errors["text"][0]}, status=400)
    seen, status = request.POST.get("seen", "").replace("\r\n", "\n"), 200
    try:
        note = notes.write(pupil, form.cleaned_data["text"], by=request.user, seen=seen)
    except notes.ChangedMeanwhile as changed:
        note, status = changed.note, 409
    text, signature = (note.text, note.signature) if note else ("", "")
    return JsonResponse(
        {"text": text, "signature": signature, "prints": can_print(text)}, status=status
    )
