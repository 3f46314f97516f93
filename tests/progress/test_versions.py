"""Derived rows can be stale, damaged or of a game that is gone, and variants are kept apart."""

from dataclasses import dataclass, replace
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from games.assignments.models import Assignment
from games.catalogue.multiples.metrics import METRICS, MultipleFigures
from games.catalogue.multiples.options import MultiplesOptions
from games.play.models import Event, Table
from games.progress.history import History
from games.progress.models import Evidence, Figures, MetricsVersion, PupilTopic
from games.progress.scope import EVERYTHING
from games.spec.registry import GAMES
from tests.helpers import play_out, run_jobs, seat_together
from tests.progress.stored import figures_for, store_figures

NAMING = import_module("games.migrations.0019_name_stored_evidence")


@pytest.fixture
def open_every_page(teacher, school_class, ana):
    def opened():
        own = [
            ("class", school_class),
            ("positions", school_class),
            ("pupil", ana),
            ("report", ana),
        ]
        urls = [reverse(f"teacher:{name}", args=[row.id]) for name, row in own]
        urls += [f"/api/v1/classes/{school_class.id}/metrics/", "/healthz"]
        assert [teacher.get(url).status_code for url in urls] == [200] * len(urls)
        return teacher.get(urls[0]).text + teacher.get(urls[2]).text

    return opened


def versions():
    return {
        v for m in (Evidence, Figures) for v in m.objects.values_list("metrics_version", flat=True)
    }


def test_a_new_metrics_version_redoes_old_games_by_itself(
    figures, ana, monkeypatch, open_every_page
):
    @dataclass(frozen=True, kw_only=True)
    class Newer(MultipleFigures):
        new: bool

    spec = GAMES["multiples"]
    old = spec.metrics.tallies
    tallies = replace(old, figures=lambda *given: Newer(**vars(old.figures(*given)), new=True))
    newer = replace(spec.metrics, version=99, figures_type=Newer, tallies=tallies)
    monkeypatch.setitem(GAMES, "multiples", replace(spec, metrics=newer))
    open_every_page()
    run_jobs()
    assert (figures_for(ana), versions()) == (figures | {"new": True}, {99})
    assert "1 game" in open_every_page()


def test_a_new_version_also_reaches_games_that_gave_no_evidence(figures, ana):
    PupilTopic.objects.all().delete()
    MetricsVersion.objects.update(version=0)
    run_jobs()
    assert figures_for(ana) == figures


@pytest.mark.parametrize("log_is_damaged", [False, True])
def test_what_release_1_0_0_stored_shows_at_once_and_still_counts_afterwards(
    figures, ana, open_every_page, log_is_damaged
):
    by_position = ("hand_size", "busting", "safe", "pile_size", "total", "played_safe", "bust")
    by_position += ("think_ms", "undisturbed")
    for row in Evidence.objects.all():
        turns = [[turn[name] for name in by_position] for turn in row.facts["own"]]
        row.facts, row.metrics_version = {"own": turns, "checks": row.facts["checks"]}, 0
        row.save()
    NAMING.name_fields(apps, SimpleNamespace(connection=connection))
    since = ("facts", "sure", "trouble", "beyond", "played")
    Figures.objects.update(figures={key: figures[key] for key in figures.keys() - since})
    Figures.objects.update(metrics_version=0, mark=0)
    MetricsVersion.objects.all().delete()
    if log_is_damaged:
        Event.objects.first().delete()
    assert "1 game" in open_every_page()
    run_jobs()
    if log_is_damaged:  # what was stored then does not name the facts
        assert (figures_for(ana)["hesitation"], versions()) == (
            figures["hesitation"],
            {0, METRICS.version},
        )
    else:
        assert (figures_for(ana), versions()) == (figures, {METRICS.version})
    assert len(History(ana.topics.get(), ana.school).weeks(EVERYTHING)) == 1


@pytest.mark.parametrize("junk", [{"own": 3, "games": "many"}, [], "text", {"own": [{}]}])
def test_unreadable_rows_break_no_page_and_are_made_again(figures, ana, open_every_page, junk):
    Evidence.objects.update(facts=junk)
    Figures.objects.update(figures=junk)
    assert "1 game" not in open_every_page()
    run_jobs()
    assert figures_for(ana) == figures


@pytest.mark.parametrize("junk", [3, [[1]], ["own"], {"own": 3}, {"own": [None]}])
def test_unreadable_evidence_of_release_1_0_0_does_not_stop_the_upgrade(figures, junk):
    Evidence.objects.update(facts=junk, metrics_version=0)
    NAMING.name_fields(apps, SimpleNamespace(connection=connection))
    assert [row.facts for row in Evidence.objects.all()] == [junk] * 4


def test_rows_of_a_game_that_is_not_installed_are_left_alone_and_not_shown(
    teacher, school_class, figures, open_every_page
):
    def stored():
        return [list(m.objects.order_by("pk").values()) for m in (PupilTopic, Evidence, Figures)]

    for model in (Table, PupilTopic, Assignment):
        model.objects.update(game="gone")
    Table.objects.update(analysed_seq=0)
    PupilTopic.objects.update(revision=9)
    before = stored()
    teacher.post(reverse("teacher:recalculate", args=[school_class.id]))
    run_jobs()
    assert "Nothing has been played yet" in open_every_page()
    assert (stored(), teacher.get("/healthz").json()["job_backlog"]) == (before, 0)


def test_a_variant_that_changes_the_difficulty_has_figures_of_its_own(
    teacher, school_class, assignment, players, ana, figures, monkeypatch, open_every_page
):
    declared = MultiplesOptions.declared()
    monkeypatch.setitem(declared, "wrap", replace(declared["wrap"], changes_difficulty=True))
    Assignment.objects.update(options=assignment.options | {"wrap": True})
    play_out(seat_together(assignment, players))
    run_jobs()
    served = teacher.get(f"/api/v1/pupils/{ana.id}/metrics/").json()["multiples"]
    assert {key: found["games"] for key, found in served.items()} == {"3": 1, "3/wrap=1": 1}

    store_figures(ana, 3, {"level": "needs_help"}, variant="wrap=1")
    page = open_every_page()
    assert "The 3 times table (Keep totals small: yes)" in page
    teacher.post(
        reverse("teacher:set_work", args=[school_class.id]),
        {"work": f"multiples/3/wrap=1:{ana.id}"},
    )
    newest = Assignment.objects.first()
    assert (newest.options["wrap"], list(newest.chosen.all())) == (True, [ana])
