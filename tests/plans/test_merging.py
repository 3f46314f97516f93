from datetime import date

from accounts.classes.actions import add_pupil
from games.personal_data import merging
from games.plans.actions import save_plan
from games.plans.weeks import Week
from games.tasks import tend_homework
from tests.plans.conftest import topics


def test_a_merged_child_has_one_lot_of_the_plans_work(at, owner, school_class, owls, ana):
    weeks = [Week(work={owls.id: "multiples/7"})]
    save_plan(school_class, starts_on=date(2099, 1, 5), weeks=weeks)
    double = add_pupil(school_class, given="Anna")
    tend_homework()
    merging.merge(ana, double, owner)
    assert topics([ana]) == [[7]]
    merging.undo(ana, double.id, owner)
    assert topics([ana, double]) == [[7], [2]]
