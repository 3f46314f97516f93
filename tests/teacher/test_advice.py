"""The Monday card, and that every page gives a child the same advice."""

from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse

from games.assignments.models import Assignment
from games.facts.knowledge import FactState, Knowledge, Level, Mastery, Trouble
from games.play import setting_work
from games.progress.advice import advice_for, who_needs_help
from games.progress.models import Freshness
from games.teacher.work import still_to_do
from tests.helpers import Player
from tests.teacher.knowing import (
    ORDER,
    class_page,
    knows,
    knows_all_before,
    set_work,
    store_record,
    topics_set,
    words_of,
)


def lines(teacher, school_class, **query):
    context = class_page(teacher, school_class, **query).context
    return [*context["card"], *context["folded"]]


def card(teacher, school_class, **query):
    return [
        (" ".join(line.text.split()), sorted(c.name for c in line.children), line.button)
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
        ("Teach 6 × 7 and 8 × 7 to these 2.", ["Ana", "Bo"], "sheet"),
        ("Introduce the 8 times table to this child.", ["Cy"], "set_next"),
        ("1 child has not played in the last 7 days.", ["Di"], "set_next"),
    ]


def test_a_line_whose_button_was_tapped_does_not_ask_again(teacher, school_class, pupils, monday):
    set_work(teacher, school_class, work="next", pupil=[each.id for each in pupils[2:]])
    assert list(map(topics_set, pupils)) == [[], [], [8], [2]]
    assert [button for *_, button in card(teacher, school_class)] == ["sheet", "homework"]


def test_after_a_holiday_the_card_does_not_list_the_whole_class(teacher, school_class, monday):
    Freshness.objects.update(last_played_on=school_class.school.today() - timedelta(days=7))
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
    assert card(teacher, school_class)[0][:2] == (
        "Teach 7 × 5, 8 × 5 and 3 × 7 to this child.",
        ["Ana"],
    )
    page = words_of(teacher.get(reverse("teacher:pupil", args=[ana.id])))
    assert "Start with 7 × 5, 8 × 5 and 3 × 7." in page
    ((_child, need),) = who_needs_help(advice_for(ana.school, [ana]), "multiples", [7])
    assert need.reason.replace("\N{NO-BREAK SPACE}", " ") in page
    for table, is_ticked in ((5, True), (7, False)):
        url = reverse("teacher:facts", args=[school_class.id, "multiples", table])
        names = teacher.get(url).context["groups"][0][-1]
        assert [(name.child.name, name.is_ticked) for name in names] == [("Ana", is_ticked)]
    assert "first the 5 times table" in names[0].remark


def test_the_strongest_skip_no_table_that_they_have_not_met(teacher, school_class, ana):
    knows_all_before(ana, 8)
    knows(ana, 7)
    assert ("Introduce the 8 times table to this child.", ["Ana"], "set_next") in card(
        teacher, school_class
    )


def test_a_child_is_taught_only_facts_that_they_lack(teacher, school_class, pupils):
    for pupil, lacks in zip(pupils, ((6, 8), (8, 9), (3, 4), (7,)), strict=True):
        knows_all_before(pupil, 7)
        knows(pupil, 7, lacks)
    first, *others = card(teacher, school_class)
    assert first == ("Teach 8 × 7 to these 2.", ["Ana", "Bo"], "sheet")
    assert {(text, *names) for text, names, _ in others} == {
        ("Teach 3 × 7 and 4 × 7 to this child.", "Cy"),
        ("Teach 7 × 7 to this child.", "Di"),
    }


def test_a_fact_is_taught_to_one_group_whichever_way_round(teacher, school_class, pupils):
    knows(pupils[0], 7, (8,))
    knows(pupils[1], 8, (7,))
    text, names, _ = card(teacher, school_class)[0]
    assert (text.replace("7 × 8", "8 × 7"), names) == ("Teach 8 × 7 to these 2.", ["Ana", "Bo"])


def test_tens_never_opens_the_card(teacher, school_class, pupils):
    facts = {number: Mastery(FactState.MISSING, 0.1, met=3) for number in (7, 8)}
    for pupil in pupils:
        knows(pupil, 2, (), level="developing")
        store_record(pupil, games={"tens": Knowledge(facts, level=Level.NEEDS_HELP)})
    assert [text for text, *_ in card(teacher, school_class)] == [
        "Practise the 2 times table with these 4.",
        "Tens: go over three cards that make 20 and sets of four or more.",
    ]


def test_those_who_are_right_but_slow_get_a_line_and_rounds(teacher, school_class, pupils):
    knows(pupils[0], 2, works_out=range(3, 10))
    knows(pupils[1], 2, works_out=(8,))
    text = "Practise quick recall with this child, who is right but still works facts out."
    assert card(teacher, school_class)[0] == (text, ["Ana"], "set_recall")
    set_work(teacher, school_class, work="recall", pupil=pupils[0].id)
    assert Assignment.objects.get().game == "rounds"
    assert card(teacher, school_class)[0] == (text, ["Ana"], "homework")


def test_a_table_that_is_next_for_recall_says_so_and_is_set_as_rounds(teacher, school_class, ana):
    for table in ORDER:
        knows(ana, table, works_out=(7, 8) if table == 7 else ())
    assert (
        card(teacher, school_class)[0][0] == "Practise the 7 times table by heart with this child."
    )
    assert "7 <small>by heart</small>" in class_page(teacher, school_class).text
    set_work(teacher, school_class, work="next", pupil=ana.id)
    assert str(Assignment.objects.get().game) == "rounds"


def test_a_timed_check_on_a_table_is_not_practice_of_it(teacher, school_class, ana):
    options = {"purpose": "own_check", "tables": [2], "times_table": 2}
    assert setting_work.set_work(school_class, [ana], "rounds", options).assignment.topic == 2
    assert not still_to_do(school_class)[ana.id]


def test_the_button_for_a_blind_tapper_in_tens_sets_tens(teacher, school_class, ana):
    knows(ana, 2)
    blind = Knowledge(level=Level.NEEDS_HELP, trouble=Trouble.TAPS_BLINDLY)
    store_record(ana, games={"tens": blind})
    assert 'value="tens/5"' in class_page(teacher, school_class).text


def test_one_child_s_work_changes_nobody_else_s_advice(teacher, school_class, pupils, monday):
    def advice():
        steps = [row.child.step for row in class_page(teacher, school_class).context["grid"].rows]
        return steps, [line for line in card(teacher, school_class) if line[1] != ["Di"]]

    before = advice()
    set_work(teacher, school_class, work="multiples/12", pupil=pupils[3].id)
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
    assert f"the {name}</button>" in teacher.get(reverse("teacher:pupil", args=[ana.id])).text
    report = teacher.get(reverse("teacher:prepare_report", args=[ana.id])).context["report"]
    assert f" {name}" in report.headlines[-1].text
    assert f"he {name}" in Player(ana).client.get(reverse("pupil:home")).text
    set_work(teacher, school_class, work="next", pupil=ana.id)
    assert topics_set(ana) == [table]


def test_a_table_beside_a_name_cannot_be_taken_for_a_namesakes_number(teacher, school_class, ana):
    knows(ana, 7)
    assert "Bo</a>&nbsp;(the 2 times table)" in class_page(teacher, school_class).text
