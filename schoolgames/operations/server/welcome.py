"""What `serve` prints, and opens in the browser: where to go and how to get in."""

import io
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress

import segno
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import School, SchoolClass
from accounts.pupils import cards, printed_cards
from accounts.staff import invitations
from games.demo.school import demo_pupils, teacher_sign_in
from schoolgames.common import network
from schoolgames.operations.server import certificate, firewall

ADDRESS_FILE = "serve.address"  # for a second double-click
PROGRAM_FILE = "serve.program"  # for a double-click on a newer version
DEMO_PUPILS_SHOWN = 4
LOOK_EVERY_SECONDS = 5


def note_start() -> None:
    (settings.DATA_DIR / ADDRESS_FILE).unlink(missing_ok=True)
    (settings.DATA_DIR / PROGRAM_FILE).write_bytes(bytes(settings.PACKAGE_DIR))


def is_this_copy_running() -> bool:
    noted = settings.DATA_DIR / PROGRAM_FILE
    return noted.exists() and noted.read_bytes() == bytes(settings.PACKAGE_DIR)


def prepare() -> tuple[list[str], str]:
    """Notes the server's address. Returns what to print, and the page where a teacher begins."""
    url = _url_for_this_computer()
    (settings.DATA_DIR / ADDRESS_FILE).write_text(url)
    for present in _urls().for_tablets[:1]:
        address = network.Address(present, shareable=True)
        printed_cards.assume_printed(SchoolClass.objects.unarchived(), address)
    running = _("schoolgames is running at %(url)s/ (Ctrl-C stops it).") % {"url": _own_url()}
    lines = [running, "", *_addresses()]
    if firewall.is_untried():
        text, commands = firewall.advice()
        lines += ["", _("No other device has reached this computer yet."), text]
        lines += [f"  {command}" for command in commands]
    if path := _set_up_path():
        advice = _("Open this link to create your school and its first teacher. It works once:")
        urls = dict.fromkeys(filter(None, [url, _url_for_staff()]))
        lines += ["", advice, *(f"  {each}{path}" for each in urls)]
    if settings.DEMO:
        lines += _demo_sign_ins(url, settings.PUBLIC_URL or _own_url())
    return lines, url + (path or reverse("teacher:home"))


def tell_of_new_addresses(say: Callable[[str], None]) -> None:
    """For as long as the server runs, or its window would go on showing a dead QR code."""
    told = _urls().for_tablets[:1]
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        if (present := _urls().for_tablets[:1]) not in (told, []):
            told = present
            say("\n".join(["", _("This computer’s address has changed."), *_addresses(), ""]))


def show_running_server() -> None:
    """One that is still starting has no address yet, and will open the browser itself."""
    with suppress(FileNotFoundError):
        url = (settings.DATA_DIR / ADDRESS_FILE).read_text()
        webbrowser.open(url + (_set_up_path() or reverse("teacher:home")))


def _own_url() -> str:
    ports = network.ports()
    host = "127.0.0.1" if ports.host in network.EVERY_INTERFACE else ports.host
    return network.url_for(host, ports.http)


def _url_for_this_computer() -> str:
    if settings.HTTPS:
        return str(settings.PUBLIC_URL)
    return _own_url() if network.is_local(network.ports().host) else _url_for_staff()


def _urls() -> network.NetworkUrls:
    public = settings.PUBLIC_URL
    return network.NetworkUrls([public], []) if public else network.present_urls()


def _url_for_staff() -> str:
    if not network.ports().https:
        return ""
    host = network.host_of([*_urls().for_tablets, _own_url()][0])
    return network.url_for(host, network.ports().https, "https")


def _addresses() -> Iterator[str]:
    urls = _urls()
    if urls.for_tablets:
        yield _("On the tablets, open %(url)s/ or scan this code:") % {"url": urls.for_tablets[0]}
        drawing = io.StringIO()
        segno.make_qr(f"{urls.for_tablets[0]}/").terminal(drawing, compact=True, border=2)
        yield drawing.getvalue().rstrip("\n")
    elif network.ports().host in network.EVERY_INTERFACE:
        yield _("No network was found for the tablets. Connect this computer to one.")
    else:
        yield _("Only this computer can reach it. To let tablets in, start it with --host 0.0.0.0.")
    for url in [*urls.for_tablets[1:], *urls.doubtful]:
        yield _("This computer is also at %(url)s/") % {"url": url}
    if url := _url_for_staff():
        yield ""
        yield _("Teachers on other devices open %(url)s") % {"url": url + reverse("teacher:home")}
        yield _("Their browser warns the first time. The certificate’s SHA-256 fingerprint is:")
        yield from (f"  {line}" for line in certificate.fingerprint())


def _set_up_path() -> str:
    """A fresh link for creating the first school, while there is none."""
    return "" if School.objects.exists() else invitations.invite_first_school()


def _demo_sign_ins(staff_url: str, url: str) -> Iterator[str]:
    email, password = teacher_sign_in()
    yield ""
    yield _("This is a demo: its pupils and their games are simulated.")
    yield ""
    yield _("Teacher: %(url)s") % {"url": staff_url + reverse("accounts:sign_in")}
    yield "  " + _("E-mail: %(email)s") % {"email": email}
    yield "  " + _("Password: %(password)s") % {"password": password}
    yield ""
    yield _("Pupils: open a link, or type the code at %(url)s/") % {"url": url}
    for pupil in demo_pupils()[:DEMO_PUPILS_SHOWN]:
        yield f"  {pupil.given:8} {cards.printed_code(pupil)}  {cards.link(pupil, url)}"
