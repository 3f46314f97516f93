"""A medal is given as the worker stores what a child knows, so that none depends on a visit."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import Pupil
from games.facts.knowledge import FactState, Knowledge, Level
from games.path import diploma
from games.path.awards import Metal, Shelf, medal_name
from games.path.stops import Stop
from games.play.learners import learned
from games.progress.figures import figures_of
from games.progress.scope import Period, Scope
from games.spec.metrics import Subject
from schoolgames.common.prepared import prepared

LATELY = Scope(Period.TERM)  # so that a beginner's mistakes do not bar gold for ever


@receiver(learned)
def award_medals(
    pupil_id: str, subject: tuple[str, int], knowledge: Knowledge, **signal: object
) -> None:
    stop = Stop.of(*subject)
    if stop is None or not _deserves_bronze(knowledge):
        return
    # A merged record's figures are still being taken apart, and it earns nothing.
    for pupil in _unless_merged(pupil_id):
        shelf = Shelf(pupil)
        if shelf.best_medal(stop) is not Metal.GOLD:
            metals = _deserved(pupil, stop, Subject(*subject), knowledge)
            shelf.add(medal_name(stop, metal) for metal in metals)
            diploma.hand_out(shelf)


@prepared
def _unless_merged(pupil_id: str) -> QuerySet[Pupil]:
    return Pupil.objects.select_related("school").filter(id=pupil_id)


def _deserves_bronze(knowledge: Knowledge) -> bool:
    known = sum(fact.state is FactState.KNOWN for fact in knowledge.facts.values())
    knows_most = knowledge.level is not Level.UNCLEAR and 2 * known > len(knowledge.facts)
    return knows_most or knowledge.level is Level.SECURE


def _deserved(pupil: Pupil, stop: Stop, subject: Subject, knowledge: Knowledge) -> Iterator[Metal]:
    yield Metal.BRONZE
    if knowledge.level is Level.SECURE:
        yield Metal.SILVER
        lately = figures_of([pupil], LATELY)[0].topics.get(subject)
        if lately and stop.path.deserves_gold(lately.figures):
            yield Metal.GOLD
