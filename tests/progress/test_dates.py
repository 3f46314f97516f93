from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.play.models import Table
from games.progress import dates
from games.progress.figures import figures_of
from games.progress.models import DatedFigures
from games.progress.scope import Scope
from games.retention.expiry import delete_expired
from tests.helpers import play_out, run_jobs, seat_together


@pytest.fixture
def days_ago(school_class):
    return lambda days: school_class.school.today() - timedelta(days=days)


@pytest.fixture
def two_games(players, assignment):
    """One 40 days ago, and one 10 days ago."""
    play_out(players)
    play_out(seat_together(assignment, players))
    Table.objects.update(started_at=timezone.now() - timedelta(days=10))
    oldest = Table.objects.order_by("changed_at").first()
    Table.objects.filter(id=oldest.id).update(started_at=timezone.now() - timedelta(days=40))
    run_jobs()


def games_between(pupil, first, last):
    scope = Scope.read({"from": first, "to": last})
    counted = sum(found.figures.games for found in figures_of([pupil], scope)[0].topics.values())
    assert Table.objects.filter(scope.tables(pupil.school)).count() == counted
    return counted


def test_own_dates_include_both_days(two_games, ana, days_ago):
    spans = [(40, 10), (39, 10), (40, 11), (39, 11), (10, 40)]
    assert [games_between(ana, *map(days_ago, span)) for span in spans] == [2, 1, 1, 0, 2]


def test_the_worker_makes_what_was_ordered_and_keeps_it_up_to_date(
    two_games, ana, days_ago, assignment, players
):
    scope = Scope(dates=(days_ago(20), days_ago(0)))
    ordered = dates.order([ana.id], scope)
    dates.compute(dates.next_due())
    assert (ordered.get().figures["games"], dates.next_due()) == (1, [])
    play_out(seat_together(assignment, players))
    run_jobs()
    assert ordered.get().figures["games"] == 2

    ordered.update(expires_at=timezone.now() - timedelta(hours=1))
    delete_expired()
    assert not DatedFigures.objects.exists()


def test_the_api_takes_dates(two_games, teacher, ana, days_ago):
    url = f"/api/v1/pupils/{ana.id}/metrics/"
    wanted = {"from": days_ago(45), "to": days_ago(35)}
    assert teacher.get(url, wanted).json()["multiples"]["3"]["games"] == 1
    for bad in ({"from": days_ago(3)}, wanted | {"to": "soon"}, wanted | {"to": date.max}):
        assert teacher.get(url, bad).status_code == 400


def test_a_topic_knows_its_level_a_week_and_a_month_ago(two_games, ana, days_ago):
    topic = ana.topics.get()
    assert topic.last_played_on == days_ago(10)
    assert topic.level_a_month_ago == "unclear"
    assert (
        topic.level_a_week_ago
        == topic.level
        == figures_of([ana])[0].games["multiples"][0].figures.level
    )
