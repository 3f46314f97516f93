"""Children who know exactly what a test says, stored as the worker would store it."""

from django.urls import reverse

from games.facts.knowledge import Fact, FactState, Knowledge, Level, Skill
from games.play import learners
from games.play.homework import homework_of
from games.progress.models import PupilTopic
from schoolgames.common.dataclass_json import to_json
from tests.progress.stored import store_figures

ORDER = (2, 10, 5, 3, 4, 6, 9, 8, 7, 11, 12)


def knows(pupil, table, lacks=(), *, level=None, trouble=None, week_ago=None, **figures):
    """All of the table but `lacks`, from play today."""
    share = 0.98 - len(lacks) / 11
    level = level or ("secure" if share > 0.85 else "developing" if share > 0.65 else "needs_help")
    facts = {
        times: Fact(FactState.MISSING, 0.1, met=3)
        if times in lacks
        else Fact(FactState.KNOWN, 0.95, met=3, right=3)
        for times in range(1, 11)
    }
    knowledge = Knowledge(facts, Skill(share, 0.01, 0.99), Level(level), True, trouble)
    learners.store(pupil.id, "multiples", table, knowledge)
    store_figures(pupil, table, to_json(knowledge) | {"games": 3} | figures)
    PupilTopic.objects.filter(pupil=pupil, game="multiples", topic=table).update(
        last_played_on=pupil.school.today(), level=level, level_a_week_ago=week_ago or level
    )


def knows_all_before(pupil, table):
    for earlier in ORDER[: ORDER.index(table)]:
        knows(pupil, earlier)


def class_page(teacher, school_class, **query):
    return teacher.get(reverse("teacher:class", args=[school_class.id]), query)


def words_of(response):
    return response.text.replace("\N{NO-BREAK SPACE}", " ")


def set_work(teacher, school_class, **form):
    return teacher.post(reverse("teacher:set_work", args=[school_class.id]), form, follow=True)


def topics_set(pupil):
    return [each.assignment.topic for each in homework_of(pupil)]
