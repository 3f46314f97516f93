import pytest
from django.urls import reverse


@pytest.mark.parametrize(
    ("address", "is_warned"),
    [
        ("https://games.oak.example", False),
        ("https://games.oak.local", True),
        ("http://192.168.1.20:8000", True),
        ("http://laptop:8000", True),
        ("", True),
    ],
)
def test_she_gets_a_link_and_is_told_if_homes_cannot_reach_it(
    teacher, school_class, assignment, settings, address, is_warned
):
    settings.PUBLIC_URL = address
    form, listed = (
        teacher.get(reverse(f"teacher:{route}", args=[school_class.id])).text
        for route in ("new_assignment", "assignments")
    )
    assert f"{address}{reverse('pupil:assignment', args=[assignment.id])}" in listed
    assert ["cannot play at home" in page for page in (form, listed)] == [is_warned] * 2


@pytest.mark.parametrize(
    ("address", "is_warned"), [("https://games.oak.example", False), ("", True)]
)
def test_the_plan_and_the_buttons_that_set_work_say_so_too(
    teacher, school_class, ana, settings, address, is_warned
):
    settings.PUBLIC_URL = address
    plan, groups, button = (
        reverse(f"teacher:{route}", args=[school_class.id])
        for route in ("plan", "groups", "set_work")
    )
    pages = [teacher.get(plan), teacher.get(groups)]
    pages.append(teacher.post(button, {"work": "next", "pupil": ana.id}, follow=True))
    assert ["cannot play at home" in page.text for page in pages] == [is_warned] * 3
