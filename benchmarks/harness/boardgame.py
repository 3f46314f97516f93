"""boardgame.io as a yardstick: its server from npm, and players who speak its protocol."""

import asyncio
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aiohttp
import msgspec
import psutil

from benchmarks.harness.crowd import Party
from benchmarks.harness.waiting import eventually, free_port, is_listening
from games.rules.fields import Json

SOURCE = Path(__file__).parents[1] / "boardgame"
SEATS = 4


@contextmanager
def boardgame_server(folder: Path, database_url: str) -> Iterator[tuple[str, psutil.Process]]:
    shutil.copytree(SOURCE, folder)
    subprocess.run(["npm", "install", "--ignore-scripts", "--silent"], cwd=folder, check=True)
    port, env = free_port(), os.environ | {"NODE_ENV": "production"}
    command = ["node", "server.js", str(port), database_url]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()


class Players(Party):
    def __init__(self, http: aiohttp.ClientSession, seed: int, url: str) -> None:
        super().__init__(http, seed)
        self.url = url
        self.sockets: list[aiohttp.ClientWebSocketResponse] = []
        self.listening: list[asyncio.Task[None]] = []

    async def _post(self, path: str, **body: object) -> Any:
        async with self.http.post(f"{self.url}/games/multiples/{path}", json=body) as response:
            return await response.json()

    async def _emit(self, seat: int, *event: object) -> None:
        await self.sockets[seat].send_str(f"42/multiples,{msgspec.json.encode(event).decode()}")

    async def sit_down(self) -> None:
        await self.leave()
        self.match = (await self._post("create", numPlayers=SEATS))["matchID"]
        self.states: dict[int, Json] = {}
        self.credentials = []
        for seat in range(SEATS):
            joined = await self._post(f"{self.match}/join", playerID=str(seat), playerName="Pupil")
            self.credentials.append(joined["playerCredentials"])
        for seat in range(SEATS):
            socket = await self.http.ws_connect(f"{self.url}/socket.io/?EIO=4&transport=websocket")
            await socket.receive()
            await socket.send_str("40/multiples,")
            await socket.receive()
            self.sockets.append(socket)
            self.listening.append(asyncio.create_task(self._listen(seat, socket)))
            await self._emit(seat, "sync", self.match, str(seat), self.credentials[seat], SEATS)
        await self.until(lambda: len(self.states) == SEATS)

    async def _listen(self, seat: int, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            if message.data == "2":
                await socket.send_str("3")
            elif message.data.startswith("42"):
                event, _match, content, *_log = msgspec.json.decode(message.data.partition(",")[2])
                if event in ("sync", "update"):
                    self.states[seat] = content["state"] if event == "sync" else content
                    self.news.set()

    async def move(self) -> None:
        player, before = self.states[0]["ctx"]["currentPlayer"], self.states[0]["_stateID"]
        seat = int(player)
        card = self.rng.choice(self.states[seat]["G"]["hand"])
        payload = {"type": "play", "args": [card], "playerID": player}
        action = {
            "type": "MAKE_MOVE",
            "payload": {**payload, "credentials": self.credentials[seat]},
        }
        await self._emit(seat, "update", action, before, self.match, player)
        await self.until(lambda: all(state["_stateID"] > before for state in self.states.values()))

    async def leave(self) -> None:
        for socket in self.sockets:
            await socket.close()
        await asyncio.gather(*self.listening)
        self.sockets, self.listening = [], []

    @property
    def finished(self) -> bool:
        return "gameover" in self.states[0]["ctx"]
