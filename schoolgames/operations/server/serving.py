"""Starts everything: migrations, the worker and the web processes."""

import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import nullcontext, suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _
from uvicorn.supervisors import Multiprocess

from games.demo.school import create_demo_school
from schoolgames.operations import readiness, starting
from schoolgames.operations.server import welcome
from schoolgames.operations.server.listening import listening
from schoolgames.operations.server.worker import supervised_worker

MOST_SOCKETS = 24_000
LARGEST_SOCKET_FRAME = 256 * 1024  # far above a message's limit, so that the refusal can say why


def serve(
    host: str,
    port: int,
    workers: int,
    say: Callable[[str], None],
    *,
    https_port: int | None,
    with_worker: bool,
    with_browser: bool,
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
    with sole_use, listening(host, port, https_port) as listeners:
        welcome.note_start()
        starting.prepare_data(say)
        if settings.DEMO:
            create_demo_school(say)
        lines, first_page = welcome.prepare()
        connection.close()
        _allow_many_sockets()
        config = _web_config(workers)
        with supervised_worker() if with_worker else nullcontext():
            if workers == 1:
                config.load()
            say("\n".join(["", *lines, ""]))
            threading.Thread(target=welcome.tell_of_new_addresses, args=[say], daemon=True).start()
            if with_browser:  # on a thread, since some browsers are waited for until they close
                threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
            with suppress(KeyboardInterrupt):
                if workers == 1:
                    uvicorn.Server(config).run(listeners)
                else:
                    Multiprocess(config, sockets=listeners).run()
    say(_("Stopped. Every move is saved."))


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be the limit on pupils."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(hard, MOST_SOCKETS)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _web_config(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "schoolgames.asgi:application",
        workers=workers,
        loop="schoolgames.operations.server.loop:Loop",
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
