"""Receives each table's state from the channel layer once, for all the sockets of a process."""

import asyncio
import logging
from collections import defaultdict
from typing import Any, Generic, Protocol, TypeVar

from channels.layers import get_channel_layer

from games.play.table_state import LAYER_TIMEOUT_SECONDS, TableState, group_of

logger = logging.getLogger(__name__)


class Listener(Protocol):
    table_id: str

    def offer(self, table_state: TableState) -> None:
        """Must not wait for the network: one slow tablet would hold up every table."""


ListenerT = TypeVar("ListenerT", bound=Listener)


class Relay(Generic[ListenerT]):
    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        self.listeners: defaultdict[str, list[ListenerT]] = defaultdict(list)
        self.subscribed: set[str] = set()
        self.channel = ""
        self.lock = asyncio.Lock()

    async def add(self, listener: ListenerT) -> None:
        self.listeners[listener.table_id].append(listener)
        await self._follow(listener.table_id)

    async def remove(self, listener: ListenerT) -> None:
        self.listeners[listener.table_id].remove(listener)
        if not self.listeners[listener.table_id]:
            del self.listeners[listener.table_id]
        await self._follow(listener.table_id)

    async def retry_subscriptions(self) -> None:
        """Makes up for subscriptions that failed while the layer was away."""
        for table_id in self.subscribed ^ self.listeners.keys():
            if not await self._follow(table_id):
                return

    async def _follow(self, table_id: str) -> bool:
        """Subscribes to a table while it has listeners. Play goes on, slowly, if that fails."""
        try:
            async with asyncio.timeout(LAYER_TIMEOUT_SECONDS), self.lock:
                if not self.channel:
                    self.channel = await self.layer.new_channel()
                    self.receiving = asyncio.create_task(self._receive())
                if table_id in self.listeners and table_id not in self.subscribed:
                    await self.layer.group_add(group_of(table_id), self.channel)
                    self.subscribed.add(table_id)
                elif table_id in self.subscribed and table_id not in self.listeners:
                    await self.layer.group_discard(group_of(table_id), self.channel)
                    self.subscribed.remove(table_id)
        except Exception:
            logger.warning("A table cannot be followed.", exc_info=True)
            return False
        return True

    async def _receive(self) -> None:
        while True:
            try:
                table_state = TableState.loads((await self.layer.receive(self.channel))["state"])
            except Exception:
                logger.exception("A state could not be read.")
                await asyncio.sleep(1)
                continue
            for listener in self.listeners.get(table_state.table_id, ()):
                listener.offer(table_state)
