import re
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from accounts.classes.actions import add_pupil, add_pupils, create_class, move_pupil
from accounts.classes.rosters.roster import Entry
from accounts.models import ClassChange, Pupil
from games import school_year
from games.facts.knowledge import Placement
from games.groups import proposing
from games.groups.actions import divide, place
from games.groups.models import Membership, TeachingGroup, division_of
from games.groups.placement import scores, set_placement
from games.lessons.actions import open_lesson
from games.personal_data import merging
from games.personal_data.erasure import erase
from games.personal_data.export import data_of
from games.plans.actions import save_plan
from games.plans.models import LatestWeek
from games.plans.templates import fill
from games.plans.weeks import Week
from games.play.learners import learner
from games.tasks import tend_homework
from tests.accounts.class_lists import HEADER, save
from tests.helpers import Player, run_jobs
from tests.plans.conftest import knows, topics
from tests.plans.playing import play_round
from tests.teacher.knowing import store_record

TABLES_KNOWN = ((2, 10), (2, 10, 5, 3, 4), (2, 10, 5, 3, 4, 6, 9, 8))


def post(teacher, school_class, **data):
    return teacher.post(reverse("teacher:groups", args=[school_class.id]), data, follow=True)


def test_a_placement_round_gives_groups_and_each_its_own_start_in_a_template(school_class, pupils):
    rng, absent = Random(3), pupils[0]
    present = [*pupils[1:], *add_pupils(school_class, [Entry(f"N{n}", "") for n in range(6)])]
    work = set_placement(school_class).assignment
    for number, pupil in enumerate(present):
        known = TABLES_KNOWN[number % 3]
        play_round(
            work, pupil, lambda q, known=known: rng.random() < (0.97 if q.table in known else 0.1)
        )
    run_jobs()
    divide(school_class, 3)
    divide(school_class, 3)
    division = division_of(school_class)
    assert list(map(set, division.groups.values())) == [set(present[n::3]) for n in range(3)]
    assert division.ungrouped == [absent]
    (week,) = fill(school_class, "england-4", [Week()])
    cells = [*(f"multiples/{table}" for table in school_class.school.table_order), "next"]
    weakest, middle, best = map(cells.index, week.work.values())
    assert weakest < middle < best
    for record in (learner(pupil).record for pupil in present):
        if all(fact.right == fact.met for fact in record.table(2).facts.values()):
            assert record.table(2).level == "secure"


def test_the_page_shows_placement_scores_and_sets_the_round_for_the_absent_alone(
    teacher, school_class, pupils
):
    work = set_placement(school_class).assignment
    play_round(work, pupils[0], knows=lambda asked: True)
    play_round(work, pupils[1], knows=lambda asked: False)
    run_jobs()
    work.delete()
    for _with_groups in (False, True):
        page = teacher.get(reverse("teacher:groups", args=[school_class.id])).text
        best, weakest = re.findall(r"<b>(\d+) of (\d+)</b>", page)
        assert (best, weakest[0]) == (("36", "36"), "0")
        sent = {"ticked": "", "pupil": re.findall(r'name="pupil" value="(\w+)" checked', page)}
        teacher.post(reverse("teacher:set_placement", args=[school_class.id]), sent)
        assert [len(each) for each in topics(pupils)] == [0, 0, 1, 1]
        divide(school_class, 2)


def test_last_years_placement_does_not_hide_that_a_child_was_absent(school_class, ana):
    store_record(ana, placement=Placement(ana.school.today() - timedelta(days=300), 20, 26))
    assert not scores(school_class)[ana].is_recent


def test_other_play_does_not_count_as_the_placement_round(teacher, school_class, pupils):
    knows(pupils[0], 2, 10)
    store_record(pupils[1], placement=Placement(school_class.school.today(), 20, 26))
    knows(pupils[2], 2)
    page = teacher.get(reverse("teacher:groups", args=[school_class.id])).text
    assert ("Played so far: 1 of 4" in page, "Propose groups" in page) == (True, True)


def test_a_placement_for_nobody_says_so(teacher, school_class):
    url = reverse("teacher:set_placement", args=[school_class.id])
    assert "Tick the children" in teacher.post(url, {"ticked": ""}, follow=True).text
    assert not school_class.assignments.exists()


@given(st.lists(st.sampled_from([0, 0.1, 0.3, 0.35, 0.8, 1]), max_size=30), st.integers(2, 5))
def test_a_proposal_places_everyone_once_in_order_and_keeps_equals_together(values, count):
    standings = dict(enumerate(values))
    parts = proposing.propose(standings, count)
    assert sorted(child for part in parts for child in part) == list(standings)
    assert len(parts) <= count
    for lower, higher in pairwise(parts):
        assert max(map(standings.get, lower)) < min(map(standings.get, higher))


def test_a_proposal_does_not_put_most_of_the_class_in_one_group():
    values = [0.1] * 4 + [0.4] * 4 + [0.8 + number / 200 for number in range(20)]
    assert max(map(len, proposing.propose(dict(enumerate(values)), 3))) <= 14


def test_she_swaps_two_names_and_moves_a_child(teacher, school_class, owls, larks, ana):
    names = {f"name-{owls.id}": "Larks", f"name-{larks.id}": " Owls "}
    post(teacher, school_class, **names, **{f"in-{ana.id}": larks.id, f"was-{ana.id}": owls.id})
    (hers,) = (g for g, members in division_of(school_class).groups.items() if ana in members)
    assert (hers, hers.name) == (larks, "Owls")


