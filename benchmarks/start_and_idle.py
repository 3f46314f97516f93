"""Measures a warm start, and the memory and CPU of all processes at rest.

Run it after `scripts/test` has made .venv: `.venv/bin/python benchmarks/start_and_idle.py`
"""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx
import psutil

START = Path(__file__).resolve().parent.parent / "scripts" / "start"
STARTS = 5
SETTLE_SECONDS = 10
IDLE_SECONDS = 30


@contextmanager
def server(data_folder: str) -> Iterator[psutil.Process]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [str(START), "--demo", "--port", str(port)]
    env = os.environ | {"SCHOOLGAMES_DATA_DIR": data_folder}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            transport = httpx.HTTPTransport()
            with httpx.Client(transport=transport, timeout=60) as client:
                while process.poll() is None:
                    try:
                        client.get(f"http://127.0.0.1:{port}/healthz").raise_for_status()
                        break
                    except httpx.ConnectError:
                        time.sleep(0.02)
            yield psutil.Process(process.pid)
        finally:
            process.send_signal(signal.SIGTERM)


def measure_idle(label: str, data_folder: str) -> None:
    with server(data_folder) as parent:
        time.sleep(SETTLE_SECONDS)
        processes = [parent, *parent.children(recursive=True)]
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(IDLE_SECONDS)
        used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
        resident = sum(process.memory_info().rss for process in processes) / 1e6
    left = sum(process.is_running() for process in processes)
    print(
        f"{label}: {len(processes)} processes, {resident:.0f} MB resident, "
        f"{used / IDLE_SECONDS:.1%} of a core, {left} left after stopping"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as data_folder:
        measure_idle("Idle after making and analysing the demo", data_folder)
        times = []
        for _ in range(STARTS):
            began = time.perf_counter()
            with server(data_folder):
                times.append(time.perf_counter() - began)
        print(f"Warm start: median {median(times):.2f} s, slowest {max(times):.2f} s of {STARTS}")
        measure_idle("Idle after a warm start", data_folder)


if __name__ == "__main__":
    main()
