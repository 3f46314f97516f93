"""What `serve` prints: where to go and how to get in."""

import io
from collections.abc import Iterator

import segno
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import School
from accounts.pupils import cards
from accounts.staff import invitations
from games.demo.school import demo_pupils, teacher_sign_in
from schoolgames.common.network import NetworkUrls

DEMO_PUPILS_SHOWN = 4


def addresses(own_url: str, urls: NetworkUrls, *, only_local: bool) -> Iterator[str]:
    yield _("schoolgames is running at %(url)s/ (Ctrl-C stops it).") % {"url": own_url}
    yield ""
    if urls.for_tablets:
        yield _("On the tablets, open %(url)s/ or scan this code:") % {"url": urls.for_tablets[0]}
        drawing = io.StringIO()
        segno.make_qr(f"{urls.for_tablets[0]}/").terminal(drawing, compact=True, border=2)
        yield drawing.getvalue().rstrip("\n")
    elif only_local:
        yield _("Only this computer can reach it. To let tablets in, start it with --host 0.0.0.0.")
    else:
        yield _("No network was found for the tablets. Connect this computer, and start again.")
    for url in [*urls.for_tablets[1:], *urls.doubtful]:
        yield _("This computer is also at %(url)s/") % {"url": url}


def set_up_path() -> str:
    """A fresh link for creating the first school, while there is none."""
    return "" if School.objects.exists() else invitations.invite_first_school()


def first_steps(link: str) -> Iterator[str]:
    yield ""
    yield _("Open this link to create your school and its first teacher. It works once:")
    yield f"  {link}"


def demo_sign_ins(url: str) -> Iterator[str]:
    email, password = teacher_sign_in()
    yield ""
    yield _("This is a demo: its pupils and their games are simulated.")
    yield ""
    yield _("Teacher: %(url)s") % {"url": url + reverse("accounts:sign_in")}
    yield "  " + _("E-mail: %(email)s") % {"email": email}
    yield "  " + _("Password: %(password)s") % {"password": password}
    yield ""
    yield _("Pupils: open a link, or type the code at %(url)s/") % {"url": url}
    for pupil in demo_pupils()[:DEMO_PUPILS_SHOWN]:
        yield f"  {pupil.given:8} {cards.printed_code(pupil)}  {cards.link(pupil, url)}"
