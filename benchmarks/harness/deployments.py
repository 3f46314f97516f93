"""A seeded server with a crowd of pupils, on either deployment."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import psutil

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.pupils import Pupils
from benchmarks.harness.server import ROOT, Server
from benchmarks.harness.services import Postgres, Redis
from games.rules.fields import Json


@dataclass
class Deployment:
    server: Server
    seeded: Json
    postgres: Postgres | None = None
    redis: Redis | None = None

    def parties(self, http: aiohttp.ClientSession, *others: Server) -> list[Pupils]:
        """With other servers, the pupils at each table are spread over them all."""
        urls = [server.url for server in (self.server, *others)]
        return [Pupils(http, n, urls, table) for n, table in enumerate(self.seeded["tables"])]

    def crowd(self, http: aiohttp.ClientSession) -> Crowd:
        return Crowd(self.parties(http))

    def processes(self) -> dict[str, list[psutil.Process]]:
        found = {"web": self.server.web_processes(), "worker": self.server.workers()}
        for name, service in (("database", self.postgres), ("Redis", self.redis)):
            if service:
                found[name] = service.processes()
        return found

    def api(self, method: str, path: str, **body: object) -> Json:
        token = {"Authorization": f"Bearer {self.seeded['token']}"}
        response = self.server.http.request(
            method, f"/api/v1/{path}", json=body or None, headers=token
        )
        return dict(response.raise_for_status().json())


@contextmanager
def deployment(
    tables: int,
    *,
    shared: bool = False,
    web_processes: int = 1,
    past_games: int = 0,
    checkout: str | Path = ROOT,
    **env: str,
) -> Iterator[Deployment]:
    """Embedded, or `shared`: on PostgreSQL and Redis."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = redis = None
        if shared:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        options = ("--workers", str(web_processes)) if web_processes > 1 else ()
        # Another release needs the packages that it pinned.
        python = sys.executable if checkout == ROOT else Path(checkout, ".venv/bin/python")
        server = Server(folder, *options, interpreter=python)
        server.env |= {"SCHOOLGAMES_BOT_PACE": "1", "PYTHONPATH": str(checkout), **env}
        seeded = json.loads(server.python("benchmarks.harness.seed", tables, past_games))
        yield Deployment(stack.enter_context(server), seeded, postgres, redis)
