"""Keeps the screens of a class up to date: lobbies, home pages, the wall and the projector.

What they are sent is always read from the database, once for all of a class's sockets in a
process. That happens when the class's bell rings, and every two seconds besides. So a lost ring
only delays, and a change that rings no bell, such as a revoked sign-in, is still noticed.
"""

import asyncio
import logging
from contextlib import suppress
from typing import ClassVar, Self

from games.lessons.models import Lesson
from games.play.relay import Feed
from games.play.sockets import Socket
from schoolgames.common.outages import OUTAGES, last_outage

BELLS = Feed("class")
ROUND_SECONDS = 2
SOFTLY = b"softly"

logger = logging.getLogger(__name__)


def ring(lesson: Lesson) -> None:
    """Has the class's screens looked at as soon as the open transaction has committed."""
    BELLS.announce(lesson.school_class_id)


def ring_softly(lesson: Lesson) -> None:
    """For a change that can wait for the next round, so that a rush of them is read together."""
    BELLS.announce(lesson.school_class_id, SOFTLY)


class Bell(asyncio.Event):
    is_rung = False  # since the last look, if only softly


class ClassSocket(Socket):
    feed = BELLS
    rest_seconds: ClassVar[float]  # after a look, so that a rush of rings leads to few

    bell: Bell  # shared, like the task that waits for it, by the class's sockets
    keeping_up: asyncio.Task[None]

    @classmethod
    async def look(cls, sockets: list[Self], *, is_rung: bool) -> None:
        """Reads how things are, and pushes that to each socket for which it is new."""
        raise NotImplementedError

    @classmethod
    def rest_among(cls, classes: int) -> float:
        """Seconds of rest, when this process keeps so many classes up to date."""
        return cls.rest_seconds

    async def listen_to(self, subject: str) -> None:
        if others := self.relay().listeners.get(subject):
            self.bell, self.keeping_up = others[0].bell, others[0].keeping_up
        else:
            self.bell = Bell()
            self.keeping_up = asyncio.create_task(self._keep_up(subject, self.bell))
        await super().listen_to(subject)
        self.bell.is_rung = True
        self.bell.set()

    @classmethod
    def deliver(cls, sockets: list[Self], news: bytes) -> None:
        sockets[0].bell.is_rung = True
        if news != SOFTLY:
            sockets[0].bell.set()

    @classmethod
    async def _keep_up(cls, subject: str, bell: Bell) -> None:
        relay = cls.relay()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUND_SECONDS - cls.rest_seconds):
                    await bell.wait()
            is_rung, bell.is_rung = bell.is_rung, False
            bell.clear()
            sockets = list(relay.listeners.get(subject, ()))
            if not sockets or sockets[0].bell is not bell:
                return
            try:
                await cls.look(sockets, is_rung=is_rung)
            except OUTAGES:
                last_outage.note()
            except Exception:
                logger.exception(
                    "The screens of %s %s could not be updated.", cls.feed.name, subject
                )
            await relay.follow(subject)  # in case that failed while the layer was away
            await asyncio.sleep(cls.rest_among(len(relay.listeners)))
