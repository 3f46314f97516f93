"""Starts everything: migrations, the worker and the web processes."""

import errno
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.translation import gettext as _
from uvicorn.supervisors import Multiprocess

from games.demo.school import create_demo_school
from schoolgames.common import network
from schoolgames.common.schema import needs_migrating
from schoolgames.operations import readiness
from schoolgames.operations.backups import backups
from schoolgames.operations.server import welcome
from schoolgames.operations.server.worker import supervised_worker

MIGRATION_LOCK = 0x5C4001
LARGEST_SOCKET_FRAME = 256 * 1024  # far above a message's limit, so that the refusal can say why


def serve(
    host: str, port: int, workers: int, say: Callable[[str], None], *, with_worker: bool = True
) -> None:
    if workers > 1 and not (settings.DATABASE_URL and settings.REDIS_URL):
        raise CommandError(
            _("More than one worker needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL.")
        )
    if not with_worker and not settings.REDIS_URL:
        raise CommandError(_("Without PostgreSQL and Redis, serve runs the only worker."))
    readiness.require_sound_deployment()
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)

    # Without Redis, pupils on two servers would not hear each other's moves.
    sole_use = nullcontext() if settings.REDIS_URL else readiness.sole_use_of_data()
    with sole_use, _listener(host, port) as listener:
        _migrate(say)
        readiness.require_own_key()
        if settings.DEMO:
            create_demo_school(say)
        lines = list(_welcome(host, listener.getsockname()[1]))
        connection.close()
        network.allow_many_sockets()
        config = _web_config(workers)
        with supervised_worker() if with_worker else nullcontext():
            if workers == 1:
                config.load()
            say("\n".join(["", *lines, ""]))
            try:
                if workers == 1:
                    uvicorn.Server(config).run([listener])
                else:
                    Multiprocess(config, sockets=[listener]).run()
            except KeyboardInterrupt:
                pass
    say(_("Stopped. Every move is saved."))


def _listener(host: str, port: int) -> socket.socket:
    try:
        return network.listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port %(port)s is in use. Choose another with --port.")
        else:
            message = _("Cannot listen on %(host)s, port %(port)s: %(cause)s")
        raise CommandError(message % {"host": host, "port": port, "cause": error}) from None


def _migrate(say: Callable[[str], None]) -> None:
    if settings.DATABASE_URL:  # of servers that start together, one migrates and the others wait
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    if not needs_migrating():
        return
    say(_("Preparing the database…"))
    if not settings.DATABASE_URL and connection.introspection.table_names():
        try:
            backups.back_up_automatically("before-upgrade")
        except OSError as error:
            failed = _("The data was not upgraded, because it could not be backed up: %(cause)s.")
            raise CommandError(failed % {"cause": error.strerror}) from None
    call_command("migrate", interactive=False, verbosity=0)


def _welcome(host: str, port: int) -> Iterator[str]:
    network_urls = network.network_urls(host, port)
    if network_urls:  # for the QR codes on cards printed from this machine
        settings.NETWORK_URL = os.environ["SCHOOLGAMES_NETWORK_URL"] = network_urls[0]
    own_url = network.url_for("127.0.0.1" if host in network.EVERY_INTERFACE else host, port)
    url = settings.PUBLIC_URL or own_url
    yield from welcome.addresses(own_url, [url] if settings.PUBLIC_URL else network_urls)
    yield from welcome.demo_sign_ins(url) if settings.DEMO else welcome.first_steps(url)


def _web_config(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "schoolgames.asgi:application",
        workers=workers,
        lifespan="on",
        ws="websockets-sansio",
        ws_max_size=LARGEST_SOCKET_FRAME,
        ws_per_message_deflate=False,  # it doubles a socket's memory
        ws_ping_interval=40,  # under a proxy's usual 60 s; browsers ping far more often
        timeout_graceful_shutdown=3,
        access_log=False,
        server_header=False,
        log_config=None,
    )
