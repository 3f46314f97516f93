"""The demo school: one class of simulated pupils with some weeks of play behind them."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _
from tzlocal import get_localzone_name

from accounts.classes.actions import create_class
from accounts.classes.rosters.roster import Entry
from accounts.models import Pupil, PupilQuerySet, School, SchoolClass
from accounts.staff import invitations
from games.assignments.actions import NORMAL_SEATS, Terms, assign
from games.assignments.models import Assignment
from games.demo.simulation import simulate, store
from games.play.loaded_table import LoadedTable
from games.play.models import Setting
from games.play.tables import table_for
from games.rules.bots import BotLevel
from games.rules.fields import Json
from games.spec.demo import Aptitude
from games.spec.registry import GAMES
from schoolgames.common.digests import digest

EMAIL = "teacher@demo.example"
SEED = 28
GAMES_SET = 5
ABSENCE = 0.05
NAMES = """Ada Whitlow, Amir Haddadi, Bram de Lange, Chloe Penrose, Daan van Oort, Eliška Vrbová,
Ellis Marwood, Fenna Bosveld, Finn Carraway, Hana Doležalová, Imani Okoro, Isla Fenwick,
Jakub Šťastný, Jip ter Haar, Kai Lindqvist, Layla Mansour, Linh Phạm, Matěj Řezáč, Mees Wolters,
Noor El Idrissi, Olena Kovalyk, Oscar Thorne, Poppy Ashdown, Priya Raman, Ruben Stam,
Sofie Hrubá, Tomáš Beneš, Zara Quill"""


def teacher_sign_in() -> tuple[str, str]:
    """The password derives from the demo's own key, so every start can print it."""
    return EMAIL, digest("demo-password", EMAIL)[:12]


def demo_pupils() -> PupilQuerySet:
    return Pupil.objects.filter(enrolments__isnull=False, enrolments__ended_on=None).order_by(
        "given"
    )


@transaction.atomic
def create_demo_school(say: Callable[[str], None]) -> None:
    if School.objects.exists():
        return
    say(_("Simulated pupils are playing their first weeks…"))
    email, password = teacher_sign_in()
    teacher = invitations.create_school(
        school=_("Demo school"),
        time_zone=get_localzone_name() or "UTC",
        name=_("Demo teacher"),
        email=email,
        password=password,
    )
    names = [Entry(*name.split(maxsplit=1)) for name in NAMES.split(",")]
    school_class = create_class(teacher, _("Demo class"), names)

    rng = Random(SEED)
    aptitudes = {
        pupil.id: Aptitude(rng.betavariate(2.2, 0.9), rng.uniform(1.3, 2.6), rng.getrandbits(32))
        for pupil in school_class.pupils
    }
    today = school_class.school.today()
    for spec in GAMES.values():
        for weeks_ago, topic in spec.demo.topics.items() if spec.demo else ():
            set_on = today - timedelta(weeks=weeks_ago, days=3)  # this week's is half done
            work = _assignment(school_class, spec.name, {spec.topic_name: topic}, set_on, today)
            store(list(_week_of_play(work, aptitudes, set_on, today, rng)))


def _assignment(
    school_class: SchoolClass, game: str, options: Json, set_on: date, today: date
) -> Assignment:
    due_on = set_on + timedelta(days=6)
    assignment = assign(school_class, game, Terms(options=options, games=GAMES_SET, due_on=due_on))
    assignment.created_at = datetime.combine(set_on, time(8), school_class.school.zone)
    if due_on < today - timedelta(weeks=1):
        assignment.closed_at = assignment.created_at + timedelta(weeks=1)
    assignment.save()
    return assignment


def _week_of_play(
    assignment: Assignment, aptitudes: dict[str, Aptitude], set_on: date, today: date, rng: Random
) -> Iterator[LoadedTable]:
    """Two lessons of three games each, and some homework in between."""
    pupils, zone = list(assignment.school_class.pupils), assignment.school_class.school.zone

    def game(players: list[Pupil], setting: Setting, day: date, at: time) -> LoadedTable:
        start = datetime.combine(day, at, zone) + timedelta(seconds=rng.uniform(0, 60))
        table = table_for(assignment, setting, BotLevel.STEADY)
        return simulate(table, players, aptitudes, start, rng, (today - set_on).days // 7)

    for day in (set_on, set_on + timedelta(days=3)):
        if day >= today:
            continue
        present = [pupil for pupil in pupils if rng.random() > ABSENCE]
        for minute in (0, 8, 16):
            rng.shuffle(present)
            for first in range(0, len(present), NORMAL_SEATS):
                players = present[first : first + NORMAL_SEATS]
                yield game(players, Setting.CLASS, day, time(9, minute))
    for pupil in rng.sample(pupils, 5):
        yield game([pupil], Setting.HOME, set_on + timedelta(days=1), time(17))
