"""Every move waits while the worker writes, so it does its thinking beforehand or afterwards."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import tasks
from games.analysis import games, pupils
from games.path.earning import hand_out_awards
from games.play.models import StoredRecord
from games.progress import backlog
from games.progress.models import Freshness
from games.pupil import ending
from tests.helpers import play_out, run_jobs


@pytest.mark.parametrize(
    ("module", "name"), [(games, "readable"), (pupils, "pack"), (pupils, "hand_out_awards")]
)
def test_slow_work_is_done_outside_the_transactions(players, monkeypatch, module, name):
    play_out(players)
    work, depths = getattr(module, name), set()

    def watched(*arguments):
        depths.add(len(connection.atomic_blocks))
        return work(*arguments)

    monkeypatch.setattr(module, name, watched)
    run_jobs()
    assert depths == {len(connection.atomic_blocks)}


def test_a_child_is_behind_until_their_awards_are_handed_out(players, ana, monkeypatch):
    play_out(players)
    monkeypatch.setattr(pupils, "hand_out_awards", lambda pupil: 1 / 0)
    run_jobs()
    assert backlog.is_behind_for([ana.id])

    monkeypatch.setattr(pupils, "hand_out_awards", hand_out_awards)
    Freshness.objects.update(failures=0)
    run_jobs()
    assert not backlog.is_behind_for([ana.id])
    assert StoredRecord.objects.filter(pupil=ana).count() == 1


def test_a_worker_at_rest_asks_little_and_writes_nothing(db):
    run_jobs()
    with CaptureQueriesContext(connection) as queries:
        tasks.sweep()
        tasks.mail_staff()
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * 5


def test_an_ending_hands_out_awards_only_until_the_worker_has(players, monkeypatch):
    play_out(players)
    monkeypatch.setattr(ending, "catch_up", (caught_up := []).append)
    url = reverse("pupil:ending", args=[players[0].table_id])
    assert (players[0].client.post(url).status_code, len(caught_up)) == (200, 1)
    run_jobs()
    assert (players[0].client.post(url).status_code, len(caught_up)) == (200, 1)
