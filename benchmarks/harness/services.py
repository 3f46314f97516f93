"""Private instances of PostgreSQL and Redis, on loopback."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psutil
import psycopg

from benchmarks.harness.waiting import eventually, free_port, is_listening

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
REDIS_SERVER = shutil.which("redis-server")


class Redis:
    """It stores nothing, so it comes back empty."""

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> Self:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([str(REDIS_SERVER), *options], stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))
        return self

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def processes(self) -> list[psutil.Process]:
        return [psutil.Process(self.process.pid)]

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()


class Postgres:
    """With its default settings, so every commit is flushed to disk."""

    def __init__(self) -> None:
        self.port, self.databases = free_port(), 0
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def _run(self, program: str, *arguments: str) -> None:
        command = [Path(str(INITDB)).with_name(program), "-D", self.folder / "data", *arguments]
        subprocess.run(
            list(map(str, command)),
            user=self.user,
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def start(self) -> None:
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k ''")

    def stop(self) -> None:
        """As a power cut would, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self, template: str = "template1") -> str:
        self.databases += 1
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE games{self.databases} TEMPLATE {template}")
        return f"{self.url.removesuffix('postgres')}games{self.databases}"

    def processes(self) -> list[psutil.Process]:
        pid = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        return [psutil.Process(pid), *psutil.Process(pid).children()]

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp())
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)
