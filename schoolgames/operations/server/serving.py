"""Starts everything: migrations, the worker and the web processes."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import nullcontext, suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse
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
ADDRESS_FILE = "serve.address"  # for a second double-click
WINDOWS_LOOP = "schoolgames.operations.server.windows_loop:Loop"
LARGEST_SOCKET_FRAME = 256 * 1024  # far above a message's limit, so that the refusal can say why


def serve(
    host: str,
    port: int,
    workers: int,
    say: Callable[[str], None],
    *,
    with_worker: bool = True,
    with_browser: bool = False,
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
        (settings.DATA_DIR / ADDRESS_FILE).unlink(missing_ok=True)
        _migrate(say)
        readiness.require_own_key()
        if settings.DEMO:
            create_demo_school(say)
        lines, first_page = _welcome(host, listener.getsockname()[1])
        connection.close()
        network.allow_many_sockets()
        config = _web_config(workers)
        with supervised_worker() if with_worker else nullcontext():
            if workers == 1:
                config.load()
            say("\n".join(["", *lines, ""]))
            if with_browser:  # on a thread, since some browsers are waited for until they close
                threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
            with suppress(KeyboardInterrupt):
                if workers == 1:
                    uvicorn.Server(config).run([listener])
                else:
                    Multiprocess(config, sockets=[listener]).run()
    say(_("Stopped. Every move is saved."))


def show_running_server() -> None:
    """One that is still starting has no address yet, and will open the browser itself."""
    with suppress(FileNotFoundError):
        url = (settings.DATA_DIR / ADDRESS_FILE).read_text()
        webbrowser.open(url + (welcome.set_up_path() or reverse("teacher:home")))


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


def _welcome(host: str, port: int) -> tuple[list[str], str]:
    """What to print, and the page at which a teacher begins."""
    urls = network.network_urls(host, port)
    if urls.for_tablets:  # for the QR codes on cards printed from this machine
        settings.NETWORK_URL = os.environ["SCHOOLGAMES_NETWORK_URL"] = urls.for_tablets[0]
    everywhere = host in network.EVERY_INTERFACE
    own_url = network.url_for("127.0.0.1" if everywhere else host, port)
    url = settings.PUBLIC_URL or own_url
    (settings.DATA_DIR / ADDRESS_FILE).write_text(url)
    if settings.PUBLIC_URL:
        urls = network.NetworkUrls([url], [])
    lines = list(welcome.addresses(own_url, urls, only_local=not everywhere))
    if path := welcome.set_up_path():
        lines += welcome.first_steps(url + path)
    if settings.DEMO:
        lines += welcome.demo_sign_ins(url)
    return lines, url + (path or reverse("teacher:home"))


def _web_config(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "schoolgames.asgi:application",
        workers=workers,
        loop=WINDOWS_LOOP if sys.platform == "win32" and workers == 1 else "auto",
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
