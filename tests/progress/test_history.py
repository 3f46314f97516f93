"""The worker keeps tallies and weeks, and must come to what reading every game would."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.assignments.actions import Terms, assign
from games.catalogue.multiples.evidence import observe
from games.catalogue.multiples.metrics import TALLIES
from games.demo.simulation import simulate, store
from games.facts.knowledge import knowledge_in
from games.play.export import records
from games.play.learners import learner
from games.play.models import Table
from games.play.tables import table_for
from games.progress import analysis, backlog, history
from games.progress.figures import figures_of
from games.progress.models import PupilTopic, Stretch, Week
from games.progress.scope import SCOPES
from games.rules.bots import BotLevel
from games.spec.demo import Aptitude
from games.spec.metrics import Played
from games.spec.registry import replay
from tests.helpers import run_jobs

OPTIONS = {"multiples": {"multiple": 4}, "tens": {}, "rounds": {"times_table": 4}}


@pytest.fixture
def game():
    return "multiples"


@pytest.fixture
def play(school_class, ana, game):
    work = assign(school_class, game, Terms(options=OPTIONS[game], games=1))
    rng = Random(1)

    def played(*days_ago):
        for days in days_ago:
            table = table_for(work, rng.choice(["class", "class", "home"]), BotLevel.STEADY)
            start = timezone.now() - timedelta(days=days)
            store([simulate(table, [ana], {ana.id: Aptitude(0.4)}, start, rng)])
        run_jobs()

    return played


def assert_as_if_all_were_read(pupil):
    school = pupil.school
    games = [
        (record["setting"], Played(game.started, observe(game)[pupil.id], school.times_up_to))
        for record in records(Table.objects.all())
        if (game := replay(record))
    ]
    for scope in SCOPES:
        ever = [game for setting, game in games if scope.setting in ("all", setting)]
        within = [game for game in ever if game.started.date() >= scope.first_day(school.today())]
        found = figures_of([pupil], scope, weekly=True)[0].games["multiples"]
        assert [each.figures for each in found] == [TALLIES.summarise(4, within)] * bool(within)
        weeks = found[0].weeks if found else {}
        assert sum(week.played for week in weeks.values()) == len(within)
        if weeks:
            monday, week = next(iter(weeks.items()))
            until = [game for game in ever if game.started.date() < monday + timedelta(days=7)]
            assert knowledge_in(week) == knowledge_in(TALLIES.summarise(4, until))
            assert (
                week.hesitation
                == TALLIES.summarise(4, [g for g in until if g in within]).hesitation
            )
    everything = TALLIES.summarise(4, [game for _, game in games])
    assert learner(pupil).knows == {("multiples", 4): knowledge_in(everything)}


def test_stored_figures_follow_new_late_and_deleted_games_and_the_size_of_the_table(play, ana):
    play(*range(40, 5, -1))
    assert Stretch.objects.count() >= 3
    play(3, 0)
    play(33.5)  # into the middle of a stretch
    Table.objects.order_by("started_at")[12].delete()
    backlog.outdate(PupilTopic.objects.all())
    run_jobs()
    assert_as_if_all_were_read(ana)

    ana.school.times_up_to = 12
    ana.school.save()
    run_jobs()
    assert len(learner(ana).knows["multiples", 4].facts) == 12
    assert_as_if_all_were_read(ana)


@pytest.mark.parametrize("game", OPTIONS)
def test_one_more_game_reads_no_old_ones(play, monkeypatch):
    play(*range(120, 0, -1))
    read, parse = [], history.History._parse
    monkeypatch.setattr(history.History, "_parse", lambda s, g: read.append(g) or parse(s, g))
    play(0)
    assert 0 < len({game.table_id for game in read}) < 100
    assert min(game.started for game in read) > timezone.now() - timedelta(days=115)


def test_damaged_tallies_and_weeks_are_made_again(play, ana):
    play(*range(12))
    Stretch.objects.update(tally={"own": 3})
    Week.objects.update(figures=[])
    assert figures_of([ana], weekly=True)[0].games["multiples"][0].weeks == {}
    run_jobs()
    assert_as_if_all_were_read(ana)


def test_a_child_without_games_knows_nothing_any_more(play, ana):
    play(1)
    ana.places.update(pupil=None)
    analysis.start_afresh(Table.objects.all())
    run_jobs()
    assert (learner(ana).knows, Week.objects.count()) == ({}, 0)
