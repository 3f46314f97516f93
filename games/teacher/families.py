"""A class's families: their languages and addresses, and the two pages that their mails link to."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import standing
from accounts.access.audience import StaffRequest, public, staff_only
from accounts.access.lookups import own_class
from accounts.models import Pupil, Staff
from games.reports import mailing, parents, subscriptions
from games.reports.models import FamilyMail
from schoolgames.common.downloads import download
from schoolgames.common.forms import posted, telling_of_refusal


class FamilyForm(forms.Form):
    """Only what she changed is saved, so an old tab cannot undo a family's stop."""

    language = Pupil._meta.get_field("family_language").formfield()
    address = forms.EmailField(
        label=_("The family’s e-mail address"), max_length=254, required=False
    )
    every = forms.ChoiceField(label=_("How often"), choices=FamilyMail.Every, required=False)
    resume = forms.BooleanField(label=_("This address is right"), required=False)

    def __init__(self, request: HttpRequest, pupil: Pupil) -> None:
        self.pupil = pupil
        self.mail = getattr(pupil, "family_mail", FamilyMail())
        initial = {
            "language": pupil.family_language,
            "address": self.mail.address,
            "every": self.mail.every,
        }
        is_sent = f"{pupil.id}-language" in request.POST  # not for a child who has joined since
        super().__init__(posted(request) if is_sent else None, prefix=pupil.id, initial=initial)
        for name in initial:
            self.fields[name].show_hidden_initial = True
            label = f"{pupil.full_name}: {self.fields[name].label}"
            self.fields[name].widget.attrs |= {"aria-label": label, "autocomplete": "off"}
        self.fields["address"].widget.attrs["placeholder"] = gettext("E-mail (optional)")

    def save(self, staff: Staff) -> None:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        if "language" in changed:
            Pupil.objects.filter(id=self.pupil.id).update(family_language=changed.pop("language"))
        address = changed.get("address", self.mail.address)
        if changed and (address or self.mail.address):
            every = changed.get("every") or self.mail.every
            subscriptions.enter(self.pupil, address, every, by=staff)


@staff_only
def page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    pupils = school_class.pupils.select_related("family_mail")
    rows = [FamilyForm(request, pupil) for pupil in pupils]
    sent = [row for row in rows if row.is_bound]
    if request.method == "POST" and all(row.is_valid() for row in sent):
        with telling_of_refusal(request), transaction.atomic():
            standing.lock_school(school_class.school_id)
            for row in sent:
                row.save(request.user)
            messages.success(request, gettext("Saved."))
        return redirect("teacher:families", class_id)
    context = {
        "school_class": school_class,
        "rows": rows,
        "can_mail": subscriptions.are_possible(),
        "has_addresses": any(row.mail.address for row in rows),
    }
    return render(request, "teacher/families.html", context)


@public
@require_safe
def mailed_report(request: HttpRequest, token: str) -> HttpResponse:
    if (report := mailing.report_behind(token)) is None:
        return privately(render(request, "teacher/link_gone.html", status=404))
    with translation.override(report.language):
        if "pdf" in request.GET:
            return privately(download(parents.as_pdf([report]), gettext("Report"), "pdf"))
        return privately(render(request, "reports/mailed.html", {"report": report}))


@public
@csrf_exempt  # a mail program's own button posts here, and the address is the secret
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since scanners open every link in a mail."""
    if not mailing.is_whole_stop_link(token):  # or it would say that the mails have stopped
        return privately(render(request, "teacher/link_gone.html", status=404))
    mail = mailing.stopped_by(token)
    language = mail.pupil.report_language if mail else translation.get_language()
    if mail and request.method == "POST":
        same = FamilyMail.objects.filter(id=mail.id, address=mail.address)
        subscriptions.halt(same, FamilyMail.Halt.STOPPED)
        mail = None
    with translation.override(language):
        return privately(render(request, "teacher/stop_mail.html", {"is_running": bool(mail)}))


def privately(response: HttpResponse) -> HttpResponse:
    response["Referrer-Policy"], response["X-Robots-Tag"] = "no-referrer", "noindex"
    return response
