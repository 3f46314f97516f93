"""From a child's games, oldest first, to what they know."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from statistics import fmean, median

import numpy as np
from msgspec import structs

from games.facts.belief import Array, Belief
from games.facts.fact import TIMES, Fact, facts_of
from games.facts.forecast import forecast
from games.facts.knowledge import (
    DECIMALS,
    NEEDS_HELP_UNDER,
    SECURE_FROM,
    FactRecord,
    FactState,
    Forecast,
    Knowledge,
    Level,
    Mastery,
    Placement,
    Recall,
    Skill,
    Trouble,
)
from games.facts.observations import Dodge, Helped, Missed, Typed
from games.facts.occasions import OWN_FACTS, Occasion
from games.facts.outcomes import LATEST_ANSWERS, FactHistory, Outcome
from games.facts.timing import Timing

Skills = tuple[Array, Array]  # as `Belief.skills` gives them

SURE_FROM = 0.8
# A level needs about three games with questions. A card chosen says less than a question.
FEWEST_QUESTIONS, WORTH_OF_A_DODGE = 8, 0.4
MOST_OF_A_TABLE = 0.7
OFTEN_MISADDING = 0.17
# Only how quickly wrong answers come tells a child who types blindly from one who knows nothing.
BLIND_FROM_BY_SECONDS = (1.8, 3, 5), (0.03, SURE_FROM, 0.95)
FEWEST_WRONG_ANSWERS, LATEST_WRONG_ANSWERS = 4, 7
BY_HEART_FROM = 0.85
FEWEST_TIMED_FOR_A_FORECAST, FEWEST_FACTS_FOR_A_FORECAST = 24, 20
USUALLY_RIGHT, USUAL_WEIGHS = 0.93, 10  # before a child's own answers say otherwise, and how many
PLACED_TABLES = range(2, 13)
FEWEST_TO_PLACE = 4  # facts of a table


class Recorder:
    """For one set of facts: the times tables, or those of Tens."""

    def __init__(
        self, ease: Mapping[Fact, float], same: Callable[[Fact], Fact] = Fact._make
    ) -> None:
        """`same` gives the one name under which `ease` holds a fact."""
        self.same, self.rows = same, {fact: row for row, fact in enumerate(ease)}
        self.belief = Belief(ease)
        self.histories: defaultdict[Fact, FactHistory] = defaultdict(FactHistory)
        self.today = date.min  # of the latest game, so that a record depends on the log alone
        self.placement: Placement | None = None
        # These three leave placements out. The first two are by table.
        self.worked_on: dict[int, date] = {}
        self.questions: defaultdict[int, float] = defaultdict(float)
        self.practised: set[Fact] = set()
        self.wrong_seconds: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=LATEST_WRONG_ANSWERS)
        )

    def see(self, occasion: Occasion) -> None:
        self.worked_on |= dict.fromkeys(occasion.introduced, occasion.day)
        if not occasion.seen:
            return
        named = [[self.same(Fact(n, table)) for n in seen.facts] for table, seen in occasion.seen]
        again = {self.rows[fact] for facts in named for fact in facts if fact in self.histories}
        if self.histories:
            self.belief.wait((occasion.day - self.today).days)
        game = [
            (seen, [self.rows[fact] for fact in facts])
            for (_, seen), facts in zip(occasion.seen, named, strict=True)
        ]
        self.belief.see(game, met_before=sorted(again))
        self.today = occasion.day
        self._note(occasion)

    def _note(self, occasion: Occasion) -> None:
        for table, seen in occasion.seen:
            how = type(seen) is Typed, isinstance(seen, Helped) and len(seen.facts) == 1
            for number, right in seen.outcomes.items():
                history = self.histories[self.same(Fact(number, table))]
                history.outcomes.append(Outcome(occasion.day, right, *how))
        for fact, seconds, right in occasion.seconds:
            own = (
                self.histories[self.same(fact)].seconds if right else self.wrong_seconds[fact.table]
            )
            own.append(seconds)
        if occasion.is_placement:
            rights = [right for _, seen in occasion.seen for right in seen.outcomes.values()]
            self.placement = Placement(occasion.day, sum(rights), len(rights))
        else:
            self._note_practice(occasion)

    def _note_practice(self, occasion: Occasion) -> None:
        if not occasion.is_timed_check:
            self.worked_on |= {table: occasion.day for table, _ in occasion.seen}
        if all(isinstance(seen, Missed) for _, seen in occasion.seen):
            return  # with an aid only the mistakes are kept, and they alone make no level
        for table, seen in occasion.seen:
            if not occasion.is_timed_check:
                self.questions[table] += WORTH_OF_A_DODGE if isinstance(seen, Dodge) else 1
            self.practised.update(self.same(Fact(number, table)) for number in seen.outcomes)

    def fact_records(self, by_heart: Callable[[Fact], float] = lambda _: 0) -> dict[Fact, Mastery]:
        chances, blind = self.belief.chances, self.belief.blind_on_each
        return {
            fact: self.histories.get(fact, FactHistory()).record(
                chances[row], by_heart(fact), self.today, is_blind=blind[row] > 0.5
            )
            for fact, row in self.rows.items()
        }

    def own_knowledge(self) -> Knowledge:
        size = len(self.rows)
        return self.knowledge(OWN_FACTS, size, self.fact_records(), self.skills(OWN_FACTS, size))

    def skills(self, table: int, size: int) -> Skills:
        facts = [self.same(fact) for fact in facts_of(table, size)]
        rows_met = [self.rows[fact] for fact in facts if fact in self.histories]
        return self.belief.skills([self.rows[fact] for fact in facts], rows_met)

    def knowledge(
        self, table: int, size: int, records: Mapping[Fact, Mastery], skills: Skills
    ) -> Knowledge:
        facts = [self.same(fact) for fact in facts_of(table, size)]
        met = [fact for fact in facts if records[fact].met]
        level, chance = _level(*skills)
        days = {each.day for fact in met for each in self.histories[fact].outcomes}
        known = Knowledge(
            {number: records[fact] for number, fact in enumerate(facts, start=1)},
            _skill(*skills),
            is_begun=table in self.worked_on,
            worked_on=self.worked_on.get(table),
            level_days=len(days),
        )
        has_enough = self.questions.get(table, 0) >= FEWEST_QUESTIONS or len(
            self.practised.intersection(facts)
        ) >= (MOST_OF_A_TABLE * size)
        if not (has_enough or self.placement):
            return known
        if level is not Level.SECURE and not has_enough:
            level = _placed_at([records[fact] for fact in met]) or level
        if known.is_all_known and level is not Level.SECURE:
            level, chance = Level.SECURE, 0  # slips in adding do not undo a table that is known
        is_fresh = 2 * sum(self.histories[fact].is_fresh(self.today) for fact in met) > len(met)
        sure = has_enough and is_fresh and chance >= SURE_FROM
        shown = sum(records[fact].right > 0 for fact in met)
        return structs.replace(
            known,
            level=level,
            sure=sure,
            is_proven=sure and 2 * shown > size and len(days) > 1,
            trouble=self._trouble(table, known, [self.rows[fact] for fact in met]),
        )

    def _trouble(self, table: int, known: Knowledge, met: Sequence[int]) -> Trouble | None:
        blind, wrong = self.belief.blind_on(met), self.wrong_seconds[table]
        needed = SURE_FROM
        if len(wrong) >= FEWEST_WRONG_ANSWERS:
            needed = float(np.interp(median(wrong), *BLIND_FROM_BY_SECONDS))
        if blind >= needed:
            return Trouble.TAPS_BLINDLY
        if known.count(FactState.MISSING):
            return Trouble.LACKS_FACTS
        return Trouble.SLIPS_IN_ADDING if self.belief.misadding >= OFTEN_MISADDING else None


class TablesRecorder(Recorder):
    def __init__(self, times_up_to: int, tables: Sequence[int] = ()) -> None:
        """`tables` are those that the child has played. Most never go past the 12s."""
        self.size, self.tables = times_up_to, sorted({*PLACED_TABLES, *tables})
        facts = {fact.either_way for table in self.tables for fact in facts_of(table, TIMES[-1])}
        super().__init__({fact: fact.ease for fact in sorted(facts)}, lambda fact: fact.either_way)

    def record(self) -> FactRecord:
        timed = {
            fact: its.latest_seconds
            for fact, its in self.histories.items()
            if its.seconds and its.is_fresh(self.today)
        }
        timing = Timing(timed)
        by_heart = {fact: timing.by_heart(fact) for fact in self.rows}
        records, tables = self.fact_records(by_heart.__getitem__), {}
        skills = {table: self.skills(table, self.size) for table in self.tables}
        for table in self.tables:
            facts = [fact.either_way for fact in facts_of(table, self.size)]
            if (
                self.placement
                or table in self.worked_on
                or any(records[fact].met for fact in facts)
            ):
                known = self.knowledge(table, self.size, records, skills[table])
                if sum(fact in timed for fact in facts) >= MOST_OF_A_TABLE * self.size:
                    share = fmean(
                        by_heart[fact] > 0.5 and records[fact].chance > 0.5 for fact in facts
                    )
                    known = structs.replace(known, by_heart=_is_by_heart(known, share))
                tables[table] = known
        seeming = {table: _level(*its)[0] for table, its in skills.items()}  # on however little
        return FactRecord(
            tables,
            seem_secure=tuple(n for n in seeming if seeming[n] is Level.SECURE),
            seem_developing=tuple(n for n in seeming if seeming[n] is Level.DEVELOPING),
            check=self._forecast(timing),
            placement=self.placement,
        )

    def _forecast(self, timing: Timing) -> Forecast | None:
        typed = [
            (f, each) for f, its in self.histories.items() for each in its.outcomes if each.typed
        ]
        if (
            len(typed) < FEWEST_TIMED_FOR_A_FORECAST
            or len(self.histories) < FEWEST_FACTS_FOR_A_FORECAST
        ):
            return None
        return forecast(self.belief, self.rows, timing, set(self.histories), self._right_if_known())

    def _right_if_known(self) -> float:
        """The share of this child's latest answers to known facts that were no slip."""
        chances = self.belief.chances
        right = whole = 0.0
        for fact, its in self.histories.items():
            answers = [each.right for each in its.outcomes if each.typed][-LATEST_ANSWERS:]
            whole += chances[self.rows[fact]] * len(answers)
            right += chances[self.rows[fact]] * sum(answers)
        return (right + USUALLY_RIGHT * USUAL_WEIGHS) / (whole + USUAL_WEIGHS)


