import pytest
from django.urls import reverse

from games.assignments.models import Assignment
from tests.helpers import browser_of
from tests.teacher.knowing import class_page, knows, set_work, words_of


@pytest.fixture
def sevens(school_class, pupils):
    for pupil, lacks in zip(pupils, ((8,), (6, 8), ()), strict=False):
        knows(pupil, 7, lacks)
    return reverse("teacher:facts", args=[school_class.id, "multiples", 7])


def names(page):
    return {
        str(label): [name.child.name + "*" * name.is_ticked for name in group]
        for _css, label, group in page.context["groups"]
    }


def test_a_square_counts_the_children_who_lack_its_fact(teacher, school_class, sevens):
    page = class_page(teacher, school_class)
    squares = next(row[-1] for row in page.context["map_tables"] if row[0] == "7")
    assert [square.lacking for square in squares] == [""] * 5 + ["1", "", "2", "", ""]
    assert f'href="{sevens}?fact=8"' in page.text


def test_a_fact_leads_to_the_names_with_those_who_lack_it_ticked(teacher, sevens):
    page = teacher.get(sevens, {"fact": 8})
    assert "Who knows 8 × 7?" in words_of(page)
    assert names(page) == {"Missing": ["Ana*", "Bo*"], "Known": ["Cy"], "Not seen yet": ["Di"]}


def test_from_a_child_s_own_map_only_they_are_ticked(teacher, ana, sevens):
    assert f"{sevens}?fact=8&amp;pupil={ana.id}" in teacher.get(f"/pupils/{ana.id}/").text
    assert names(teacher.get(sevens, {"fact": 8, "pupil": ana.id}))["Missing"] == ["Ana*", "Bo"]


@pytest.mark.parametrize("query", [{}, {"fact": "99"}, {"fact": "x"}])
def test_without_a_fact_the_names_are_by_level(teacher, sevens, query):
    by_level = {"Developing": ["Bo"], "Secure": ["Ana", "Cy"], "Not played": ["Di"]}
    assert names(teacher.get(sevens, query)) == by_level


def test_practice_is_on_that_fact_for_those_ticked(teacher, school_class, pupils, sevens):
    for _ in range(2):
        set_work(teacher, school_class, work="multiples/7", fact=8, pupil=pupils[0].id)
    work = Assignment.objects.get()
    assert [tuple(fact[:2]) for fact in work.options["facts"]] == [(8, 7)]
    assert list(work.chosen.all()) == pupils[:1]


def test_with_nobody_ticked_nothing_is_set_or_printed(teacher, school_class, sevens):
    assert "No work was set" in set_work(teacher, school_class, work="multiples/7").text
    assert "Tick the children" in teacher.post(f"{sevens}sheet/", follow=True).text
    assert not Assignment.objects.exists()


def test_a_fact_shows_who_works_it_out_with_their_seconds(teacher, school_class, pupils, sevens):
    knows(pupils[0], 7, works_out=(7,))
    knows(pupils[1], 7, works_out=())
    page = teacher.get(sevens, {"fact": 7})
    assert (names(page)["Worked out"], names(page)["By heart"]) == (["Ana*"], ["Bo"])
    assert ">9.4 s<" in page.text
    rows = class_page(teacher, school_class).context["map_tables"]
    square = next(row[-1] for row in rows if row[0] == "7")[6]
    assert (square.classes, square.by_heart[-1], square.seconds) == ("worked_out", "1", "5.8")


def test_no_other_teacher_and_no_other_table(teacher, colleague, sevens):
    for method, page in (("GET", sevens), ("POST", f"{sevens}sheet/")):
        assert browser_of(colleague).generic(method, page).status_code == 404
        for wrong in ("multiples/99", "chess/7"):
            assert teacher.generic(method, page.replace("multiples/7", wrong)).status_code == 404
