"""The demo school: one class of simulated pupils with some weeks of play behind them."""

from collections.abc import Callable, Iterator
from datetime import datetime, time, timedelta
from math import ceil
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
from games.groups.actions import create_group, unused_name
from games.play.loaded_table import LoadedTable
from games.play.models import Setting, Table
from games.play.tables import new_table, table_for
from games.rules.bots import BotLevel
from games.spec.demo import Aptitude, Trait
from games.spec.game import GameSpec
from games.spec.registry import GAMES
from schoolgames.common.digests import digest

EMAIL = "teacher@demo.example"
SEED = 28
GAMES_SET = 4
GROUPS = 3
ABSENCE = 0.05
NAMES = """Ada Whitlow, Amir Haddadi, Bram de Lange, Chloe Penrose, Daan van Oort, Eliška Vrbová,
Ellis Marwood, Fenna Bosveld, Finn Carraway, Hana Doležalová, Imani Okoro, Isla Fenwick,
Jakub Šťastný, Jip ter Haar, Kai Lindqvist, Layla Mansour, Linh Phạm, Matěj Řezáč, Mees Wolters,
Noor El Idrissi, Olena Kovalyk, Oscar Thorne, Poppy Ashdown, Priya Raman, Ruben Stam,
Sofie Hrubá, Tomáš Beneš, Zara Quill"""
# With their skill, so that every kind of child whom the pages tell apart is there to be found.
CHARACTERS = {
    "Priya": (Trait.KNOWS_IT_ALL, 0.97),
    "Daan": (Trait.COUNTS, 0.75),
    "Isla": (Trait.COUNTS, 0.85),
    "Matěj": (Trait.TYPES_SLOWLY, 0.9),
    "Poppy": (Trait.ASKS_FOR_HELP, 0.5),
    "Kai": (Trait.FORGETS, 0.7),
    "Oscar": (Trait.TAPS_BLINDLY, 0.3),
}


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
    aptitudes = {pupil.id: _aptitude(pupil, rng) for pupil in school_class.pupils}
    demos = [(spec, spec.demo.topics) for spec in GAMES.values() if spec.demo]
    for weeks_ago in sorted({ago for spec, topics in demos for ago in topics}, reverse=True):
        week = _PastWeek(school_class, weeks_ago, aptitudes, rng)
        for spec, topics in demos:
            if weeks_ago in topics:
                play = week.rounds if spec.drill else week.card_games
                store(list(play(spec, topics[weeks_ago])))
    _group(school_class, aptitudes)


def _aptitude(pupil: Pupil, rng: Random) -> Aptitude:
    trait, skill = CHARACTERS.get(pupil.given, (Trait.NONE, rng.betavariate(3, 0.8)))
    return Aptitude(skill, rng.uniform(1.1, 2.1), rng.getrandbits(32), trait)


class _PastWeek:
    def __init__(
        self, school_class: SchoolClass, weeks_ago: int, aptitudes: dict[str, Aptitude], rng: Random
    ) -> None:
        self.school_class, self.school = school_class, school_class.school
        self.weeks_ago, self.aptitudes, self.rng = weeks_ago, aptitudes, rng
        self.pupils = list(school_class.pupils)
        self.first_day = self.school.today() - timedelta(weeks=weeks_ago, days=3)

    def card_games(self, spec: GameSpec, topic: int) -> Iterator[LoadedTable]:
        """Two lessons of two games each, and some homework between. This week's is half done."""
        work = self._assignment(spec, topic)
        for day in (0, 3) if self.weeks_ago else (0,):
            present = [pupil for pupil in self.pupils if self.rng.random() > ABSENCE]
            for minute in (0, 8):
                self.rng.shuffle(present)
                for first in range(0, len(present), NORMAL_SEATS):
                    table = table_for(work, Setting.CLASS, BotLevel.STEADY)
                    yield self._play(table, present[first : first + NORMAL_SEATS], day, 9, minute)
        for pupil in self.rng.sample(self.pupils, 5):
            yield self._play(table_for(work, Setting.HOME, BotLevel.STEADY), [pupil], 1, 17)

    def rounds(self, spec: GameSpec, topic: int) -> Iterator[LoadedTable]:
        """Half the class also practise at home."""
        for pupil in self.rng.sample(self.pupils, len(self.pupils) // 2):
            options = {spec.topic_name: topic}
            table = new_table(spec.name, options, 1, school=self.school, setting=Setting.HOME)
            yield self._play(table, [pupil], 2, 16)

    def _assignment(self, spec: GameSpec, topic: int) -> Assignment:
        options = spec.rules.options_type.usual | {spec.topic_name: topic}
        terms = Terms(options=options, games=GAMES_SET, due_on=self.first_day + timedelta(days=6))
        assignment = assign(self.school_class, spec.name, terms)
        assignment.created_at = datetime.combine(self.first_day, time(8), self.school.zone)
        if self.weeks_ago > 1:
            assignment.closed_at = assignment.created_at + timedelta(weeks=1)
        assignment.save()
        return assignment

    def _play(
        self, table: Table, pupils: list[Pupil], day: int, hour: int, minute: int = 0
    ) -> LoadedTable:
        start = datetime.combine(self.first_day, time(hour, minute), self.school.zone)
        start += timedelta(days=day, seconds=self.rng.uniform(0, 60))
        return simulate(table, pupils, self.aptitudes, start, self.rng, self.weeks_ago)


def _group(school_class: SchoolClass, aptitudes: dict[str, Aptitude]) -> None:
    """As their teacher would. The figures come later, from the worker, to keep the start short."""
    pupils = sorted(school_class.pupils, key=lambda pupil: aptitudes[pupil.id].skill)
    size = ceil(len(pupils) / GROUPS)
    for first in range(0, len(pupils), size):
        create_group(school_class, unused_name(school_class), pupils[first : first + size])
