"""What `serve` prints, and opens in the browser: where to go and how to get in."""

import io
import os
import webbrowser
from collections.abc import Iterator
from contextlib import suppress

import segno
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import School
from accounts.pupils import cards
from accounts.staff import invitations
from games.demo.school import demo_pupils, teacher_sign_in
from schoolgames.common import network

ADDRESS_FILE = "serve.address"  # for a second double-click
DEMO_PUPILS_SHOWN = 4


def prepare(host: str, port: int) -> tuple[list[str], str]:
    """Notes the server's addresses. Returns what to print, and the page where a teacher begins."""
    urls = network.network_urls(host, port)
    if urls.for_tablets:  # for the QR codes on cards printed from this machine
        settings.NETWORK_URL = os.environ["SCHOOLGAMES_NETWORK_URL"] = urls.for_tablets[0]
    everywhere = host in network.EVERY_INTERFACE
    own_url = network.url_for("127.0.0.1" if everywhere else host, port)
    url = settings.PUBLIC_URL or own_url
    (settings.DATA_DIR / ADDRESS_FILE).write_text(url)
    if settings.PUBLIC_URL:
        urls = network.NetworkUrls([url], [])
    lines = list(_addresses(own_url, urls, only_local=not everywhere))
    if path := _set_up_path():
        advice = _("Open this link to create your school and its first teacher. It works once:")
        lines += ["", advice, f"  {url}{path}"]
    if settings.DEMO:
        lines += _demo_sign_ins(url)
    return lines, url + (path or reverse("teacher:home"))


def show_running_server() -> None:
    """One that is still starting has no address yet, and will open the browser itself."""
    with suppress(FileNotFoundError):
        url = (settings.DATA_DIR / ADDRESS_FILE).read_text()
        webbrowser.open(url + (_set_up_path() or reverse("teacher:home")))


def _addresses(own_url: str, urls: network.NetworkUrls, *, only_local: bool) -> Iterator[str]:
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


def _set_up_path() -> str:
    """A fresh link for creating the first school, while there is none."""
    return "" if School.objects.exists() else invitations.invite_first_school()


def _demo_sign_ins(url: str) -> Iterator[str]:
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
