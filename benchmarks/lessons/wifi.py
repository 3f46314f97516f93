"""Poor Wi-Fi between a browser and a server on this machine. It delays sockets as it does pages."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from random import uniform
from time import monotonic

BYTES_A_SECOND = 2_000_000 / 8
JITTER = 0.5  # of the delay, either way


@dataclass
class Wifi:
    server_port: int
    round_trip_seconds: float
    busy_until: float = 0  # all connections share the air

    async def listen(self) -> asyncio.Server:
        return await asyncio.start_server(self._connect, "127.0.0.1", 0)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self.round_trip_seconds)  # TCP's handshake
            answers, server = await asyncio.open_connection("127.0.0.1", self.server_port)
            await asyncio.gather(self._carry(reader, server), self._carry(answers, writer))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        arriving = asyncio.create_task(self._deliver(under_way, writer))
        while data := await reader.read(4096):
            self.busy_until = max(self.busy_until, monotonic()) + len(data) / BYTES_A_SECOND
            delay = self.round_trip_seconds / 2 * uniform(1 - JITTER, 1 + JITTER)
            under_way.put_nowait((self.busy_until + delay, data))
        under_way.put_nowait((0, b""))
        await arriving

    @staticmethod
    async def _deliver(
        under_way: asyncio.Queue[tuple[float, bytes]], writer: asyncio.StreamWriter
    ) -> None:
        while (packet := await under_way.get())[1]:
            await asyncio.sleep(packet[0] - monotonic())
            writer.write(packet[1])
        writer.close()
