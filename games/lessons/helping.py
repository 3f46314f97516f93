"""The teacher's one-tap help for a child. It lasts until the lesson ends, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from accounts.ids import random_id
from games.facts.fact import TIMES_TABLES
from games.lessons.attendance import signed_in
from games.lessons.bell import ring
from games.lessons.dealing import desk_with_room, locked
from games.lessons.models import Attendance, Desk, Layout, Lesson, Teams
from games.lessons.topics import taught_before, within_reach
from games.play import tables
from games.play.learners import learner


def aid_for(lesson: Lesson) -> str:
    """Empty if what is being played has none."""
    return "" if lesson.purpose else next(iter(lesson.spec.working_aids), "")


def easier_topics(lesson: Lesson, topic: int) -> list[int]:
    """Easiest first. None where no further game could be played on one."""
    is_last = lesson.last_game or lesson.by_turns
    if lesson.game != TIMES_TABLES or lesson.layout != Layout.TABLES or is_last:
        return []
    return taught_before(lesson.school_class.school, topic)


def set_aid(lesson_id: str, pupil_id: str, is_on: bool) -> None:
    with _attending(lesson_id, pupil_id) as (lesson, child):
        if child:
            child.aid = aid_for(lesson) if is_on else ""
            child.save(update_fields=["aid"])
            tables.lend_aid(lesson.tables.all(), pupil_id, child.aid)


def ease(lesson_id: str, pupil_id: str, too_hard: int) -> None:
    """From the next game, with all on the child's tablet. A second tap finds it done."""
    with _attending(lesson_id, pupil_id) as (lesson, child):
        if not (child and child.desk and child.desk.topic == too_hard):
            return
        if easier := easier_topics(lesson, too_hard):
            seats = _on_tablet_of(child).count() if lesson.teams == Teams.NONE else 1
            desk = desk_with_room(lesson, seats, within_reach(learner(child.pupil).record, easier))
            _move(child, desk, eased_from=child.eased_from or child.desk)


def undo_easing(lesson_id: str, pupil_id: str) -> None:
    with _attending(lesson_id, pupil_id) as (_lesson, child):
        if child and child.eased_from:
            _move(child, child.eased_from, eased_from=None)


def _move(child: Attendance, desk: Desk, eased_from: Desk | None) -> None:
    # Teammates on other tablets stay behind, and keep the team.
    team = {} if child.lesson.teams == Teams.NONE else {"team": random_id()}
    _on_tablet_of(child).update(desk=desk, eased_from=eased_from, **team)


def _on_tablet_of(child: Attendance) -> QuerySet[Attendance]:
    return signed_in(child.lesson_id).filter(device=child.device)


@contextmanager
def _attending(lesson_id: str, pupil_id: str) -> Iterator[tuple[Lesson, Attendance | None]]:
    """The child may have left, or the lesson ended, since the wall was drawn."""
    with locked(lesson_id) as lesson:
        yield lesson, signed_in(lesson.id).filter(pupil=pupil_id).first()
        ring(lesson)
