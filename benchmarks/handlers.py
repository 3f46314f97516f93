"""Our page handler and socket loop beside Django's and Channels' own: CPU for the same work.

They are called in this process, without a network, so the handler is all that differs.
"""

import asyncio
import os
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout
from io import StringIO
from statistics import median
from typing import Any

import django
import msgspec
import uvloop

REPEATS, TURNS = 100, 5
HOST = (b"host", b"localhost")


async def compare(label: str, **contenders: Callable[[], Awaitable[None]]) -> None:
    taken: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(TURNS):
        for name, once in contenders.items():
            began = time.process_time()
            for _ in range(REPEATS):
                await once()
            taken[name].append((time.process_time() - began) * 1000 / REPEATS)
    print(f"{label}:", ", ".join(f"{name} {median(ms):.2f} ms" for name, ms in taken.items()))


def page(handler: Any, path: str, cookie: bytes) -> Callable[[], Awaitable[None]]:
    from channels.testing import HttpCommunicator

    async def once() -> None:
        request = HttpCommunicator(handler, "GET", path, headers=[(b"cookie", cookie), HOST])
        assert (await request.get_response(10))["status"] == 200
        await request.wait()

    return once


async def ping(consumer: Any, table_id: str, cookie: bytes) -> Callable[[], Awaitable[None]]:
    from channels.sessions import CookieMiddleware
    from channels.testing import WebsocketCommunicator

    application = CookieMiddleware(consumer.as_asgi())
    socket = WebsocketCommunicator(application, "/", [(b"cookie", cookie)])
    scope: Any = socket.scope
    scope["url_route"] = {"kwargs": {"table_id": table_id}}
    await socket.connect(10)
    await socket.receive_from(10)

    async def once() -> None:
        await socket.send_to('{"type":"ping"}')
        await socket.receive_from(10)

    return once


async def measure(table_id: str, cookie: bytes) -> None:
    from channels.generic.websocket import AsyncWebsocketConsumer
    from django.core.handlers.asgi import ASGIHandler
    from django.db import connections

    from games.play import sockets
    from games.pupil import consumer
    from schoolgames.operations.server.http import Pages

    class StockLoop(AsyncWebsocketConsumer):
        channel_layer_alias = "none"  # the relay listens instead, which favours this loop

        async def connect(self) -> None:
            await self.accept()
            await self.receive()

        async def receive(self, text_data: Any = None, bytes_data: Any = None) -> None:
            await self.send('{"type":"pong"}')

    sockets.IDLE_MESSAGES_A_SECOND = 10**9
    ours, stock = [
        await ping(each, table_id, cookie) for each in (consumer.TableConsumer, StockLoop)
    ]
    await compare("A socket message", ours=ours, stock=stock)

    path = f"/play/tables/{table_id}/snapshot/"
    ours = page(Pages(), path, cookie)
    await asyncio.gather(*(ours() for _ in range(9)))  # each of our threads connects
    # Django's handler makes a thread for each request, so it must not keep connections.
    connections.settings["default"]["CONN_MAX_AGE"] = 0
    await compare("A table's poll", ours=ours, stock=page(ASGIHandler(), path, cookie))


def main() -> None:
    from django.test import Client

    from benchmarks.harness import seed

    with redirect_stdout(StringIO()) as printed:
        seed.main(tables=1, past_games=0)
    ((assignment_id, (code, *_)),) = msgspec.json.decode(printed.getvalue())["tables"]
    browser = Client()
    browser.post("/card/", {"code": code})
    table = browser.post(f"/play/assignments/{assignment_id}/bots/")["Location"]
    cookie = "; ".join(f"{name}={each.value}" for name, each in browser.cookies.items())
    uvloop.run(measure(table.split("/")[-2], cookie.encode()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="schoolgames.settings",
            SCHOOLGAMES_DATA_DIR=folder,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        main()
