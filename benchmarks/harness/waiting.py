import socket
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def eventually(probe: Callable[[], T], seconds: float = 120) -> T:
    """The first true result. The limit only keeps a broken run from hanging."""
    deadline, pause = time.monotonic() + seconds, 0.05
    while not (result := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
        pause = min(pause * 1.3, 1)  # eager asking would starve the worker that it waits for
    return result


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
