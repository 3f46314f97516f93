from games.demo.school import create_demo_school
from games.play.export import records
from games.play.models import Table
from games.progress import analysis
from games.progress.metrics import METRICS, analyse
from games.progress.models import Evidence, Summary
from games.rules.records import replay
from tests.helpers import careful_move, pass_time, play_out, run_jobs


def stored():
    pupils = {}
    for summary in Summary.objects.all():
        games = pupils.setdefault(summary.pupil_id, {name: {} for name in METRICS})
        games[summary.game][str(summary.topic)] = METRICS[summary.game].headline(summary.figures)
    return pupils


def test_the_demos_stored_figures_equal_an_analysis_of_its_export(db):
    create_demo_school(say=print)
    run_jobs()
    exported = list(records(Table.objects.all()))
    assert len(exported) >= 100
    assert len(stored()) == 28
    assert stored() == analyse(map(replay, exported))["pupils"]


def test_an_unfinished_game_counts_once_it_is_quiet_and_never_twice(players):
    for player in players * 3:
        while message := careful_move(player.snapshot()):
            player.send(message)
    run_jobs()
    assert stored() == {}
    pass_time(31)
    run_jobs()
    assert len(stored()) == 4

    play_out(players)
    run_jobs()
    assert Evidence.objects.count() == 4
    assert stored() == analyse(map(replay, records(Table.objects.all())))["pupils"]


def test_a_repeated_task_changes_nothing(players):
    play_out(players)
    assert len(analysis.analyse_table(players[0].table_id)) == 4
    assert analysis.analyse_table(players[0].table_id) == []


def test_a_lost_task_leaves_its_work_in_the_database(players):
    play_out(players)
    analysis.analyse_table(players[0].table_id)
    assert (analysis.tables_to_analyse().count(), analysis.summaries_to_compute().count()) == (0, 4)
    run_jobs()
    assert not analysis.summaries_to_compute().exists()
