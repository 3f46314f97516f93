"""Children who pass a tablet round. A child's clock runs only while the tablet is theirs to use."""

from collections.abc import Collection

from games.play import pace
from games.play.loaded_table import LoadedTable


def restart_clocks(loaded: LoadedTable, seats: Collection[int]) -> None:
    """For seats whose children could not get at their turn or their question until now."""
    if loaded.game.turn in seats:
        loaded.table.turn_started_at = loaded.now
    for question in filter(None, map(loaded.question_for, seats)):
        question["asked_at"] = loaded.now.isoformat()


def note_holder(loaded: LoadedTable, holder: int, seats: Collection[int]) -> None:
    """One of a tablet's seats has just used it. The others get it in the order of their seats."""
    friends = sorted(set(seats) - {holder})
    restart_clocks(loaded, friends)
    in_line = [holder, *friends]
    for ahead, seat in enumerate(in_line):
        if friends and (question := loaded.question_for(seat)):
            question["behind"] = in_line[:ahead]


def ahead_of(loaded: LoadedTable, seat: int) -> list[int]:
    """The seats that get the tablet before this one does for its question."""
    return list((loaded.question_for(seat) or {}).get("behind", ()))


def is_in_line(loaded: LoadedTable, seat: int) -> bool:
    return any(map(loaded.question_for, ahead_of(loaded, seat)))


def seat_on_screen(loaded: LoadedTable, seats: Collection[int]) -> int | None:
    """Which of a tablet's seats it is asking for. `nextToPlay` in state.js does the asking."""
    asked = [
        seat for seat in sorted(seats) if loaded.question_for(seat) and not is_in_line(loaded, seat)
    ]
    on_turn = [seat for seat in seats if seat == loaded.game.turn]
    classmates_wait = any(player.seat not in seats for player in loaded.players)
    if classmates_wait:
        return next(iter(on_turn or asked), None)
    at_work = [seat for seat in asked if not ahead_of(loaded, seat)]
    return next(iter(at_work or on_turn or asked), None)


def holds_up(loaded: LoadedTable, seat: int) -> bool:
    """Whether the game stands still until this seat plays or answers."""
    turn = loaded.game.turn
    if turn == seat or not loaded.question_for(seat):
        return turn == seat
    return turn is None or (not loaded.at_seat(turn) and pace.bots_wait_until(loaded) > loaded.now)
