from games.analysis.steps import catch_up
from games.assignments.sheets import Sheet
from games.demo.homework import add_what_is_missing
from games.demo.school import EMAIL
from games.plans.models import Plan
from games.plans.weeks import UNGROUPED
from tests.teacher.knowing import knows_all_before


def test_the_demo_gets_a_marked_week_and_then_a_plan_from_its_figures(owner, pupils):
    owner.email = EMAIL
    owner.save()
    for _ in range(2):
        add_what_is_missing()
    assert (Sheet.objects.count(), Sheet.objects.marked().count()) == (4, 1)
    assert not Plan.objects.exists()

    list(catch_up())
    for pupil in pupils:
        knows_all_before(pupil, 7)
    add_what_is_missing()
    assert Plan.objects.get().weeks[0].cell(UNGROUPED) == "multiples/7"
