from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from games.assignments.actions import Terms, assign, set_open
from games.assignments.models import Assignment
from games.catalogue.multiples.options import BIG_TOTALS, CLASSIC
from games.groups.placement import set_placement
from games.play.homework import homework_of, work_set
from games.play.models import Event
from games.play.setting_work import set_facts, set_work
from games.spec.registry import GAMES
from tests.helpers import Player, figures_for, play_out, run_jobs
from tests.plans.playing import blind, clueless, play, play_round

SEVENS = ("multiples", {"multiple": 7})


@pytest.fixture
def work(school_class, pupils):
    return set_work(school_class, pupils, *SEVENS).assignment


def progress(pupil):
    (found,) = homework_of(pupil)
    return found


def test_right_answers_do_the_work(work, ana):
    play(work, ana)
    right = Event.objects.filter(by="solo", verdict="right").count()
    assert 3 <= progress(ana).done == right < progress(ana).goal
    for seed in range(1, work.games):
        play(work, ana, seed=seed)
    assert progress(ana).is_done
    assert not progress(ana).found_it_hard


def test_blind_tapping_does_nothing_however_long_it_goes_on(work, ana):
    for seed in range(10):
        play(work, ana, answering=blind, seed=seed)
    assert Event.objects.filter(by="solo", verdict="right").count() > 0
    assert progress(ana).share == 0


def test_one_card_and_then_a_stand_in_does_nothing(work, ana):
    play(work, ana, own_moves=1, think_ms=5000)
    play(work, ana, own_moves=2, think_ms=5000)
    assert progress(ana).share == 0


def test_a_teammates_answers_are_not_ones_own(work, pupils):
    play(work, *pupils[:2], think_ms=5000)
    assert progress(pupils[0]).done > 0
    assert progress(pupils[1]).share == 0


def test_a_child_who_tries_and_gets_nothing_right_is_done_after_five_games(work, ana):
    shares = []
    for seed in range(5):
        play(work, ana, answering=clueless, think_ms=4000, seed=seed)
        shares.append(progress(ana).share)
    assert shares == [0.2, 0.4, 0.6, 0.8, 1]
    assert progress(ana).found_it_hard


@pytest.mark.parametrize("preset", [CLASSIC, BIG_TOTALS], ids=lambda preset: preset.name)
def test_a_child_who_is_asked_little_and_gets_it_right_is_plainly_done(school_class, ana, preset):
    work = set_work(school_class, [ana], "multiples", {"multiple": 12, **preset.options}).assignment
    for seed in range(work.games):
        play(work, ana, think_ms=4000, seed=seed)
    assert progress(ana).done < progress(ana).goal
    assert progress(ana).is_done
    assert not progress(ana).found_it_hard


@pytest.mark.parametrize(
    ("questions", "think_ms", "games", "right"), [(2, 600, 1, 2), (0, 4000, 1, 0), (0, 600, 0, 0)]
)
def test_a_game_that_asked_next_to_nothing_counts_if_it_was_played_with_care(
    work, ana, questions, think_ms, games, right
):
    play(work, ana, think_ms=think_ms)
    answers = Event.objects.filter(by="solo", verdict="right")
    answers.exclude(id__in=[each.id for each in answers[:questions]]).delete()
    assert (progress(ana).games, progress(ana).right) == (games, right)


def test_answers_given_with_an_aid_count(work, ana):
    play(work, ana)
    before = progress(ana).done
    Event.objects.update(aided=True)
    assert progress(ana).done == before > 0


def test_work_by_number_of_games_counts_games_as_it_always_did(assignment, ana):
    play(assignment, ana, answering=blind)
    play(assignment, ana, own_moves=1)
    assert (progress(ana).done, progress(ana).is_done) == (2, True)


def test_answers_cannot_be_asked_of_a_game_without_questions(school_class):
    terms = Terms(options={"multiple": 7, "checks": False}, games=5, answers=30)
    with pytest.raises(ValidationError, match="no questions"):
        assign(school_class, "multiples", terms)


def test_work_is_overdue_from_the_day_after(work, ana):
    for days, is_overdue in ((0, False), (1, True)):
        work.due_on = ana.school.today() - timedelta(days=days)
        work.save()
        assert progress(ana).is_overdue is is_overdue


def test_a_button_sets_work_only_for_those_who_lack_it(school_class, pupils):
    set_work(school_class, pupils[:2], *SEVENS)
    second = set_work(school_class, pupils[1:3], *SEVENS)
    assert (second.pupils, second.had_it) == ([pupils[2]], [pupils[1]])
    assert set_work(school_class, pupils[:3], *SEVENS).assignment is None
    assert [len(work_set(school_class)[pupil.id]) for pupil in pupils] == [1, 1, 1, 0]


def test_work_that_is_done_or_closed_can_be_set_again(work, school_class, pupils, ana):
    for seed in range(work.games):
        play(work, ana, seed=seed)
    assert set_work(school_class, pupils, *SEVENS).pupils == [ana]
    set_open(work, is_open=False)
    assert set_work(school_class, pupils, *SEVENS).pupils == pupils[1:]


def test_work_on_facts_is_a_round_and_is_not_set_again_for_some_of_them(school_class, ana):
    work = set_facts(school_class, [ana], 7, [8, 6]).assignment
    assert set_facts(school_class, [ana], 7, [8]).had_it == [ana]
    play_round(work, ana, knows=lambda asked: False)
    assert progress(ana).share == 0  # copying what is shown is no right answer
    play_round(work, ana, knows=lambda asked: True)
    assert progress(ana).done > 0
    assert set_facts(school_class, [ana], 7, [9]).pupils == [ana]


def test_a_placement_round_is_done_in_one_go_whatever_the_answers(school_class, ana):
    play_round(set_placement(school_class).assignment, ana, knows=lambda asked: False)
    assert progress(ana).is_done


@pytest.mark.parametrize("route", ["teacher:open_or_close", "teacher:delete_assignment"])
def test_a_game_under_way_survives_its_assignment(teacher, work, ana, route):
    player = Player(ana).sit("pupil:bots", work)
    teacher.post(reverse(route, args=[work.id]))
    assert homework_of(ana) == []
    assert player.table_id in player.client.post(reverse("pupil:play")).url
    play_out([player])
    assert player.table.status == "finished"


def test_deleting_work_keeps_the_figures(teacher, assignment, figures, ana):
    teacher.post(reverse("teacher:delete_assignment", args=[assignment.id]))
    run_jobs()
    assert (Assignment.objects.count(), figures_for(ana)) == (0, figures)


def test_children_who_wait_for_deleted_work_can_still_play(teacher, work, ana):
    player = Player(ana).sit("pupil:classmates", work)
    teacher.post(reverse("teacher:delete_assignment", args=[work.id]))
    assert player.send({"type": "start"})["type"] == "ack"
    assert player.table.status == "playing"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_names_verdicts_that_homework_can_count(game):
    rules = GAMES[game].rules
    assert set(rules.right_verdicts) & set(rules.verdicts)
    assert not set(rules.right_verdicts) & set(rules.wrong_verdicts)
