"""From a child's evidence and marked sheets to their figures, their record and their medals."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime, time, timedelta

from django.db import transaction

from accounts.models import Pupil
from games.facts.knowledge import FactRecord, FactState, Recall
from games.path.earning import hand_out_awards
from games.plans.weeks import monday_of
from games.play.learners import pack
from games.play.models import StoredRecord
from games.progress import backlog, history
from games.progress.evidence import games_of, sheets_of
from games.progress.history import PupilGame
from games.progress.models import Figures, Freshness
from games.progress.scope import SCOPES, Period
from games.rules.fields import Json
from schoolgames.common.dataclass_json import readable
from schoolgames.common.outages import OUTAGES

A_DAY = timedelta(days=1)


def compute_figures(pupil_ids: Collection[str]) -> None:
    """A child whose figures raise is put back for later, and holds up no other."""
    for pupil_id in pupil_ids:
        for fresh in backlog.pupils().filter(pupil=pupil_id).select_related("pupil__school"):
            try:
                _compute(fresh)
            except OUTAGES:
                raise
            except Exception:
                backlog.back_off(fresh)


def _compute(fresh: Freshness) -> None:
    pupil, school, since = fresh.pupil, fresh.pupil.school, fresh.changed_since
    games, today = games_of(school, [pupil.id])[pupil.id], school.today()
    figures = list(_figures(pupil, games, today))
    sheets, size = sheets_of([pupil.id])[pupil.id], school.times_up_to
    weeks = list(history.records_by_week(games, size, since, sheets)) if since else []
    records = list(_stored_records(pupil, weeks))
    ages_on = min(_shifts(games, today), default=None)

    # Empty if the evidence has changed meanwhile, or another worker was first.
    still_due = backlog.pupils().filter(pupil=pupil, revision=fresh.revision)
    with transaction.atomic():
        if not still_due.select_for_update().exists():
            return
        pupil.figures.all().delete()
        Figures.objects.bulk_create(figures)
        if since:
            _replace_records(pupil, since, records)
    if since:
        hand_out_awards(pupil)
    # Last, since a game's ending waits for this before it shows the awards.
    still_due.update(
        computed_revision=fresh.revision,
        failures=0,
        changed_since=None,
        ages_at=ages_on and datetime.combine(ages_on, time(), school.zone),
        last_played_on=max([*(g.day for g in games), *(s.day for s in sheets)], default=None),
    )


def _figures(pupil: Pupil, games: Sequence[PupilGame], today: date) -> Iterator[Figures]:
    """For each scope that has play. Most hold the same games as another."""
    made: dict[tuple[int, ...], Json] = {}
    for scope in SCOPES:
        chosen = tuple(
            n for n, game in enumerate(games) if scope.holds(game.day, game.setting, today)
        )
        if chosen and chosen not in made:
            made[chosen] = {}
            counted = history.count([games[n] for n in chosen], pupil.school.times_up_to)
            for (game, topic), figures in counted.items():
                made[chosen].setdefault(game, {})[topic] = readable(figures)
        if chosen:
            yield Figures(pupil=pupil, content=made[chosen], **scope.as_dict)


def _shifts(games: Sequence[PupilGame], today: date) -> Iterator[date]:
    """The next days on which a game leaves a period."""
    for first in (period.first_day(today) for period in Period if period is not Period.ALL):
        if oldest := next((game.day for game in games if game.day >= first), None):
            yield today + (oldest - first) + A_DAY


def _stored_records(
    pupil: Pupil, weeks: Sequence[tuple[date, FactRecord]]
) -> Iterator[StoredRecord]:
    days = [day for day, _ in weeks]
    for (day, record), following in zip(weeks, [*days[1:], None], strict=False):
        yield StoredRecord(
            pupil=pupil,
            first_day=day,
            last_day=following - A_DAY if following else date.max,
            packed=pack(record),
            facts_known=record.count(FactState.KNOWN),
            facts_by_heart=record.count(Recall.BY_HEART),
        )


def _replace_records(pupil: Pupil, since: date, records: Sequence[StoredRecord]) -> None:
    """Those of the weeks before stay as they are."""
    days = [record.first_day for record in records]
    pupil.records.filter(first_day__gte=monday_of(min([since, *days]))).delete()
    if days and (earlier := pupil.records.order_by("first_day").last()):
        earlier.last_day = days[0] - A_DAY
        earlier.save(update_fields=["last_day"])
    StoredRecord.objects.bulk_create(records)
