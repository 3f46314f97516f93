"""Runs background loops for as long as the web process serves."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class Lifespan:
    def __init__(self, *loops: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.loops = loops

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        tasks = [asyncio.create_task(loop()) for loop in self.loops]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})
