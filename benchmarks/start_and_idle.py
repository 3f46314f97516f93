"""Measures a warm start, and the memory and CPU of all processes at rest."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.harness.server import ROOT, Server, cpu_seconds, is_running

STARTS = 5
SETTLE_SECONDS = 10
IDLE_SECONDS = 30


def demo(folder: Path) -> Server:
    """Through what scripts/start runs, so that its own time counts."""
    bootstrap = [sys.executable, str(ROOT / "scripts" / "bootstrap.py")]
    return Server(folder, "--demo", program=bootstrap, SCHOOLGAMES_BOT_PACE="1")


def measure_idle(label: str, folder: Path) -> None:
    server = demo(folder).start("start")
    time.sleep(SETTLE_SECONDS)
    processes = [*server.web_processes(), *server.children()]
    before = cpu_seconds(processes)
    time.sleep(IDLE_SECONDS)
    used = cpu_seconds(processes) - before
    resident = sum(process.memory_info().rss for process in processes) / 1e6
    server.stop()
    left = sum(map(is_running, processes))
    print(
        f"{label}: {len(processes)} processes, {resident:.0f} MB resident, "
        f"{used / IDLE_SECONDS:.1%} of a core, {left} left after stopping"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, times = Path(name), []
        measure_idle("Idle after making and analysing the demo", folder)
        for _ in range(STARTS):
            server, began = demo(folder), time.perf_counter()
            server.start("start")
            times.append(time.perf_counter() - began)
            server.stop()
        print(f"Warm start: median {median(times):.2f} s, slowest {max(times):.2f} s of {STARTS}")
        measure_idle("Idle after a warm start", folder)


if __name__ == "__main__":
    main()
