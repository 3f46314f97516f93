"""Questions that a game owes a seat. They step aside for a card, and wait until settled."""

from datetime import datetime, timedelta

from games.play import circumstances, pace, pinning, sharing
from games.play.loaded_table import LoadedTable
from games.play.models import Status
from games.play.storage import Player
from games.rules.bots import STAR_CHANCES, BotLevel
from games.rules.records import By

CLASSMATES_WAIT = timedelta(seconds=90)  # for one answer, once the last card has been played


def keep_up(loaded: LoadedTable) -> None:
    """Bots answer what they are owed at once, and children get their next question."""
    for seat in loaded.game.owed if loaded.table.status == Status.PLAYING else ():
        if players := loaded.awaited_at(seat):
            _ask(loaded, seat, players)
        elif loaded.at_seat(seat):  # they have left the class
            _answer_all(loaded, seat, chance=0)
        else:
            _answer_all(loaded, seat, STAR_CHANCES[BotLevel(loaded.table.bot_level)])


def give_up_on_overdue(loaded: LoadedTable) -> None:
    """After the last card, so that the game can end."""
    for seat in _first_in_line(loaded):
        others = [p for p in pace.present(loaded, loaded.players) if p.seat != seat]
        is_stalled = bool(others) and unanswered_for(loaded, seat) >= CLASSMATES_WAIT
        if is_stalled or pace.is_gone(loaded, loaded.awaited_at(seat)):
            _give_up_on(loaded, seat)


def give_up_on_stuck(loaded: LoadedTable) -> None:
    """At the teacher's word. Children who are still answering keep their questions."""
    for seat in _first_in_line(loaded):
        is_stuck = unanswered_for(loaded, seat) >= pace.STUCK_AFTER
        if is_stuck or pace.is_away(loaded, loaded.at_seat(seat)):
            _give_up_on(loaded, seat)


def _first_in_line(loaded: LoadedTable) -> list[int]:
    """The seats that are owed a question, without those who are waiting for their tablet."""
    return [
        seat
        for seat in loaded.game.owed
        if not sharing.is_in_line(loaded, seat) or pace.is_away(loaded, loaded.at_seat(seat))
    ]


def _give_up_on(loaded: LoadedTable, seat: int) -> None:
    in_line = [each for each in loaded.game.owed if seat in sharing.ahead_of(loaded, each)]
    _answer_all(loaded, seat, chance=0)  # stars are a child's own: a stand-in earns none
    sharing.restart_clocks(loaded, in_line)


def unanswered_for(loaded: LoadedTable, seat: int) -> timedelta:
    question = loaded.question_for(seat)
    since: datetime = pace.asked_at(loaded, question) if question else loaded.now
    return loaded.now - since


def _ask(loaded: LoadedTable, seat: int, players: list[Player]) -> None:
    """A question for a child who has gone passes to a teammate who is there."""
    players = pace.present(loaded, players) or players
    if any(map(loaded.question_of, players)):
        return
    loaded.mark_changed()
    members = {player.member: pinning.learner_of(loaded.table, player) for player in players}
    if given := loaded.game.question(seat, members, loaded.rng):
        loaded.table.questions[str(seat)] = {
            "given": given,
            "asked_at": loaded.now.isoformat(),
            "turn_number": loaded.table.seq,  # several can be asked in one turn, and must differ
        }
    else:  # the game has none that they may be asked
        _answer_all(loaded, seat, chance=0)


def _answer_all(loaded: LoadedTable, seat: int, chance: float) -> None:
    circumstances.pass_after_help(loaded, seat)
    while seat in loaded.game.owed:
        answer = loaded.game.bot_answer(seat, loaded.rng.random() < chance, loaded.rng)
        loaded.play(seat, answer, By.BOT)
