"""The one write path for what pupils send, over a socket or over HTTP.

In one transaction: find the sender's seat, answer a repeat with its first result, refuse what
is stale, append to the log and update the table. Callers then acknowledge, then publish.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import connection
from django.utils import translation

from accounts.devices import language_on
from games.play import messages, storage, tables
from games.play.messages import MoveMessage
from games.play.models import Event, Status, Table
from games.play.refusals import Reason, Refusal
from games.play.scenes import Scene
from games.play.sitting import Sitting
from games.rules import fields
from games.rules.errors import IllegalMove, Unreadable
from games.rules.fields import Json
from games.rules.game import Move
from games.rules.records import By
from schoolgames.pulse import OUTAGES, pulse

Action = tuple[int, int | None, Move]  # the seat, the member unless it is a team's move, the move


@dataclass(frozen=True)
class Outcome:
    reply: Json
    changed: Scene | None = None  # to publish once the reply is sent

    @property
    def http_status(self) -> int:
        if self.reply["type"] == "ack":
            return 200
        return 503 if self.reply["reason"] == Reason.UNAVAILABLE else 400


def submit(table_id: str, device: str, text: str | bytes) -> Outcome:
    """A message from the pupils on a device."""
    return _handle(text, partial(_from_device, table_id, device), partial(language_on, device))


def submit_for_teams(table_id: str, text: str | bytes) -> Outcome:
    """The card that a team holds up, entered by the teacher. The caller checks that it is hers."""
    return _handle(text, partial(_from_projector, table_id), translation.get_language)


def _handle(
    text: str | bytes, carry_out: Callable[[Json], Outcome], language: Callable[[], str | None]
) -> Outcome:
    message: Json = {}
    try:
        try:
            message = messages.read(text)
            return carry_out(message)
        except (Refusal, Table.DoesNotExist, Unreadable, IllegalMove) as error:
            with translation.override(language()):
                return _refused(message, Refusal.because_of(error))
    except OUTAGES:  # perhaps after the commit, which is why the same id is sent again
        pulse.note_outage()
        connection.close()
        return _refused(message, Refusal(Reason.UNAVAILABLE))


def _refused(message: Json, refusal: Refusal) -> Outcome:
    why = {"reason": refusal.reason.value, "message": refusal.message}
    return Outcome({"type": "refused", "id": messages.id_of(message), **why})


def _from_device(table_id: str, device: str, message: Json) -> Outcome:
    kind = fields.word(message, "type", ("move", "start"))
    with Sitting.locked(table_id, device) as sitting:
        own, own_ids = sitting.own, sitting.own_ids
        if not own:
            raise Refusal(Reason.NOT_SEATED)
        for sitter in own:  # whoever sends is here, whatever the last heartbeat said
            sitter.seen_at = sitting.now

        seq_before, reply = sitting.table.seq, {"type": "ack", "id": messages.id_of(message)}
        if kind == "move":
            reply |= _move(sitting, {sitter.seat for sitter in own}, MoveMessage.read(message))
        elif sitting.table.status == Status.WAITING:
            tables.drop_absent(sitting)
            tables.start(sitting)
        changed = tables.commit(sitting) if sitting.table.seq > seq_before else None
    return Outcome({**reply, "snapshot": (changed or Scene.of(sitting)).snapshot(own_ids)}, changed)


def _from_projector(table_id: str, message: Json) -> Outcome:
    with Sitting.locked(table_id) as sitting:
        if not sitting.table.is_projected:
            raise Refusal(Reason.NOT_SEATED)
        sent = MoveMessage.read(message)
        result = _move(sitting, set(range(sitting.table.seats)), sent)
        reply = {"type": "ack", "id": sent.id, **result}
        return Outcome({**reply, "snapshot": tables.commit(sitting).projected()})


def _move(sitting: Sitting, seats: set[int], sent: MoveMessage) -> Json:
    if storage.has_move(sitting.table.id, sent.id) and (
        first := sitting.table.events.filter(move_id=sent.id, seat__in=seats).first()
    ):
        if sitting.table.rules.read_move({**first.move, **sent.move}).dump() != first.move:
            raise Refusal(Reason.ID_REUSED)
        return _result(first, repeated=True)
    if sitting.table.status != Status.PLAYING:
        waiting = sitting.table.status == Status.WAITING
        raise Refusal(Reason.NOT_STARTED if waiting else Reason.GAME_OVER)
    if sitting.table.paused:
        raise Refusal(Reason.PAUSED)

    asked = _questions_for(sitting)
    seat, member, move = _answer(sitting, asked, sent) or _turn(sitting, seats, asked, sent)
    event = sitting.play(
        seat,
        move,
        By.TEAM if member is None else By.SOLO,
        member=member,
        think_ms=sent.think_ms,
        interrupted=sent.interrupted,
        move_id=sent.id,
    )
    return _result(event, repeated=False)


def _questions_for(sitting: Sitting) -> dict[int, Json]:
    """By seat, the open questions that are addressed to the sender's own pupils."""
    return {
        sitter.seat: question
        for sitter in sitting.own
        if (question := sitting.question_for(sitter.seat))
        and question["given"]["member"] == sitter.member
    }


def _answer(sitting: Sitting, asked: dict[int, Json], sent: MoveMessage) -> Action | None:
    for seat, question in asked.items():
        given = question["given"]
        if question["turn_number"] == sent.turn_number and sent.move.get("type") == given["type"]:
            # What was asked, and of whom, is the server's word and not the browser's.
            return seat, given["member"], sitting.table.rules.read_move({**sent.move, **given})
    return None


def _turn(sitting: Sitting, seats: set[int], asked: dict[int, Json], sent: MoveMessage) -> Action:
    if sent.turn_number < sitting.table.turn_number:
        raise Refusal(Reason.STALE)
    move, seat = sitting.table.rules.read_move(sent.move), sitting.game.turn
    if not move.takes_turn:
        raise Refusal(Reason.STALE)
    if seat is None or seat not in seats or sent.turn_number > sitting.table.turn_number:
        raise Refusal(Reason.NOT_YOUR_TURN)
    if seat in asked:
        raise Refusal(Reason.QUESTION_OPEN)
    sitters = sitting.at_seat(seat)
    return seat, sitters[0].member if len(sitters) == 1 else None, move


def _result(event: Event, *, repeated: bool) -> Json:
    return {"seq": event.seq, "verdict": event.verdict, "repeated": repeated}
