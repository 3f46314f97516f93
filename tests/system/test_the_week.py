"""A teacher's week from an empty database, with every screen looked over on the way.

It runs in Czech on a phone. `WALK=nl:tablet` or `WALK=en:projector` walks it otherwise.
"""

import pytest

from accounts.access.audience import routes
from schoolgames.urls import urlpatterns
from tests.system.week import children, school, teaching
from tests.system.week.walker import Week

pytestmark = [pytest.mark.own_deployment, pytest.mark.exhaustive, pytest.mark.timeout(900)]

PARTS = (
    school.before_there_is_one,
    teaching.set_up,
    children.homework,
    children.family_device,
    teaching.lesson,
    teaching.planning,
    teaching.groups_and_plan,
    teaching.paper,
    children.rewards,
    school.colleagues,
    school.staff,
    school.settings,
    school.backups,
    school.archiving,
    school.years_end,
)
# Routes that are no page: they redirect, or answer with data, a file or a part of another page.
NO_PAGES = """front_door healthz script_messages sign_out hand_back manage_staff co_teachers
bring_back delete_class replace_card remove_pupil link_provider set_work recalculate export_metrics
order_file open_or_close control let_in stand_in note report report_link news where classmates
leave snapshot message withdraw_invitation coordinate hand_over remember delete_assignment
make_groups set_placement stop_plan export_plan help undo_merge diploma bots play round ending
knocks cards_printed celebrated parcel sheet next_sheet make_sheets throw_sheets_away sheets_pdf
export_sheets
back_up_now download_backup forget_folder
"""
NEEDS_A_MAIL_SERVER = "mail"


def test_every_screen_of_the_week_is_accessible_whole_and_translated(serve, device):
    week = Week(serve(no_proxy="127.0.0.1"), device)
    for part in PARTS:
        part(week)
    assert week.look.faults == [], "\n".join(week.look.faults)
    # By address, since a teacher's page and a child's may have the same name.
    unseen = [
        route
        for route, pattern in routes(urlpatterns)
        if not route.startswith("api/")
        and pattern.name not in {None, NEEDS_A_MAIL_SERVER, *NO_PAGES.split()}
        and route not in week.look.routes
    ]
    assert unseen == [], " ".join(unseen)