def test_a_page_that_was_open_a_while_does_not_undo_a_colleagues_move(
    teacher, school_class, owls, larks, ana
):
    place(school_class, [ana], larks)
    post(teacher, school_class, **{f"in-{ana.id}": owls.id, f"was-{ana.id}": owls.id})
    assert ana in larks.pupils


@pytest.mark.parametrize(
    ("name", "cause"), [("LARKS", "same name"), ("", "required"), ("x" * 41, "at most 40")]
)
def test_a_bad_name_is_refused_and_loses_no_move(
    teacher, school_class, owls, larks, ana, name, cause
):
    sent = {f"name-{owls.id}": name, f"in-{ana.id}": larks.id, f"was-{ana.id}": owls.id}
    page = post(teacher, school_class, **sent).text
    assert cause in page
    assert page.count("moves to") == 1
    assert ana in owls.pupils


def test_another_classs_group_cannot_be_joined_or_deleted(teacher, owner, school_class, ana):
    other = create_class(owner, "6b", []).teaching_groups.create(name="Hawks", position=0)
    post(teacher, school_class, delete=other.id, **{f"in-{ana.id}": other.id})
    assert (TeachingGroup.objects.count(), Membership.objects.count()) == (1, 0)


def test_proposing_again_shows_who_would_move_and_stores_nothing(
    teacher, school_class, pupils, owls, larks
):
    for pupil, tables in zip(pupils, ([2], [2, 10, 5], [2, 10, 5], [2, 10, 5]), strict=True):
        knows(pupil, *tables)
    page = teacher.get(reverse("teacher:groups", args=[school_class.id]), {"propose": ""})
    assert page.context["form"].proposed == {pupils[0]: owls} | dict.fromkeys(pupils[1:], larks)
    assert (page.text.count("moves to"), owls.pupils) == (1, pupils[:2])


def test_work_for_a_group_follows_its_members(teacher, school_class, pupils, owls, larks):
    form = {"game": "multiples", "multiple": 7, "who": owls.id, "seats": 4}
    url = reverse("teacher:new_assignment", args=[school_class.id])
    teacher.post(url, form | {"counts": "answers", "answers": 30})
    Player(pupils[0]).sit("pupil:bots", owls.assignments.get())
    place(school_class, pupils[:2], larks)
    place(school_class, [pupils[3]], owls)
    assert topics(pupils) == [[7], [], [], [7]]


def test_no_child_and_no_projector_sees_a_groups_name(teacher, school_class, owls, ana):
    form = {"game": "multiples", "multiple": 7, "who": owls.id, "seats": 4, "games": 1}
    form["counts"] = "games"
    teacher.post(reverse("teacher:new_assignment", args=[school_class.id]), form)
    player = Player(ana).sit("pupil:bots", owls.assignments.get())
    seen = [
        player.client.get(reverse("pupil:home")).text,
        player.client.get(reverse("pupil:table", args=[player.table_id])).text,
        str(player.snapshot()),
    ]
    lesson = open_lesson(school_class, game="multiples", options={}, topics=[3])
    seen.append(teacher.get(reverse("teacher:projector", args=[lesson.id])).text)
    assert "7 times table" in seen[0]
    assert not any("Owls" in page or owls.id in page for page in seen)


def test_a_child_who_changes_class_leaves_the_group(owner, owls, pupils):
    move_pupil(pupils[0], create_class(owner, "6b", []))
    assert owls.pupils == [pupils[1]]


def test_an_import_is_undone_although_the_plan_has_set_the_newcomer_work(
    teacher, owner, school_class, owls
):
    save_plan(school_class, starts_on=owner.school.today(), weeks=[Week()])
    save(teacher, f"{HEADER}Ed,Fox,5a\nFlo,Ray,6b")
    ed, flo = Pupil.objects.get(given="Ed"), Pupil.objects.get(given="Flo")
    place(school_class, [ed], owls)
    divide(flo.current_class, 2)
    tend_homework()
    assert topics([ed]) == [[2]]
    school_year.undo(owner, ClassChange.objects.get().id)
    assert (Pupil.objects.count(), owner.school.classes.count()) == (4, 1)
    assert (TeachingGroup.objects.get(), Membership.objects.count()) == (owls, 2)


def test_a_merge_keeps_the_group_and_undoing_it_gives_that_back(owner, school_class, owls, ana):
    kept = add_pupil(school_class, given="Anna")
    merging.merge(kept, ana, owner)
    assert (ana in owls.pupils, kept in owls.pupils) == (False, True)
    merging.undo(kept, ana.id, owner)
    assert (ana in owls.pupils, kept in owls.pupils) == (True, False)


def test_the_group_and_the_planned_week_are_exported_and_erased(owner, school_class, owls, ana):
    save_plan(school_class, starts_on=owner.school.today(), weeks=[Week()])
    (exported,) = data_of(ana, owner)["classes"]
    assert (exported["group"], exported["planned_work"]) == ("Owls", "next")
    erase(ana, owner)
    assert (Membership.objects.count(), LatestWeek.objects.count()) == (1, 3)
