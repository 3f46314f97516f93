"""The addresses at which this server can be reached."""

import re
from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import ifaddr
from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
PRIVATE_ENDINGS = (".local", ".lan", ".internal", ".home", ".home.arpa", ".localdomain")
# Those of containers, virtual machines and VPNs. Unix gives a short name, Windows a description.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge\d|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vboxnet|veth|virbr|vme?net"
    r"|vnic|wg|zt)|bluetooth|loopback|tailscale|tunnel|virtual|vpn|zerotier",
    re.IGNORECASE,
)


def url_for(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_local(host: str) -> bool:
    """Whether the address means this machine only to this machine."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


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


class Address(NamedTuple):
    url: str
    shareable: bool  # False if only this machine can reach it

    @property
    def reaches_homes(self) -> bool:
        """Whether it is an address of the internet, by its look. Nothing is contacted."""
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_global
        except ValueError:
            return "." in host and not host.endswith(PRIVATE_ENDINGS)


def address_to_print(request: HttpRequest) -> Address:
    """The best address that there is for other devices."""
    if settings.PUBLIC_URL:
        return Address(settings.PUBLIC_URL, shareable=True)
    local = is_local(split_domain_port(request.get_host())[0])
    if local and settings.NETWORK_URL:
        return Address(settings.NETWORK_URL, shareable=True)
    return Address(f"{request.scheme}://{request.get_host()}", shareable=not local)


def opens_sockets(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a page that does. Safari before 16 does not count a socket to our own host as 'self'."""

    @wraps(view)
    def allowing(request: HttpRequest, **route: Any) -> HttpResponseBase:
        own = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        return csp_update({"connect-src": [SELF, own]})(view)(request, **route)

    return allowing
