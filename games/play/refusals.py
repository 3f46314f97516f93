"""Why a message from a table changed nothing."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from games.rules.errors import IllegalMove, RuleError
from games.spec.wording import explain


class Reason(StrEnum):
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    NOT_SEATED = "not_seated"
    NOT_STARTED = "not_started"
    GAME_OVER = "game_over"
    PAUSED = "paused"
    NOT_YOUR_TURN = "not_your_turn"
    STALE = "stale"
    ID_REUSED = "id_reused"
    NO_HELP = "no_help"
    ILLEGAL = "illegal"
    UNAVAILABLE = "unavailable"  # the only one after which to send the same message again


WORDING = {
    Reason.MALFORMED: _("A message must be one JSON object, sent as text."),
    Reason.TOO_LARGE: _("That message is too large."),
    Reason.NOT_SEATED: _("You do not have a seat at this table."),
    Reason.NOT_STARTED: _("The game has not started yet."),
    Reason.GAME_OVER: _("The game is over."),
    Reason.PAUSED: _("The game is paused."),
    Reason.NOT_YOUR_TURN: _("It is not your turn yet."),
    Reason.STALE: _("That turn has already been played."),
    Reason.ID_REUSED: _("That id was already used for another move."),
    Reason.NO_HELP: _("There is no help with this one."),
    Reason.UNAVAILABLE: _("No connection. Your game is safe. Trying again…"),
}


class Refusal(Exception):
    def __init__(self, reason: Reason, cause: RuleError | None = None) -> None:
        super().__init__(reason.value)
        self.reason, self.cause = reason, cause

    @classmethod
    def because_of(cls, error: Exception) -> "Refusal":
        if isinstance(error, RuleError):
            return cls(
                Reason.ILLEGAL if isinstance(error, IllegalMove) else Reason.MALFORMED, error
            )
        return error if isinstance(error, Refusal) else cls(Reason.NOT_SEATED)

    @property
    def message(self) -> str:
        return explain(self.cause) if self.cause else str(WORDING[self.reason])
