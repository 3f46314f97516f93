"""What the product's scripts do in a browser. It tries nothing twice, so any failure shows."""

import asyncio
import re
from collections.abc import AsyncGenerator
from typing import NamedTuple

import aiohttp
import msgspec

from games.rules.fields import Json

PING = '{"type":"ping"}'
PING_SECONDS = 5


class Page(NamedTuple):
    path: str
    text: str

    def attribute(self, name: str) -> str:
        found = re.search(f' {name}="([^"]*)"', self.text)
        return found[1] if found else ""


class Browser:
    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self.http, self.url = http, url
        self.cookies: dict[str, str] = {}

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "X-CSRFToken": self.cookies.get("schoolgames_csrf", ""),
            "Origin": self.url,
        }

    async def open(self, path: str, form: dict[str, str] | None = None, **headers: str) -> Page:
        """Posts if there is a form, and follows redirects."""
        async with self.http.request(
            "GET" if form is None else "POST",
            self.url + path,
            data=form,
            headers=self.headers | headers,
            allow_redirects=False,
        ) as response:
            response.raise_for_status()
            self.cookies |= {name: cookie.value for name, cookie in response.cookies.items()}
            page = Page(path, await response.text())
        if "HX-Refresh" in response.headers:
            return await self.open(path.partition("?")[0])
        onward = response.headers.get("Location")
        return await self.open(onward) if onward else page

    async def connect(self, path: str) -> aiohttp.ClientWebSocketResponse:
        return await self.http.ws_connect(f"{self.url}{path}socket/", headers=self.headers)

    async def listen(self, path: str) -> AsyncGenerator[Json]:
        """What an address's socket says, until it is closed."""
        async with await self.connect(path) as socket:
            pinging = asyncio.create_task(_ping(socket))
            try:
                async for message in socket:
                    if (said := msgspec.json.decode(message.data)).get("type") != "pong":
                        yield said
            finally:
                pinging.cancel()


async def _ping(socket: aiohttp.ClientWebSocketResponse) -> None:
    while True:
        await asyncio.sleep(PING_SECONDS)
        await socket.send_str(PING)
