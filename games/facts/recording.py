"""From a child's games and sheets, oldest first, to their whole record."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from msgspec import structs

from games.facts.fact import Fact
from games.facts.knowledge import FactRecord
from games.facts.occasions import OWN_FACTS, Occasion
from games.facts.paper import MarkedSheet, held_to_play
from games.facts.recorder import Recorder, TablesRecorder


class Recording:
    """From the first sheet on it also keeps what play alone shows, which claims must rest on."""

    def __init__(
        self, times_up_to: int, tables: Sequence[int], own_facts: Mapping[str, Sequence[float]]
    ) -> None:
        """`own_facts` has their ease, for each game whose facts are not of the times tables."""
        self._all = _Recorders(times_up_to, tables, own_facts)
        self._by_play: _Recorders | None = None

    def see_game(self, game: str, occasion: Occasion) -> None:
        for recorders in filter(None, (self._all, self._by_play)):
            recorders.of(game).see(occasion)

    def see_sheet(self, sheet: MarkedSheet) -> None:
        self._by_play = self._by_play or deepcopy(self._all)
        recorder, occasion = self._all.of(sheet.game), sheet.facts_met(self._all.tables.size)
        recorder.see(occasion)
        written = [recorder.same(Fact(n, table)) for table, s in occasion.seen for n in s.facts]
        recorder.belief.care[[recorder.rows[fact] for fact in written]] = 1  # nobody taps on paper
        if sheet.introduces:
            recorder.worked_on[sheet.introduces] = sheet.day

    def record(self) -> FactRecord:
        record = self._all.record()
        return held_to_play(record, self._by_play.record()) if self._by_play else record


class _Recorders:
    def __init__(
        self, times_up_to: int, tables: Sequence[int], own_facts: Mapping[str, Sequence[float]]
    ) -> None:
        self.tables = TablesRecorder(times_up_to, tables)
        self.games = {
            game: Recorder({Fact(n, OWN_FACTS): each for n, each in enumerate(ease, start=1)})
            for game, ease in own_facts.items()
        }

    def of(self, game: str) -> Recorder:
        return self.games.get(game, self.tables)

    def record(self) -> FactRecord:
        record, tables = self.tables.record(), self.tables
        introduced = {  # on paper, where none of the answers counted
            table: tables.knowledge(
                table, tables.size, tables.fact_records(), tables.skills(table, tables.size)
            )
            for table in tables.worked_on.keys() - record.tables.keys()
        }
        games = {game: its.own_knowledge() for game, its in self.games.items() if its.histories}
        return structs.replace(record, tables=record.tables | introduced, games=games)
