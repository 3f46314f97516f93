"""The Monday card, and that every page gives a child the same advice."""

from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse

from games.assignments.models import Assignment
from games.facts.knowledge import Trouble
from games.progress.advice import advice_for, who_needs_help
from games.progress.models import PupilTopic
from tests.helpers import Player
from tests.teacher.knowing import (
    ORDER,
    class_page,
    knows,
    knows_all_before,
    set_work,
    topics_set,
    words_of,
)


def lines(teacher, school_class, **query):
    context = class_page(teacher, school_class, **query).context
    return [*context["card"], *context["folded"]]


def card(teacher, school_class, **query):
    return [
        (" ".join(line.text.split()), [child.name for child in line.children], line.button)
        for line in lines(teacher, school_class, **query)
    ]


@pytest.fixture
def monday(pupils):
    ana, bo, cy, _never_played = pupils
    for pupil, lacks in ((ana, (6, 8)), (bo, (6, 7, 8))):
        knows_all_before(pupil, 7)
        knows(pupil, 7, lacks)
    knows_all_before(cy, 8)


def test_the_card_says_whom_to_take_who_is_idle_and_who_is_ready(teacher, school_class, monday):
    assert card(teacher, school_class) == [
        ("Take these 2 for 6 × 7, 7 × 7 and 8 × 7.", ["Bo", "Ana"], "sheet"),
        ("1 child has not played in the last 7 days.", ["Di"], "set_next"),
        ("1 child is ready for the 8 times table.", ["Cy"], "set_next"),
    ]


def test_a_line_whose_button_was_tapped_does_not_ask_again(teacher, school_class, pupils, monday):
    set_work(teacher, school_class, work="next", pupil=[each.id for each in pupils[2:]])
    assert list(map(topics_set, pupils)) == [[], [], [8], [2]]
    assert [button for *_, button in card(teacher, school_class)] == ["sheet", "homework"]


def test_after_a_holiday_the_card_does_not_list_the_whole_class(teacher, school_class, monday):
    PupilTopic.objects.update(last_played_on=school_class.school.today() - timedelta(days=7))
    assert ("Nobody has played in the last 7 days.", [], "lesson") in card(teacher, school_class)


def test_only_a_child_who_taps_blindly_is_said_to(teacher, school_class, pupils):
    knows(pupils[0], 2, range(3, 10), trouble=Trouble.TAPS_BLINDLY)
    knows(pupils[1], 2, range(3, 10), trouble=Trouble.LACKS_FACTS)
    said = [names for text, names, _ in card(teacher, school_class) if "tap without" in text]
    assert said == [["Ana"]]


def test_a_child_is_flagged_on_advised_and_set_the_same_table(teacher, school_class, ana):
    knows_all_before(ana, 5)
    knows(ana, 5, (7, 8))
    knows(ana, 7, range(3, 10))
    assert card(teacher, school_class)[0][:2] == ("Take this child for 7 × 5 and 8 × 5.", ["Ana"])
    page = words_of(teacher.get(reverse("teacher:pupil", args=[ana.id])))
    assert "Start with 7 × 5 and 8 × 5." in page
    assert "The 7 times table is too hard until then." in page
    ((_child, need),) = who_needs_help(advice_for(ana.school, [ana]), "multiples", [7])
    assert need.subject.topic == 5
    set_work(teacher, school_class, work="multiples/7")
    assert topics_set(ana) == [5]


def test_the_strongest_skip_no_table_that_they_have_not_met(teacher, school_class, ana):
    knows_all_before(ana, 8)
    knows(ana, 7)
    assert ("1 child is ready for the 8 times table.", ["Ana"], "set_next") in card(
        teacher, school_class
    )


def test_work_on_a_table_leaves_out_nobody_who_is_weak_on_it(teacher, school_class, pupils):
    knows(pupils[0], 7, range(3, 10), level="unclear")
    knows(pupils[1], 7, (7, 8))
    knows(pupils[2], 7)
    set_work(teacher, school_class, work="multiples/7")
    assert list(map(topics_set, pupils)) == [[7], [7], [], []]


def test_one_child_s_work_changes_nobody_else_s_advice(teacher, school_class, pupils, monday):
    def advice():
        steps = [row.child.step for row in class_page(teacher, school_class).context["grid"].rows]
        return steps, [line for line in card(teacher, school_class) if line[1] != ["Di"]]

    before = advice()
    set_work(teacher, school_class, work=f"multiples/12:{pupils[3].id}")
    assert advice() == before
    teacher.post(reverse("teacher:open_or_close", args=[Assignment.objects.get().id]))
    assert (topics_set(pupils[3]), advice()) == ([], before)


def test_the_period_on_show_changes_no_advice(teacher, school_class, monday):
    assert card(teacher, school_class, period="7d", setting="home") == card(teacher, school_class)


@pytest.mark.parametrize("seed", range(4))
def test_every_screen_and_the_report_name_one_next_table(teacher, school_class, ana, seed):
    rng = Random(seed)
    table = rng.choice(ORDER[1:6])
    knows_all_before(ana, table)
    if seed:
        knows(ana, table, rng.sample(range(2, 11), rng.randint(2, 6)))
    for later in rng.sample(ORDER[6:], 2):
        knows(ana, later, rng.sample(range(2, 11), rng.choice((0, 5))))

    rows = class_page(teacher, school_class).context["grid"].rows
    assert [row.child.step.table for row in rows if row.child.pupil == ana] == [table]
    name = f"{table} times table"
    assert f"Set the {name}" in teacher.get(reverse("teacher:pupil", args=[ana.id])).text
    report = teacher.get(reverse("teacher:prepare_report", args=[ana.id])).context["report"]
    assert f" {name}" in report.headlines[-1].text
    assert f"he {name}" in Player(ana).client.get(reverse("pupil:home")).text
    set_work(teacher, school_class, work="next", pupil=ana.id)
    assert topics_set(ana) == [table]


def test_a_table_beside_a_name_cannot_be_taken_for_a_namesakes_number(teacher, school_class, ana):
    knows(ana, 7)
    assert "Ana</a>&nbsp;(×2)" in class_page(teacher, school_class).text
