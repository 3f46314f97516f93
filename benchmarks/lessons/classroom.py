"""A teacher who takes her class through a lesson, with the wall and the projector open."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter

from benchmarks.lessons.browser import Browser, Page
from benchmarks.lessons.tablet import Table, Tablet

# What the form sends when only the table is chosen. Release 1.1.0 has the two switches, which
# later ones ignore, and those play their first preset.
USUAL_LESSON = {
    "game": "multiples",
    "multiple": "7",
    "checks": "on",
    "show_total": "on",
    "layout": "tables",
    "seating": "mixed",
    "teams": "none",
    "bots": "on",
    "projector_teams": "6",
}
HTMX = {"HX-Request": "true"}


@dataclass(frozen=True)
class Agenda:
    games: int
    lobby_seconds: float  # children sign in during the first three quarters
    preset: str | None = None


class Classroom:
    def __init__(self, teacher: Browser, class_id: str, cards: Sequence[str], plan: Agenda) -> None:
        self.teacher, self.class_id, self.cards, self.plan = teacher, class_id, cards, plan
        self.tablets: list[Tablet] = []
        self.pupil_minutes = self.dealing_seconds = 0.0

    async def hold_lesson(self) -> None:
        began, plan = perf_counter(), self.plan
        choices = USUAL_LESSON | ({"preset": plan.preset} if plan.preset else {})
        projector = await self.teacher.open(f"/classes/{self.class_id}/lessons/new/", choices)
        self.path = projector.path.removesuffix("projector/")
        wall = await self.teacher.open(self.path)
        tables: defaultdict[str, Table] = defaultdict(Table)
        self.tablets = [
            Tablet(Browser(self.teacher.http, self.teacher.url), card, tables)
            for card in self.cards
        ]
        async with asyncio.TaskGroup() as tasks:
            screens = [self._show(wall, "wall"), self._show(projector, "projector")]
            running = list(map(tasks.create_task, [*screens, *map(self._attend, self.tablets)]))
            await asyncio.sleep(plan.lobby_seconds)
            await self._teach()
            for task in running:
                task.cancel()
        await self._tap("end")
        self.pupil_minutes = len(self.tablets) * (perf_counter() - began) / 60

    async def _teach(self) -> None:
        dealt_at = perf_counter()
        await self._tap("deal")
        await self._until_all(lambda tablet: tablet.games_begun >= self.plan.games)
        await self._tap("last_game")
        await self._until_all(lambda tablet: tablet.games_finished == tablet.games_begun)
        self.dealing_seconds = max(tablet.first_saw_cards_at for tablet in self.tablets) - dealt_at

    async def _tap(self, control: str) -> None:
        await self.teacher.open(f"{self.path}control/", {"do": control})

    async def _until_all(self, holds: Callable[[Tablet], bool]) -> None:
        while not all(map(holds, self.tablets)):  # noqa: ASYNC110
            await asyncio.sleep(1)

    async def _attend(self, tablet: Tablet) -> None:
        await asyncio.sleep(tablet.rng.uniform(0, self.plan.lobby_seconds * 0.75))
        await tablet.take_part()

    async def _show(self, page: Page, part: str) -> None:
        async for news in self.teacher.listen(f"{self.path}news/"):
            if news["versions"][part] != page.attribute("data-version"):
                page = await self._redraw(page)
        raise ConnectionError(f"The server hung up on the {part}.")

    async def _redraw(self, page: Page) -> Page:
        (query,) = re.findall(r'hx-get="(\?stage=[^"]*)"', page.text)
        return await self.teacher.open(page.path.partition("?")[0] + query, None, **HTMX)
