"""Opens the tablets' port, and the staff's where nothing else encrypts for them."""

import errno
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from schoolgames.common import network
from schoolgames.common.disk import cause_of
from schoolgames.operations.server import certificate

# Nothing printed holds the staff's port, so one that is taken need not stop a lesson.
USUAL_HTTPS_PORTS = range(network.USUAL_HTTPS_PORT, network.USUAL_HTTPS_PORT + 20)


@contextmanager
def listening(host: str, port: int, https_port: int | None) -> Iterator[list[socket.socket]]:
    if settings.HTTPS and https_port is not None:
        raise CommandError(_("--https-port is for a server without a public HTTPS address."))
    with ExitStack() as stack:
        listeners = [stack.enter_context(_listener(host, [port], "--port"))]
        on_network = network.Ports(host).are_on_network
        if https_port is not None or (on_network and not settings.HTTPS):
            choices = USUAL_HTTPS_PORTS if https_port is None else [https_port]
            listeners.append(stack.enter_context(_listener(host, choices, "--https-port")))
        ports = network.Ports(host, *(each.getsockname()[1] for each in listeners))
        ports.announce()
        if ports.https:
            _prepare_https(ports.https)
        yield listeners


def _prepare_https(port: int) -> None:
    urls = filter(None, [settings.PUBLIC_URL, *network.present_urls().for_tablets])
    try:
        certificate.ensure(map(network.host_of, urls))
        (settings.DATA_DIR / network.HTTPS_PORT_FILE).write_text(str(port))
    except OSError as error:
        failed = _("The certificate for HTTPS cannot be saved in %(folder)s: %(cause)s.")
        raise CommandError(
            failed % {"folder": settings.DATA_DIR, "cause": cause_of(error.errno)}
        ) from None


def _listener(host: str, ports: Sequence[int], option: str) -> socket.socket:
    """On the first of these ports that can be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server(
                (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
            )
        except OSError as error:
            cause = error
        else:
            # Accepted sockets inherit this. Without it a reply written in two parts waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    if cause.errno == errno.EADDRINUSE:
        message = _("Port %(port)s is in use. Choose another with %(option)s.")
    else:
        message = _("Cannot listen on %(host)s, port %(port)s: %(cause)s")
    raise CommandError(message % {"host": host, "port": ports[0], "cause": cause, "option": option})
