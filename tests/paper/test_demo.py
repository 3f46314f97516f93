from games.assignments.sheets import Sheet
from games.demo import homework
from games.demo.school import EMAIL
from games.plans.models import Plan
from games.plans.weeks import UNGROUPED
from games.progress import backlog
from games.tasks import analyse
from tests.teacher.knowing import knows_all_before


def test_the_demo_gets_a_marked_week_and_then_its_plan_from_its_figures(owner, pupils, settings):
    owner.email, settings.DEMO = EMAIL, True
    owner.save()
    backlog.note_change([pupils[0].id])
    homework.add_what_is_missing()
    assert not (Sheet.objects.exists() or Plan.objects.exists())

    for _ in range(2):
        analyse()
    assert (Sheet.objects.count(), Sheet.objects.marked().count()) == (4, 1)
    Plan.objects.all().delete()
    for pupil in pupils:
        knows_all_before(pupil, 7)
    homework.add_what_is_missing()
    assert Plan.objects.get().weeks[0].cell(UNGROUPED) == "multiples/7"
