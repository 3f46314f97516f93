from django.urls import reverse

from tests.helpers import run_jobs
from tests.rounds.playing import answer_all


def test_a_table_that_was_missed_in_a_placement_is_still_introduced(child):
    child.start(reverse("pupil:round"), purpose="placement")
    answer_all(child, lacks=lambda times, table: True)
    run_jobs()
    table = child.start()
    assert (table.game, table.topic, table.options.get("purpose")) == ("rounds", 2, "introduction")
