"""The one write path for what pupils send, over a socket or over HTTP.

In one transaction: find the sender's seat, answer a repeat with its first result, refuse what
is stale, append to the log and update the table. Callers then acknowledge, then publish.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import connection
from django.utils import translation

from accounts.access.devices import language_on
from games.play import circumstances, messages, sharing, tables
from games.play.loaded_table import LoadedTable
from games.play.messages import HelpMessage, MoveMessage
from games.play.models import Event, Status, Table
from games.play.refusals import Reason, Refusal
from games.play.table_state import TableState
from games.rules import fields
from games.rules.errors import IllegalMove, Unreadable
from games.rules.fields import Json
from games.rules.game import Move, replace
from games.rules.records import By
from schoolgames.common.outages import OUTAGES, last_outage

Action = tuple[int, int | None, Move]  # the seat, the member unless it is a team's move, the move
UNHELPED = {"practice": False, "asked_for_help": False}  # only the server may say otherwise


@dataclass(frozen=True)
class Outcome:
    reply: Json
    changed: TableState | None = None  # to publish once the reply is sent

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
        last_outage.note()
        connection.close()
        return _refused(message, Refusal(Reason.UNAVAILABLE))


def _refused(message: Json, refusal: Refusal) -> Outcome:
    why = {"reason": refusal.reason.value, "message": refusal.message}
    return Outcome({"type": "refused", "id": messages.id_of(message), **why})


def _from_device(table_id: str, device: str, message: Json) -> Outcome:
    kind = fields.word(message, "type", ("move", "help", "opened", "start"))
    sent_id = messages.id_of(message)
    with LoadedTable.locked(table_id, device, sent_id) as loaded:
        own, own_ids = loaded.own, loaded.own_ids
        seats = {player.seat for player in own if not player.has_left}
        if not seats:
            raise Refusal(Reason.NOT_SEATED)
        for player in own:  # whoever sends is here, whatever the last heartbeat said
            player.seen_at = loaded.now

        seq_before, reply = loaded.table.seq, {"type": "ack", "id": sent_id}
        if kind == "move":
            reply |= _move(loaded, seats, MoveMessage.read(message))
        elif kind == "help":
            _help(loaded, seats, HelpMessage.read(message))
        elif kind == "opened":
            page = fields.text(message, "id", messages.LONGEST_MOVE_ID)
            if loaded.table.status == Status.PLAYING and circumstances.note_page(loaded, page):
                loaded.save()
        elif loaded.table.status == Status.WAITING:
            tables.drop_absent(loaded)
            tables.start(loaded)
        changed = tables.store(loaded) if loaded.table.seq > seq_before else None
    return Outcome(
        {**reply, "snapshot": (changed or TableState.of(loaded)).snapshot(own_ids)}, changed
    )


def _from_projector(table_id: str, message: Json) -> Outcome:
    with LoadedTable.locked(table_id) as loaded:
        if not loaded.table.is_projected:
            raise Refusal(Reason.NOT_SEATED)
        sent = MoveMessage.read(message)
        result = _move(loaded, set(range(loaded.table.seats)), sent)
        reply = {"type": "ack", "id": sent.id, **result}
        changed = tables.store(loaded)
    return Outcome({**reply, "snapshot": changed.projected()}, changed)


def _move(loaded: LoadedTable, seats: set[int], sent: MoveMessage) -> Json:
    may_repeat = loaded.table.is_projected or any(player.may_repeat for player in loaded.own)
    if may_repeat and (
        first := loaded.table.events.filter(move_id=sent.id, seat__in=seats).first()
    ):
        marks = {name: first.move.get(name, False) for name in UNHELPED}
        again = loaded.table.rules.read_move({**first.move, **sent.move, **marks})
        if again.dump() != first.move:
            raise Refusal(Reason.ID_REUSED)
        return _result(first, repeated=True)
    _require_play(loaded)
    seat, member, move = _answer(loaded, sent) or _turn(loaded, seats, sent)
    event = loaded.play(
        seat,
        move,
        By.TEAM if member is None else By.SOLO,
        member=member,
        think_ms=sent.think_ms,
        interrupted=sent.interrupted,
        move_id=sent.id,
    )
    sharing.note_holder(loaded, seat, {player.seat for player in loaded.own})
    return _result(event, repeated=False)


def _help(loaded: LoadedTable, seats: set[int], sent: HelpMessage) -> None:
    """The browser shows help only once this is stored."""
    _require_play(loaded)
    if asked := _question_named(loaded, sent.turn_number, sent.move_type):
        _, notes = asked
    else:
        _seat_on_turn(loaded, seats, sent.turn_number, sent.move_type)
        notes = loaded.table.turn_notes
    if loaded.game.passing(notes.get("given")) is None:
        raise Refusal(Reason.NO_HELP)
    if "helped" not in notes:
        notes["helped"] = True
        loaded.mark_changed()


def _require_play(loaded: LoadedTable) -> None:
    if loaded.table.status != Status.PLAYING:
        waiting = loaded.table.status == Status.WAITING
        raise Refusal(Reason.NOT_STARTED if waiting else Reason.GAME_OVER)
    if loaded.table.paused:
        raise Refusal(Reason.PAUSED)


def _questions_for(loaded: LoadedTable) -> dict[int, Json]:
    """By seat, the open questions that are addressed to the sender's own pupils."""
    return {own.seat: question for own in loaded.own if (question := loaded.question_of(own))}


def _question_named(
    loaded: LoadedTable, turn_number: int, move_type: object
) -> tuple[int, Json] | None:
    for seat, question in _questions_for(loaded).items():
        if (question["turn_number"], question["given"]["type"]) == (turn_number, move_type):
            return seat, question
    return None


def _answer(loaded: LoadedTable, sent: MoveMessage) -> Action | None:
    if not (asked := _question_named(loaded, sent.turn_number, sent.move.get("type"))):
        return None
    seat, given = asked[0], asked[1]["given"]
    return seat, given["member"], _read_move(loaded, seat, sent, given)


def _turn(loaded: LoadedTable, seats: set[int], sent: MoveMessage) -> Action:
    seat = _seat_on_turn(loaded, seats, sent.turn_number, sent.move.get("type"))
    move = _read_move(loaded, seat, sent, {})
    players = loaded.awaited_at(seat)
    return seat, players[0].member if len(players) == 1 else None, move


def _read_move(loaded: LoadedTable, seat: int, sent: MoveMessage, given: Json) -> Move:
    """What was asked, of whom, and whether it is practice: the server's word, not the browser's."""
    move: Move = loaded.table.rules.read_move({**sent.move, **UNHELPED, **given})
    return replace(move, practice=move.practice or loaded.game.was_shown(seat, move))


def _seat_on_turn(loaded: LoadedTable, seats: set[int], turn_number: int, move_type: object) -> int:
    answers = [kind.type for kind in loaded.table.rules.move_types if not kind.takes_turn]
    if turn_number < loaded.table.turn_number or move_type in answers:
        raise Refusal(Reason.STALE)
    seat = loaded.game.turn
    if seat is None or seat not in seats or turn_number > loaded.table.turn_number:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return seat


def _result(event: Event, *, repeated: bool) -> Json:
    return {"seq": event.seq, "verdict": event.verdict, "repeated": repeated}
