from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.urls import reverse

from accounts.classes.actions import add_pupils
from accounts.classes.rosters import roster
from games.column_study import items
from games.column_study.gains import difference, gain, t_95
from games.column_study.models import Entry, Part
from tests.helpers import Player


@pytest.mark.parametrize("seed", range(5))
def test_the_two_parts_have_the_same_totals_and_only_one_hides_groups(seed):
    form = items.make_form(Random(seed))
    assert sorted(map(sum, form["grouped"][:12])) == sorted(map(sum, form["plain"][:12]))
    assert not any(map(items.groups_of_ten, form["plain"]))
    for column in form["grouped"]:
        groups = items.groups_of_ten(column)
        assert groups
        assert all(list(group) != list(range(group[0], group[-1] + 1)) for group in groups)


@pytest.mark.parametrize(("degrees", "t"), [(4, 2.776), (12, 2.179), (25, 2.060)])
def test_t_matches_the_printed_tables(degrees, t):
    assert t_95(degrees) == pytest.approx(t, rel=0.003)


def test_gains_and_their_difference():
    assert gain([1, 2, 3, 4]) is None
    assert gain([1, 2, 3, 4, 5]) == pytest.approx((5, 3, 1.04, 4.96), abs=0.01)
    assert difference([1, 2, 3, 4, 5], [0, 1, 2, 3, 4]) == pytest.approx(
        (10, 1, -1.31, 3.31), abs=0.01
    )
    assert difference([2] * 5, [1] * 5) == (10, 1, 1, 1)


def send(player, **message):
    return player.client.post(reverse("pupil:columns"), message, "application/json").json()


def let_the_minute_pass(seconds=61):
    Part.objects.update(started_at=F("started_at") - timedelta(seconds=seconds))


def sit(player, right):
    seen = []
    for _ in range(2):
        minute = send(player, start=True)
        answers = [*map(sum, minute["columns"][:right]), 0]
        send(player, kind=minute["kind"], answers=answers)
        let_the_minute_pass()
        seen.append(minute["columns"])
    return seen


@pytest.fixture
def step(teacher, school_class):
    def post(**data):
        return teacher.post(reverse("teacher:columns", args=[school_class.id]), data, follow=True)

    return post


def test_a_reload_gives_no_extra_time_and_late_answers_do_not_count(step, ana):
    step(begin="")
    player = Player(ana)
    kind = send(player, start=True)["kind"]
    send(player, kind=kind, answers=[20])
    let_the_minute_pass(40)
    resumed = send(player, start=True)
    assert (resumed["answers"], resumed["seconds_left"] <= 20) == ([20], True)
    let_the_minute_pass(31)
    assert send(player, kind=kind, answers=[21, 22]) == {"parts_left": 1}
    assert Part.objects.get().answers == [20]


@pytest.mark.parametrize(
    ("split", "tens_gain", "verdict"),
    [
        (True, 4, "Tens half gained more"),
        (True, 0, "No clear difference"),
        (False, 4, "no comparison"),
    ],
)
def test_the_result_is_for_the_group_and_says_what_it_cannot_show(
    step, school_class, split, tens_gain, verdict
):
    add_pupils(school_class, [roster.Entry(f"P{n}", "") for n in range(8)])
    step(begin="", **({"split": "on"} if split else {}))
    entries = list(Entry.objects.all())
    halves = Counter((entry.plays, entry.first_form) for entry in entries)
    assert set(halves.values()) == ({3} if split else {6})
    players = [Player(entry.pupil) for entry in entries]
    before = [sit(player, right=3) for player in players]
    step(phase="after")
    for index, (entry, player) in enumerate(zip(entries, players, strict=True)):
        right = 3 + index // 2 % 2 + tens_gain * (entry.plays == "tens")
        assert sit(player, right) != before[index]

    page = step(phase="done")
    assert verdict in page.text
    assert page.context["results"]["both"]["tens"].mean == 2 * tens_gain + 1
    assert "Novak" not in page.text


def test_a_minute_without_any_answer_can_be_sat_again(step, ana):
    step(begin="")
    player = Player(ana)
    first = send(player, start=True)["kind"]
    let_the_minute_pass()
    again = send(player, start=True)
    assert (again["kind"], again["seconds_left"] > 0) == (first, True)
