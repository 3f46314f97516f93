"""The channel layer of the embedded server, whose one web process only has to tell itself.

Channels' own looks through every group at each message, which a school's worth of tables makes
slow. It also drops a listener from all its groups once a message has waited a minute, as one can
on a laptop that sleeps.
"""

from asyncio import Queue
from collections import defaultdict
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalLayer(BaseChannelLayer):
    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.queues: defaultdict[str, Queue[Message]] = defaultdict(Queue)
        self.groups: dict[str, set[str]] = {}

    async def new_channel(self) -> str:
        return uuid4().hex

    async def receive(self, channel: str) -> Message:
        return await self.queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        if others := self.groups.pop(group, set()) - {channel}:
            self.groups[group] = others

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            self.queues[channel].put_nowait(message)
