import pytest

from accounts.classes.actions import create_class
from accounts.staff import tokens
from games.groups.actions import create_group
from tests.api.test_api import Program, refusal
from tests.plans.conftest import follow, topics
from tests.plans.playing import play


@pytest.fixture
def api(owner):
    return Program(tokens.issue(owner, "script"))


@pytest.fixture
def plan(school_class):
    today = str(school_class.school.today())
    return {"school_class": school_class.id, "starts_on": today, "weeks": [{}, {"holiday": True}]}


def test_a_group_is_made_changed_and_deleted(api, school_class, pupils):
    ids = [pupil.id for pupil in pupils]
    made = api.post("groups/", {"school_class": school_class.id, "name": "Owls", "pupils": ids[:2]})
    path = f"groups/{made.json()['id']}/"
    assert set(made.json()["pupils"]) == set(ids[:2])
    changed = api.patch(path, {"name": "Larks", "pupils": [ids[2]]}).json()
    assert (changed["name"], changed["pupils"]) == ("Larks", [ids[2]])
    assert api.get("groups/", {"school_class": school_class.id}).json()["results"] == [changed]
    again = api.post("groups/", {"school_class": school_class.id, "name": "larks"})
    assert refusal(again) == (400, "invalid", "name")
    assert (api.delete(path).status_code, api.ids("groups/")) == (204, [])


def test_a_group_holds_only_its_own_class(api, owner, school_class, ana):
    other = create_class(owner, "6b", [])
    sent = {"school_class": other.id, "name": "Owls", "pupils": [ana.id]}
    assert refusal(api.post("groups/", sent)) == (400, "invalid", "pupils")
    work = {"school_class": school_class.id, "game": "tens", "options": {}}
    sent = work | {"group": create_group(other, "Owls").id}
    assert refusal(api.post("assignments/", sent)) == (400, "invalid", "group")


def test_a_plan_is_filled_from_a_template_and_sets_work(api, owner, plan, pupils):
    follow(owner.school, "czechia")
    made = api.post("plans/", plan | {"template": "czechia-3"}).json()
    assert made["weeks"] == [
        {"holiday": False, "work": {"ungrouped": "multiples/6"}},
        {"holiday": True, "work": {}},
    ]
    assert (made["goal"], topics(pupils)) == (list(range(2, 11)), [[6]] * 4)
    assert refusal(api.post("plans/", plan)) == (409, "conflict")
    path = f"plans/{made['id']}/"
    assert api.patch(path, made).json() == made
    assert api.patch(path, {"goal": [7]}).json() == made | {"goal": [7]}
    api.patch(path, {"weeks": [{"work": {"ungrouped": "multiples/8"}}]})
    assert (api.delete(path).status_code, topics(pupils)) == (204, [[8]] * 4)


@pytest.mark.parametrize(
    "changes",
    [
        {"weeks": [{}] * 54},
        {"weeks": [{"work": {"someoneelses": "next"}}]},
        {"weeks": [{"work": {"ungrouped": "multiples/99"}}]},
        {"weeks": [None]},
        {"starts_on": "0001-01-01"},
        {"goal": [1]},
        {"template": "mars"},
        {"template": "england-4"},  # the school's tables stop at 10 ×
        {"weeks": [{"work": {"ungrouped": "division/1"}}]},
    ],
)
def test_a_bad_plan_is_refused_by_its_field(api, plan, changes):
    status, _code, field = refusal(api.post("plans/", plan | changes))
    assert (status, field.split(".")[0].split("[")[0]) == (400, *changes)
    assert api.ids("plans/") == []


def test_a_plan_holds_division_and_mixed_recall(api, plan, ana):
    weeks = [{"holiday": False, "work": {"ungrouped": cell}} for cell in ("division/7", "mixed")]
    assert api.post("plans/", plan | {"weeks": weeks}).json()["weeks"] == weeks
    work = ana.chosen_for.get()
    assert (work.game, work.topic, work.options["operation"]) == ("rounds", 7, "division")


def test_work_by_right_answers_for_a_group(api, school_class, pupils, ana):
    group = create_group(school_class, "Owls", [ana])
    work = {"school_class": school_class.id, "game": "multiples", "group": group.id, "answers": 6}
    made = api.post("assignments/", work | {"options": {"multiple": 7, "stars": True}}).json()
    path = f"assignments/{made['id']}/"
    assert (made["pupils"], made["games"]) == ([ana.id], 1)
    assert api.patch(path, made).json() == made
    play(group.assignments.get(), ana)
    progress = api.get(f"{path}progress/").json()
    assert (progress["done"], progress["overdue"]) == ([ana.id], [])
    assert progress["right_answers"][ana.id] >= 3
    assert api.patch(path, made | {"pupils": [pupils[1].id]}).json()["pupils"] == [pupils[1].id]
    assert (api.delete(path).status_code, api.ids("assignments/")) == (204, [])
