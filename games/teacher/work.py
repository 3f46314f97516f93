"""The buttons that set work: on the Monday card, a child's page and a fact's page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.models import Pupil, SchoolClass
from games.facts.fact import TIMES_TABLES
from games.plans.next_work import game_for
from games.play import setting_work
from games.play.homework import Progress, work_set
from games.progress.advice import Advice, advice_for
from games.progress.fact_maps import facts_of
from games.progress.monday import mixed_rounds
from games.spec.drills import MIXED, Purpose
from games.spec.metrics import Subject
from games.spec.registry import GAMES, card_games
from schoolgames.common.network import address_to_print

NEXT, RECALL = "next", "recall"
SUBJECT = re.compile(r"(\w+)/(\d{1,4})")


class Work(NamedTuple):
    subject: Subject
    facts: tuple[int, ...] = ()  # of a times table


def still_to_do(school_class: SchoolClass) -> defaultdict[str, set[Subject]]:
    """By pupil id."""
    by_pupil = work_set(school_class).items()
    return defaultdict(set, {pupil: subjects_of(progress) for pupil, progress in by_pupil})


def subjects_of(homework: Iterable[Progress]) -> set[Subject]:
    """Of what is not done yet. A fact round on one table counts as work on that table."""
    found = set()
    for work in (each.assignment for each in homework if not each.is_done):
        purpose = work.spec.drill and work.spec.drill.purpose(work.options)
        if not purpose:
            found.add(Subject(work.game, work.topic))
        elif work.topic != MIXED and not purpose.is_timed:
            found.add(Subject(TIMES_TABLES, work.topic))
        elif purpose is Purpose.PRACTICE:
            found.add(mixed_rounds())
    return found


@staff_only
@require_POST
def set_work(request: StaffRequest, class_id: str) -> HttpResponse:
    """For each `pupil`, the `work`: "next", "recall", or a subject, perhaps with a `fact`."""
    school_class, sent = own_class(request, class_id), request.POST
    children = advice_for(school_class.school, school_class.pupils)
    chosen = [child for child in children if child.pupil.id in sent.getlist("pupil")]
    if sent.get("work") == NEXT:
        planned = [(child, _work_on(child, child.next_subject)) for child in chosen]
    elif sent.get("work") == RECALL:
        planned = [(child, Work(mixed_rounds())) for child in chosen]
    elif subject := _subject(sent.get("work", "")):
        facts = tuple(f for f in facts_of(children, subject) if str(f) in sent.getlist("fact"))
        planned = [(child, _work_on(child, subject, facts)) for child in chosen]
    else:
        return HttpResponseBadRequest()

    if not planned:
        messages.info(request, _("No work was set, since there was nobody to set it for."))
    for work in dict.fromkeys(work for _child, work in planned):
        _carry_out(request, school_class, work, [child for child, own in planned if own == work])
    if planned and not address_to_print(request).reaches_homes:
        messages.info(request, _("Children cannot play at home, so give them time in class."))
    if "from_child" in sent and chosen:
        return redirect("teacher:pupil", chosen[0].pupil.id)
    return redirect("teacher:class", class_id)


def _subject(code: str) -> Subject | None:
    if not (found := SUBJECT.fullmatch(code)):
        return None
    game, topic = found[1], int(found[2])
    is_known = game in card_games() and topic in GAMES[game].topic.allowed
    return Subject(game, topic) if is_known else None


def _work_on(child: Advice, subject: Subject, facts: tuple[int, ...] = ()) -> Work:
    """In the same game as the plan would set."""
    if subject.game != TIMES_TABLES:
        return Work(subject)
    if facts:
        return Work(subject, facts)
    return Work(Subject(game_for(subject.topic, child.learner), subject.topic))


def _carry_out(
    request: StaffRequest, school_class: SchoolClass, work: Work, children: Sequence[Advice]
) -> None:
    names, (game, topic) = {child.pupil: child.name for child in children}, work.subject

    def listed(pupils: list[Pupil]) -> str:
        return str(get_text_list([names[pupil] for pupil in pupils], _("and")))

    try:
        if work.facts:
            done = setting_work.set_facts(school_class, names, topic, work.facts)
        else:
            done = setting_work.set_work(school_class, names, game, {GAMES[game].topic_name: topic})
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return
    if done.assignment:
        words = _("%(title)s: due in a week, for %(names)s.")
        messages.success(request, words % {"title": done.title, "names": listed(done.pupils)})
    if done.had_it:
        words = _("%(title)s: already set for %(names)s.")
        messages.info(request, words % {"title": done.title, "names": listed(done.had_it)})
