"""A class's metrics and moves as rows. Headers stay in English, for the sake of scripts."""

from collections.abc import Callable, Iterator, Sequence

from accounts.models import Pupil, SchoolClass
from games.catalogue.multiples.rules import Multiples
from games.catalogue.tens.rules import Tens
from games.play.export import records, tables_of
from games.progress.figures import figures_of
from games.progress.metrics.evidence import Kind, owners
from games.progress.scope import Scope
from games.reports.spreadsheets import Cell
from games.rules.fields import Json
from games.rules.records import Step
from games.spec.registry import replay

FIGURES = (
    *("games", "level", "skill.mean", "skill.low", "skill.high"),
    *("choices", "errors", "error_rate", "chance_rate", "checks", "checks_right", "checks_skipped"),
    *("hesitation.non_safe_ms", "hesitation.non_safe_moves"),
    *("hesitation.safe_ms", "hesitation.safe_moves"),
    *("hesitation.ratio", "hesitation.low", "hesitation.high"),
    *("lays", "wrong_sums", "wrong_sum_rate", "sets_held", "missed", "missed_rate"),
    *("team.games", "team.error_rate", "aided.games", "aided.error_rate"),
)
MOVE_COLUMNS = (
    *("given", "family", "game", "topic", "table", "started", "setting", "event", "by", "type"),
    *("total", "hand", "cards", "verdict", "think_ms", "interrupted", "aided"),
)


def metric_rows(school_class: SchoolClass, scope: Scope) -> Iterator[Sequence[Cell]]:
    yield ("given", "family", "game", "topic", *(path.replace(".", "_") for path in FIGURES))
    for child in figures_of(school_class.pupils, scope):
        names = (child.pupil.given, child.pupil.family)
        for game, topics in ((Multiples.name, child.multiples), (Tens.name, child.tens)):
            for topic, found in topics.items():
                yield (*names, game, topic, *(_at(found.figures, path) for path in FIGURES))
        if not child.multiples and not child.tens:  # absence is never a zero
            yield (*names, *[None] * (len(FIGURES) + 2))


def _at(figures: Json, path: str) -> Cell:
    group, _, key = path.rpartition(".")
    value: Cell = ((figures.get(group) or {}) if group else figures).get(key)
    return value


def move_rows(
    school_class: SchoolClass, scope: Scope, progress: Callable[[float], None]
) -> Iterator[Sequence[Cell]]:
    """A row for each of a pupil's own or team events. Bots' are left out."""
    pupils = {pupil.id: pupil for pupil in school_class.pupils}
    tables = tables_of(school_class).filter(scope.tables(school_class.school))

    yield MOVE_COLUMNS
    count = tables.count()
    for done, record in enumerate(records(tables)):
        progress(done / count)
        played = replay(record)
        game = (record["game"], played.topic, f"t_{played.id}", played.started, record["setting"])
        for number, step in enumerate(played.steps, start=1):
            for pupil_id, kind in owners(step):
                if pupil_id in pupils:
                    yield _move_row(pupils[pupil_id], game, number, kind, step)


def _move_row(
    pupil: Pupil, game: Sequence[Cell], number: int, kind: Kind, step: Step
) -> Sequence[Cell]:
    move, view = step.move.dump(), step.before.view(step.seat)
    cards = [move["card"]] if "card" in move else move.get("cards", move.get("picked"))
    return (
        *(pupil.given, pupil.family, *game, number, "team" if kind is Kind.TEAM else "solo"),
        *(move["type"], move.get("total", getattr(step.before, "total", None))),
        *(_listed(view["hand"] if step.move.takes_turn else None), _listed(cards)),
        *(step.verdict.value, step.think_ms, int(step.interrupted), int(step.aided)),
    )


def _listed(cards: Sequence[int] | None) -> str | None:
    """In brackets, or a spreadsheet would read 7 10 as a date."""
    return None if cards is None else f"[{' '.join(map(str, cards))}]"