def _is_by_heart(known: Knowledge, likely_share: float) -> bool | None:
    """It is too early to say so of a table while too few of its facts are shown as by heart."""
    if known.level is not Level.SECURE or likely_share < BY_HEART_FROM:
        return False
    return known.count(Recall.BY_HEART) / len(known.facts) >= MOST_OF_A_TABLE or None


def _placed_at(met: Sequence[Mastery]) -> Level | None:
    """Where all else leaves a table in doubt, its own few answers can settle it."""
    if len(met) >= FEWEST_TO_PLACE:
        if fmean(fact.typed_right == fact.met for fact in met) >= SECURE_FROM:
            return Level.SECURE
        if not any(fact.right for fact in met):
            return Level.NEEDS_HELP
    return None


def _skill(shares: Array, chances: Array) -> Skill:
    order = np.argsort(shares, kind="stable")
    low, high = shares[order][np.searchsorted(np.cumsum(chances[order]), (0.1, 0.9))].tolist()
    mean = float(shares @ chances)
    return Skill(*(round(each, DECIMALS) for each in (mean, min(low, mean), max(high, mean))))


def _level(shares: Array, chances: Array) -> tuple[Level, float]:
    """With its probability. Either end must be likelier than both other levels together."""
    secure = float(chances[shares >= SECURE_FROM].sum())
    needs_help = float(chances[shares < NEEDS_HELP_UNDER].sum())
    if secure > 0.5:
        return Level.SECURE, secure
    if needs_help > 0.5:
        return Level.NEEDS_HELP, needs_help
    return Level.DEVELOPING, 1 - secure - needs_help
