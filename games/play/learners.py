"""What children know, kept where a table can read it. The worker writes it with their figures."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.dispatch import Signal

from accounts.models import Pupil, School
from games.facts.knowledge import Knowledge
from games.facts.learner import Learner
from games.play.models import KnownFacts
from games.spec.metrics import Subject
from games.spec.turnarounds import related
from schoolgames.common.dataclass_json import Misshapen, from_text, to_json
from schoolgames.common.prepared import prepared

learned = Signal()  # what a child knows of a topic has been stored


def learners(school: School, pupil_ids: Collection[str]) -> dict[str, Learner]:
    stored: dict[str, dict[Subject, Knowledge]] = {pupil: {} for pupil in pupil_ids}
    for pupil, game, topic, knowledge in _known_facts(list(pupil_ids)):
        with suppress(Misshapen):  # of an older version, and about to be made again
            stored[pupil][Subject(game, topic)] = from_text(Knowledge, knowledge)
    knows = {
        pupil: {(subject.game, subject.topic): known for subject, known in related(each).items()}
        for pupil, each in stored.items()
    }
    today, order = school.today(), tuple(school.table_order)
    return {id_: Learner(today, school.times_up_to, each, order) for id_, each in knows.items()}


@prepared
def _known_facts(pupil_ids: list[str]) -> QuerySet[KnownFacts, tuple[str, str, int, str]]:
    theirs = KnownFacts.objects.filter(pupil__in=pupil_ids)
    return theirs.values_list("pupil", "game", "topic", Cast("knowledge", TextField()))


def learner(pupil: Pupil) -> Learner:
    return learners(pupil.school, [pupil.id])[pupil.id]


def store(pupil_id: str, game: str, topic: int, knowledge: Knowledge) -> None:
    KnownFacts.objects.bulk_create(
        [KnownFacts(pupil_id=pupil_id, game=game, topic=topic, knowledge=to_json(knowledge))],
        update_conflicts=True,
        unique_fields=["pupil", "game", "topic"],
        update_fields=["knowledge"],
    )
    learned.send(KnownFacts, pupil_id=pupil_id, subject=(game, topic), knowledge=knowledge)


def forget(pupil_id: str, game: str, topic: int) -> None:
    KnownFacts.objects.filter(pupil=pupil_id, game=game, topic=topic).delete()
