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

from schoolgames.common.streams import print_any_letter

RESTART_AFTER_SECONDS = 2
NICENESS = 10
# Apart from the terminal, so that Ctrl-C stops only `serve`, which then stops the worker.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    APART = {"start_new_session": True}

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
            status = subprocess.call(command, stdin=lifeline, **APART)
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


def _take_lifeline() -> int:
    """Off standard input: on Windows a library such as numpy cannot load while that is read."""
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return lifeline


def _exit_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(0)  # tasks are idempotent and their work is pending in the database


def work() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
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
    print_any_letter()
    threading.Thread(target=_exit_with_parent, args=[_take_lifeline()], daemon=True).start()
    work()
