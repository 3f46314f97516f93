from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from accounts.models import Pupil, School
from games.analysis.games import analyse_tables
from games.demo.school import create_demo_school
from games.play.export import records
from games.play.models import StoredRecord, Table
from games.progress import backlog
from games.progress.figures import figures_of
from games.progress.from_records import Analysed, analyse, as_json
from games.progress.models import Evidence, Figures, Freshness
from games.spec.registry import replay
from tests.helpers import careful_move, pass_time, play_out, run_jobs


def headlines():
    children = figures_of(Pupil.objects.all())
    found = {c.pupil.id: Analysed([*c.topics.values()], c.learner) for c in children if c.topics}
    return as_json(found)["pupils"]


def analysed_export():
    """With the school's own order of tables, which `analyse` is not told."""
    school = School.objects.get()
    found = analyse(map(replay, records(Table.objects.all())), school.times_up_to)
    for pupil, (topics, learner) in found.items():
        found[pupil] = Analysed(topics, replace(learner, table_order=school.table_order))
    return as_json(found)["pupils"]


def all_figures():
    key = ("pupil", "period", "setting")
    return list(Figures.objects.order_by(*key).values_list(*key, "content"))


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_demos_stored_figures_equal_an_analysis_of_its_export(db):
    create_demo_school(say=print)
    run_jobs()
    assert Table.objects.count() >= 100
    stored, analysed = headlines(), analysed_export()
    assert len(stored) == len(analysed) == 28
    assert [pupil for pupil in stored if stored[pupil] != analysed[pupil]] == []


def test_an_unfinished_game_counts_once_quiet_and_incremental_equals_rebuilt(players, capsys):
    for player in players * 3:
        while message := careful_move(player.snapshot()):
            player.send(message)
    run_jobs()
    assert headlines() == {}
    pass_time(31)
    run_jobs()
    assert len(headlines()) == 4

    play_out(players)
    run_jobs()
    assert (Evidence.objects.count(), headlines()) == (4, analysed_export())
    incremental = all_figures()
    for derived in (Evidence, Figures, Freshness, StoredRecord):
        derived.objects.all().delete()
    call_command("rebuild_metrics")
    assert all_figures() == incremental
    assert "1/1" in capsys.readouterr().err


def test_a_repeated_task_changes_nothing_and_a_lost_one_leaves_its_work_behind(players):
    play_out(players)
    for _ in range(2):
        analyse_tables([players[0].table_id])
    assert list(backlog.pupils().values_list("revision", flat=True)) == [1] * 4
    run_jobs()
    assert not backlog.pupils().exists()


def test_a_game_leaves_the_last_seven_days_by_itself(figures, ana, monkeypatch):
    def scopes():
        return set(Figures.objects.filter(pupil=ana).values_list("period", "setting"))

    assert {("7d", "class"), ("7d", "all")} <= scopes()
    assert ("all", "home") not in scopes()
    now = timezone.now()
    Table.objects.update(started_at=F("started_at") - timedelta(days=6))
    backlog.outdate(Freshness.objects.all())
    run_jobs()
    assert ("7d", "all") in scopes()
    monkeypatch.setattr("django.utils.timezone.now", lambda: now + timedelta(days=1))
    backlog.age_figures()
    run_jobs()
    assert {period for period, _ in scopes()} == {"all", "30d", "90d", "365d"}
