"""`schoolgames serve` as a real process."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import httpx
import psutil

from benchmarks.harness.waiting import eventually, free_port

ROOT = Path(__file__).parents[2]
# The server hangs up after five. A browser would then ask again, but these clients would fail.
IDLE_SECONDS = 2


def is_running(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # with that of children who have ended
    return total


class Server:
    def __init__(
        self,
        folder: Path,
        *options: str,
        interpreter: str | Path = sys.executable,
        program: Sequence[str | Path] = (),
        **env: str,
    ) -> None:
        self.folder, self.options, self.interpreter = folder, options, interpreter
        self.program = program or (interpreter, "-m", "schoolgames")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / f"server-{self.port}.log"
        self.env = os.environ | {
            "SCHOOLGAMES_DATA_DIR": str(folder / "data"),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "SCHOOLGAMES_BOT_PACE": "0.02",
            "DJANGO_SETTINGS_MODULE": "schoolgames.settings",
            **env,
        }
        self.http = self.client()

    def client(self, *, follow_redirects: bool = False) -> httpx.Client:
        return httpx.Client(
            base_url=self.url,
            follow_redirects=follow_redirects,
            limits=httpx.Limits(keepalive_expiry=IDLE_SECONDS),
            timeout=30,
            trust_env=False,
        )

    def launch(self, *arguments: str) -> Self:
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, *arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # A run in the background inherits "ignore Ctrl-C".
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        return self

    def start(self, command: str = "serve") -> Self:
        self.launch(command, "--port", str(self.port), *self.options)
        eventually(self.health, seconds=90)
        return self

    def health(self) -> Any:
        """What /healthz says, or None if nobody answers."""
        assert self.process.poll() is None, self.log
        try:
            return self.http.get("/healthz", headers={"Connection": "close"}).json()
        except httpx.TransportError:
            return None

    @property
    def log(self) -> str:
        return self.log_file.read_text()

    def printed(self, pattern: str) -> list[str]:
        return re.findall(pattern, self.log)

    def children(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def _children_running(self, word: str) -> list[psutil.Process]:
        found = []
        for child in self.children():
            with suppress(psutil.Error):
                if word in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def workers(self) -> list[psutil.Process]:
        return self._children_running("schoolgames.operations.server.worker")

    def web_processes(self) -> list[psutil.Process]:
        if "--workers" in self.options:
            return self._children_running("spawn_main")
        return [psutil.Process(self.process.pid)]

    def stop(self, how: int = signal.SIGINT) -> None:
        """Signals the process group, as a terminal does, and waits for every process to go."""
        if self.process.poll() is None:
            children = self.children()
            os.killpg(self.process.pid, how)
            self.process.wait(30)
            eventually(lambda: not any(map(is_running, children)))

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()

    def run(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        return self._run([*self.program, *arguments], self.env, **options)

    def python(self, module: str, *arguments: object) -> str:
        """Runs one of the checkout's modules on this server's data."""
        command = [self.interpreter, "-m", module, *map(str, arguments)]
        done = self._run(command, {"PYTHONPATH": str(ROOT)} | self.env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _run(
        self, command: Sequence[str | Path], env: dict[str, str], **options: Any
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            env=env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=900,
            **options,
        )
