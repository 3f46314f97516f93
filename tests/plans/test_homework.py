from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from games.assignments.actions import Terms, assign, set_open
from games.play.homework import homework_of, work_set
from games.play.models import Event
from games.play.setting_work import set_work
from tests.plans.playing import blind, clueless, play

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
    assert 9 <= progress(ana).done == right < progress(ana).goal
    play(work, ana, seed=1)
    play(work, ana, seed=2)
    assert progress(ana).is_done
    assert not progress(ana).found_it_hard


def test_blind_tapping_does_nothing_however_long_it_goes_on(work, ana):
    for seed in range(10):
        play(work, ana, answering=blind, seed=seed)
    assert Event.objects.filter(by="solo", verdict="right").count() > 5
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
    for seed in range(3):
        play(work, ana, seed=seed)
    assert set_work(school_class, pupils, *SEVENS).pupils == [ana]
    set_open(work, is_open=False)
    assert set_work(school_class, pupils, *SEVENS).pupils == pupils[1:]
