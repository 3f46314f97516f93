"""The addresses at which this server can be reached."""

import json
import os
import re
from collections.abc import Callable, Container
from contextlib import suppress
from functools import wraps
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import ifaddr
from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

EVERY_INTERFACE = ("0.0.0.0", "::")
USUAL_HTTPS_PORT = 8443
PORTS_VARIABLE = "SCHOOLGAMES_LISTENING"
HTTPS_PORT_FILE = "serve.https-port"  # for commands and workers, which `serve` did not start
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
PRIVATE_ENDINGS = (".local", ".lan", ".internal", ".home", ".home.arpa", ".localdomain")
# Those of containers, virtual machines and VPNs. Unix gives a short name, Windows a description.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge\d|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vboxnet|veth|virbr|vme?net"
    r"|vnic|wg|zt)|bluetooth|loopback|tailscale|tunnel|virtual|vpn|zerotier",
    re.IGNORECASE,
)


class Ports(NamedTuple):
    """Where `serve` listens. It knows only once it has started, so this is no setting."""

    host: str = "127.0.0.1"
    http: int = 0
    https: int = 0  # for staff, with the server's own certificate; 0 if there is none

    @property
    def are_on_network(self) -> bool:
        return self.host in EVERY_INTERFACE or not is_local(self.host)

    def announce(self) -> None:
        """In the environment, which the web processes and the worker inherit."""
        os.environ[PORTS_VARIABLE] = json.dumps(self)


def ports() -> Ports:
    return Ports(*json.loads(os.environ.get(PORTS_VARIABLE, "[]")))


def url_for(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def is_local(host: str) -> bool:
    """Whether the address means this machine only to this machine."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def is_this_machine(peer: str, headers: Container[str]) -> bool:
    """Whether a connection began here. That of a proxy on this machine began somewhere else."""
    return (not peer or is_local(peer)) and not any(name in headers for name in PROXY_HEADERS)


def is_exposed(request: HttpRequest) -> bool:
    """Whether others on the network can read this request and its answer."""
    peer = request.META.get("REMOTE_ADDR", "")
    return not (request.is_secure() or is_this_machine(peer, request.headers))


class NetworkUrls(NamedTuple):
    for_tablets: list[str]
    doubtful: list[str]  # shown to the operator, but never printed on a card


def network_urls(host: str, port: int) -> NetworkUrls:
    """Interfaces are listed; nothing is contacted."""
    if host not in EVERY_INTERFACE:
        return NetworkUrls([] if is_local(host) else [url_for(host, port)], [])
    urls = NetworkUrls([], [])
    for adapter in ifaddr.get_adapters():
        for ip in (each.ip for each in adapter.ips):
            if isinstance(ip, str) and not is_local(ip):
                doubtful = VIRTUAL_ADAPTER.search(adapter.nice_name) or ip_address(ip).is_link_local
                (urls.doubtful if doubtful else urls.for_tablets).append(url_for(ip, port))
    return urls


def present_urls() -> NetworkUrls:
    """Looked up each time, since a laptop changes network while it runs."""
    return network_urls(ports().host, ports().http)


class Address(NamedTuple):
    url: str
    shareable: bool  # False if only this machine can reach it

    @property
    def reaches_homes(self) -> bool:
        """Whether it is an address of the internet, by its look. Nothing is contacted."""
        host = host_of(self.url)
        try:
            return ip_address(host).is_global
        except ValueError:
            return "." in host and not host.endswith(PRIVATE_ENDINGS)


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def address_to_print(request: HttpRequest) -> Address:
    """The best address that there is for children's devices. None of them may meet a warning."""
    if settings.PUBLIC_URL:
        return Address(settings.PUBLIC_URL, shareable=True)
    url = origin_of(request)
    if request.get_port() == str(ports().https):
        url = url_for(host_of(url), ports().http)
    local = is_local(host_of(url))
    if local and (present := present_urls().for_tablets):
        return Address(present[0], shareable=True)
    return Address(url, shareable=not local)


def address_for_staff(request: HttpRequest) -> str:
    """For a link that a colleague opens on another device."""
    if ports().https:
        return url_for(host_of(address_to_print(request).url), ports().https, "https")
    return public_address_for_staff() or origin_of(request)


def public_address_for_staff() -> str:
    """For a link in a mail or from a command. It is empty if the server has no public address."""
    public: str = settings.PUBLIC_URL
    if not public.startswith("http://") or is_local(host_of(public)):
        return public
    port = USUAL_HTTPS_PORT
    with suppress(OSError, ValueError):
        port = int((settings.DATA_DIR / HTTPS_PORT_FILE).read_text())
    return url_for(host_of(public), port, "https")


def opens_sockets(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a page that does. Safari before 16 does not count a socket to our own host as 'self'."""

    @wraps(view)
    def allowing(request: HttpRequest, **route: Any) -> HttpResponseBase:
        own = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        return csp_update({"connect-src": [SELF, own]})(view)(request, **route)

    return allowing
