"""Makes a release's stored copy: `python -m tests.stored_copy tests/stored/format-N`.

Simulated pupils play in a new data folder. Its backup is kept, with what the API said of it.
"""

import json
import os
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random

import django

NOTE = "Simulated pupils. The key and the secrets here open nothing else."
NAMES = ["Eliška Vrbová", "Daan van Oort", "Noor Bosveld", "Noor Bosveld", "Finn Carraway"]
WORK = [
    ("multiples", {"multiple": 7, "stars": True}),
    ("multiples", {"multiple": 8, "stars": True, "wrap": False}),
    ("multiples", {"multiple": 3, "wrap": True}),
    ("tens", {"deals": 2}),
    ("rounds", {"times_table": 7}),
]
LISTS = ["classes/", "pupils/", "groups/", "plans/", "assignments/", "lessons/", "games/"]
FOR_EVER = timedelta(days=36500)


def found_school():
    from accounts.classes.actions import create_class
    from accounts.classes.rosters.roster import Entry
    from accounts.staff import invitations, second_factor
    from tests.helpers import PASSWORD

    owner = invitations.create_school(
        school="Demo school",
        time_zone="Europe/Prague",
        name="Demo teacher",
        email="teacher@demo.example",
        password=PASSWORD,
    )
    school_class = create_class(owner, "4.A", [Entry(*name.split(maxsplit=1)) for name in NAMES])
    colleague = school_class.teachers.create(
        school=owner.school,
        email="colleague@demo.example",
        name="Demo colleague",
        is_coordinator=True,
        factor_seed=second_factor.new_seed(),
    )
    colleague.set_password(PASSWORD)
    colleague.save()
    return owner, colleague, school_class


def play_some_days(school_class, pupils):
    from django.utils import timezone

    from games.assignments.actions import Terms, assign
    from games.demo.simulation import simulate, store
    from games.play.tables import table_for
    from games.rules.bots import BotLevel
    from games.spec.demo import Aptitude

    rng = Random(2)
    aptitudes = {pupil.id: Aptitude(1 - n / 5, seed=n) for n, pupil in enumerate(pupils)}
    for game, options in WORK:
        work = assign(school_class, game, Terms(options=options, games=5, answers=30))
        parties = [[pupil] for pupil in pupils[:2]] if game == "rounds" else [pupils[: work.seats]]
        for days_ago in (9, 8, 1):
            start = timezone.now() - timedelta(days=days_ago)
            tables = [(table_for(work, "class", BotLevel.STEADY), party) for party in parties]
            store([simulate(table, party, aptitudes, start, rng) for table, party in tables])


def mark_paper(school_class):
    from games.paper import making, marking
    from games.plans.weeks import monday_of

    making.make_homework(school_class, monday_of(school_class.school.today()))
    for sheet in making.sheets_of(school_class)[:3]:
        marking.mark(sheet, {min(sheet.questions)})


def plan(school_class, pupils):
    from games.groups.actions import create_group
    from games.plans.actions import save_plan
    from games.plans.weeks import Week, monday_of

    group = create_group(school_class, "Otters", pupils[:3])
    weeks = [Week(work={group.id: "multiples/7"}), Week(holiday=True)]
    save_plan(school_class, starts_on=monday_of(school_class.school.today()), weeks=weeks, goal=[7])


def hand_out_links(owner, school_class, pupil):
    from django.utils import timezone

    from accounts.access import passes
    from games.progress.scope import EVERYTHING
    from games.reports import links, notes, parents, subscriptions
    from games.reports.models import ParentLink

    notes.write(pupil, "Works hard.\nKeep going with the sevens.", by=owner, seen="")
    subscriptions.enter(pupil, "family@demo.example", "month", by=owner)
    pdf, token = parents.as_pdf([parents.report_on(pupil, EVERYTHING)]), os.urandom(16).hex()
    links.create(pupil, pdf, by=owner, token=token)
    found = [
        links.address_of("teacher:shared_report", token),
        passes.issue(school_class, 1, by=owner),
    ]
    for lasting in (ParentLink.objects, school_class.passes):
        lasting.update(expires_at=timezone.now() + FOR_EVER)
    return found


def main(folder):
    from django.core.management import call_command
    from django.test import Client

    from accounts.pupils import cards
    from accounts.staff import second_factor, tokens
    from games.analysis.steps import catch_up
    from games.facts import few
    from games.lessons import actions as lessons
    from games.play.models import PupilAids
    from games.play.tables import play_bots
    from games.rules.bots import BotLevel

    call_command("migrate", verbosity=0)
    owner, colleague, school_class = found_school()
    pupils = list(school_class.pupils)
    play_some_days(school_class, pupils)
    list(catch_up())
    PupilAids.objects.create(pupil=pupils[3], names=[few.AID])
    mark_paper(school_class)
    list(catch_up())
    plan(school_class, pupils)
    options = {"stars": True}
    lessons.end(lessons.open_lesson(school_class, game="multiples", options=options, topics=[7]).id)
    with_stars = school_class.assignments.earliest("created_at")
    under_way = play_bots(with_stars, pupils[1], BotLevel.STEADY)
    expected = {
        "note": NOTE,
        "token": tokens.issue(owner, "Tests"),
        "card": cards.printed_code(pupils[0]),
        "card_in_a_game": cards.printed_code(pupils[1]),
        "table": under_way.table_id,
        "authenticator": second_factor.authenticator(colleague.factor_seed).secret,
        "links": hand_out_links(owner, school_class, pupils[0]),
    }
    api = Client(headers={"Authorization": f"Bearer {expected['token']}", "Host": "localhost"})
    exports = [f"pupils/{pupil.id}/export/" for pupil in pupils[:2]]
    paths = [*LISTS, f"classes/{school_class.id}/metrics/", *exports]
    expected["api"] = {path: api.get(f"/api/v1/{path}").json() for path in paths}
    folder.mkdir()
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")
    call_command("backup", folder / "backup.zip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SCHOOLGAMES_DATA_DIR=data, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "schoolgames.settings"
        django.setup()
        main(Path(sys.argv[1]))
