"""A finished game, move by move, for `review/moment.html`."""

from typing import NamedTuple

from games.rules.records import By, Replay, Step
from games.spec.registry import GAMES
from games.spec.teachers import Moment


class Reviewed(NamedTuple):
    step: Step
    shown: Moment


def review(played: Replay, seat: int) -> list[Reviewed]:
    """The seat's own turns. A stand-in's, or the bot's before a latecomer came, are left out."""
    return [
        _reviewed(step)
        for step in played.steps
        if step.seat == seat and step.move.takes_turn and step.by is not By.BOT
    ]


def replay_for_teacher(played: Replay, pupil_id: str) -> list[Reviewed]:
    """All that the child did, alone or in a team, checks included."""
    return [_reviewed(step) for step in played.steps if pupil_id in (step.pupil, *step.team)]


def _reviewed(step: Step) -> Reviewed:
    return Reviewed(step, GAMES[step.before.name].for_teachers.moment(step))
