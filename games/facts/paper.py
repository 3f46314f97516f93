"""What a marked sheet shows of a child's facts, and the claims that it cannot support."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from msgspec import structs

from games.facts.fact import Fact
from games.facts.knowledge import FactRecord, FactState, Knowledge, Mastery, Recall, Trouble
from games.facts.observations import RECALLED_IF_KNOWN, Known, Likelihood, Typed
from games.facts.occasions import Occasion

RIGHT_ON_PAPER_ANYWAY = 0.45  # a lacking fact, with time to count and a parent nearby
# Right copies are left out, so a wrong one must say little, or a good sheet would lower a child.
MISCOPIED_IF_LACKING = 0.12


class Written(Typed, frozen=True):
    """An answer on paper, which says nothing of how the child goes about a game."""

    def likelihood(self, known: Known) -> Likelihood:
        rate = RECALLED_IF_KNOWN if known[self.fact] else RIGHT_ON_PAPER_ANYWAY
        chance = rate if self.right else 1 - rate
        return Likelihood(chance, chance, chance)


class Miscopied(Typed, frozen=True):
    """Wrong on a table's first sheet, which prints every answer."""

    def likelihood(self, known: Known) -> Likelihood:
        chance = 1 - RECALLED_IF_KNOWN if known[self.fact] else MISCOPIED_IF_LACKING
        return Likelihood(chance, chance, chance)


class MarkedSheet(NamedTuple):
    day: date
    game: str
    outcomes: Mapping[Fact, bool]  # whether each went right
    introduces: int | None = None  # a table

    def facts_met(self, times_up_to: int) -> Occasion:
        miss = Miscopied if self.introduces else Written
        seen = (
            (fact.table, (Written if right else miss)(fact.times, right))
            for fact, right in self.outcomes.items()
            if fact.times <= times_up_to
        )
        return Occasion(self.day, list(seen))


def held_to_play(record: FactRecord, by_play: FactRecord) -> FactRecord:
    """Paper moves levels and facts. Nothing is sure or by heart unless play alone says so too."""
    return structs.replace(
        record,
        tables={n: _held(known, by_play.table(n)) for n, known in record.tables.items()},
        games={game: _held(known, by_play.on(game, 0)) for game, known in record.games.items()},
        check=by_play.check,
    )


def _held(known: Knowledge, by_play: Knowledge) -> Knowledge:
    sure = known.sure and by_play.sure and known.level is by_play.level
    is_proven = sure and by_play.is_proven and _is_mostly_known(known) <= _is_mostly_known(by_play)
    return structs.replace(
        known,
        facts={n: _held_fact(fact, by_play.facts.get(n)) for n, fact in known.facts.items()},
        sure=sure,
        is_proven=is_proven,
        by_heart=known.by_heart and by_play.by_heart,
        is_on_paper=known.worked_on != by_play.worked_on,
        trouble=by_play.trouble if by_play.trouble is Trouble.TAPS_BLINDLY else known.trouble,
    )


def _is_mostly_known(known: Knowledge) -> bool:
    """As a bronze medal asks."""
    return 2 * known.count(FactState.KNOWN) > len(known.facts)


def _held_fact(fact: Mastery, by_play: Mastery | None) -> Mastery:
    if fact.recall is Recall.BY_HEART and not (by_play and by_play.recall is Recall.BY_HEART):
        return structs.replace(fact, recall=None)
    return fact
