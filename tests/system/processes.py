"""Real processes on loopback, started and stopped by the tests."""

import os
import re
import signal
import socket
import subprocess
import sys
import time

import httpx
import psutil
import pytest


def eventually(probe, seconds=30):
    """The first true result. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def needed(path, what):
    if path:
        return str(path)
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    def __init__(self, folder, *options, program=(sys.executable, "-m", "schoolgames"), **env):
        self.folder, self.options, self.program = folder, options, program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / f"server-{self.port}.log"
        self.env = os.environ | {
            "SCHOOLGAMES_DATA_DIR": str(folder / "data"),
            "DATABASE_URL": "",
            "SCHOOLGAMES_BOT_PACE": "0.02",
            "DJANGO_SETTINGS_MODULE": "schoolgames.settings",
            **env,
        }

    def start(self, command="serve"):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, command, "--port", str(self.port), *self.options],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # A test run in the background inherits "ignore Ctrl-C".
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        eventually(self.answers, seconds=90)
        return self

    def answers(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    @property
    def log(self):
        return self.log_file.read_text()

    def printed(self, pattern):
        return re.findall(pattern, self.log)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how=signal.SIGINT):
        """Signals the process group, as a terminal does, and waits for every process to go."""
        if self.process.poll() is None:
            children = self.children()
            os.killpg(self.process.pid, how)
            self.process.wait(30)
            eventually(lambda: not any(map(is_running, children)))

    def run(self, *arguments):
        command = [*self.program, *arguments]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=90
        )
