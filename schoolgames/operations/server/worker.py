"""The Celery worker that `serve` runs as its child, so that jobs never hold up a move."""

import logging
import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

RESTART_AFTER_SECONDS = 2
NICENESS = 10

logger = logging.getLogger(__name__)


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Keeps a worker running until the block ends or this process dies, however it dies."""
    lifeline, held_end = os.pipe()
    stopping = threading.Event()

    def supervise() -> None:
        # -P: a folder called `games` in the working directory must not shadow ours.
        command = [sys.executable, "-P", "-m", __name__]
        while not stopping.is_set():
            # Its own session keeps Ctrl-C from reaching it in the middle of a traceback.
            status = subprocess.call(command, stdin=lifeline, start_new_session=True)
            if not stopping.is_set():
                logger.error("The worker ended with status %s and will be restarted.", status)
                stopping.wait(RESTART_AFTER_SECONDS)

    supervisor = threading.Thread(target=supervise, name="worker-supervisor", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        os.close(held_end)
        supervisor.join(timeout=5)
        os.close(lifeline)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)  # tasks are idempotent and their work is pending in the database


def work() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the fits are tiny; its threads only cost memory
    os.environ["CELERY_SKIP_CHECKS"] = "true"  # the parent ran them

    from celery.beat import EmbeddedService
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_ready

    from schoolgames.celery import app

    # Under root Celery advises a --uid option that `serve` does not have.
    warnings.simplefilter("ignore", SecurityWarning)
    # A thread, because the memory broker exists only inside this process.
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    worker_ready.connect(lambda **_: beat.start(), weak=False)
    app.Worker(
        pool="solo",
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    work()
