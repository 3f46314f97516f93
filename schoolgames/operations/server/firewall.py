"""Notices that no other device has ever got through, which is all that a firewall lets us see."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from schoolgames.common import network
from schoolgames.operations.server.listening import USUAL_HTTPS_PORTS

REACHED_FILE = "serve.reached"
SCHOOL_NETWORKS = "localsubnet,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"


class Advice(NamedTuple):
    text: str
    commands: tuple[str, ...] = ()


def is_untried() -> bool:
    if settings.HTTPS or not network.ports().are_on_network:
        return False
    try:
        return _reached_file().read_text("utf-8", "replace") != _way_in()
    except OSError:
        return True


def advice(platform: str = sys.platform) -> Advice:
    if platform == "win32":
        text = _(
            "If tablets on the same network cannot open the address, Windows is probably blocking "
            "it. Ask IT to run these two lines once, in a command prompt as administrator:"
        )
        return Advice(text, _windows_rule())
    if platform == "darwin":
        text = _(
            "If tablets on the same network cannot open the address, allow Python under System "
            "Settings → Network → Firewall → Options."
        )
        return Advice(text)
    text = _(
        "If tablets on the same network cannot open the address, ask IT to let TCP ports "
        "%(ports)s through this computer’s firewall."
    )
    return Advice(text % {"ports": _ports()})


def _windows_rule() -> tuple[str, ...]:
    """Windows has by now made a rule that blocks this Python, and such a rule beats any other.

    The new one names ports, since the next version's Python lies in another folder.
    """
    python = PureWindowsPath(sys.base_prefix, "python.exe")
    return (
        f'netsh advfirewall firewall delete rule name=all dir=in program="{python}"',
        "netsh advfirewall firewall add rule name=schoolgames dir=in action=allow protocol=TCP "
        f"localport={_ports()} remoteip={SCHOOL_NETWORKS}",
    )


def _ports() -> str:
    ports, usual = network.ports(), USUAL_HTTPS_PORTS
    return f"{ports.http}," + (
        f"{usual[0]}-{usual[-1]}" if ports.https in usual else str(ports.https)
    )


def _reached_file() -> Path:
    return Path(settings.DATA_DIR) / REACHED_FILE


def _way_in() -> str:
    """A firewall decides by program and port, so another of either has yet to be tried."""
    return f"{sys.base_prefix} {network.ports().http}"


class NoteOtherDevices:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not is_untried():
            raise MiddlewareNotUsed
        self.get_response, self.is_noted = get_response, False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not self.is_noted and _is_from_another_device(request):
            with suppress(OSError):  # a full disk must not cost a child the page
                _reached_file().write_text(_way_in(), "utf-8", "replace")
                self.is_noted = True
        return self.get_response(request)


def _is_from_another_device(request: HttpRequest) -> bool:
    """The laptop passes its own firewall, also when it opens the tablets' address."""
    peer = request.META.get("REMOTE_ADDR", "")
    is_own_address = peer == request.META["SERVER_NAME"]
    return not (is_own_address or network.is_this_machine(peer, request.headers))
