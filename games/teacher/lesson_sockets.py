"""The sockets of whoever leads a lesson: one for its news, and one for the pile that all share."""

from collections.abc import Sequence
from typing import Self

from django.conf import settings
from django.utils import translation

from accounts.access import leaders
from accounts.access.audience import Audience
from games.lessons import register
from games.lessons.bell import ClassSocket
from games.lessons.models import piles_of
from games.lessons.news import news_of
from games.lessons.reading import Reading
from games.lessons.wall import wall_from
from games.play import moves
from games.play.table_state import TABLES, TableState, publish
from games.rules.fields import Json
from schoolgames.common.threads import on_staff_thread

MOST_WALLS_A_SECOND = 8


class LeadersSocket(ClassSocket):
    audience = Audience.LESSON_LEADERS

    lesson_id: str
    class_id: str
    language: str

    def may_enter(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        """Whether the lesson is going on, and this session may lead it."""
        self.lesson_id = route["lesson_id"]
        self.device = cookies.get(settings.SESSION_COOKIE_NAME, "")
        lesson = register.lesson_with(self.lesson_id)
        if lesson is None or lesson.ended_at or not self.device.isalnum():
            return False
        self.class_id = lesson.school_class_id
        return self.may_lead()

    def may_lead(self) -> bool:
        if (leader := leaders.leader_in(self.device)) is None:
            return False
        self.language = leaders.language_of(leader)
        return leaders.classes_led_by(leader).filter(id=self.class_id).exists()


class NewsSocket(LeadersSocket):
    rest_seconds = 0.5

    told: Json | None = None
    reading: Reading | None = None

    async def admit(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        if admitted := await on_staff_thread(self.may_enter, route, cookies):
            await self.listen_to(self.class_id)
        return admitted

    @classmethod
    def rest_among(cls, classes: int) -> float:
        """A wall costs as much as several moves, so in a busy school the walls give way."""
        return max(cls.rest_seconds, (classes - 1) / MOST_WALLS_A_SECOND)

    @classmethod
    async def look(cls, sockets: list[Self], *, is_rung: bool) -> None:
        all_news = await on_staff_thread(_news_for, sockets, is_rung)
        for socket, news in zip(sockets, all_news, strict=True):
            if news is None:
                socket.hang_up()
            elif news != socket.told:
                socket.told = news
                socket.push(news)


class PileSocket(LeadersSocket):
    """It listens to its table instead of the bell, and so looks only every two seconds."""

    feed = TABLES
    rest_seconds = 0

    sent_seq = -1

    async def admit(self, route: dict[str, str], cookies: dict[str, str]) -> bool:
        if not await on_staff_thread(self.may_enter, route, cookies):
            return False
        await self.listen_to(route["table_id"])
        return await on_staff_thread(self._may_show)

    async def answer(self, text: str) -> None:
        if (outcome := await on_staff_thread(self._enter_card, text)) is None:
            self.hang_up()
            return
        await self.send_json(outcome.reply)
        if outcome.changed:
            await publish(outcome.changed)

    @classmethod
    def deliver(cls, sockets: list[Self], news: bytes) -> None:
        table_state = TableState.loads(news)
        for socket in sockets:
            socket.offer(table_state)

    def offer(self, table_state: TableState) -> None:
        if table_state.seq > self.sent_seq:
            self.sent_seq = table_state.seq
            self.push(table_state.projected())

    @classmethod
    async def look(cls, sockets: list[Self], *, is_rung: bool) -> None:
        """Makes up for lost messages, and hangs up when the next game has been dealt."""
        for socket in sockets:
            if table_state := await on_staff_thread(socket._read):
                socket.offer(table_state)
            else:
                socket.hang_up()

    def _read(self) -> TableState | None:
        return TableState.read(self.subject) if self._may_show() else None

    def _enter_card(self, text: str) -> moves.Outcome | None:
        if not self._may_show():
            return None
        with translation.override(self.language):
            return moves.submit_for_teams(self.subject, text)

    def _may_show(self) -> bool:
        return piles_of(self.lesson_id).filter(id=self.subject).exists() and self.may_lead()


def _news_for(sockets: Sequence[NewsSocket], is_rung: bool) -> list[Json | None]:
    """None for those that must be hung up on."""
    news: dict[NewsSocket, Json] = {}
    for lesson_id in {socket.lesson_id for socket in sockets}:
        own = [socket for socket in sockets if socket.lesson_id == lesson_id]
        earlier = None if is_rung else own[0].reading
        if not (reading := earlier and earlier.caught_up()):
            if (lesson := register.lesson_with(lesson_id)) is None or lesson.ended_at:
                continue
            reading, own = Reading.of(lesson), _still_leading(own)
        told = dict(news_of(reading.lesson, wall_from(reading)))
        for socket in own:
            socket.reading, news[socket] = reading, told
    return [news.get(socket) for socket in sockets]


def _still_leading(sockets: list[NewsSocket]) -> list[NewsSocket]:
    """The wall and the projector are often two windows of one browser."""
    one_each = {socket.device: socket for socket in sockets}
    leading = {device for device, socket in one_each.items() if socket.may_lead()}
    return [socket for socket in sockets if socket.device in leading]
