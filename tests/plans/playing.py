"""Whole games of an assignment, played through the real rules by children of several kinds."""

from random import Random

from games.catalogue.multiples.cards import CARDS
from games.catalogue.multiples.events import Recall
from games.play import tables
from games.play.loaded_table import LoadedTable
from games.play.models import Event, Setting
from games.rules.bots import BotLevel
from games.rules.records import By


def careful(asked, multiple, rng):
    return {"answer": Recall.read(asked).right_answer(multiple)}


def blind(asked, multiple, rng):
    return {"answer": rng.choice(CARDS)}


def clueless(asked, multiple, rng):
    return {"answer": None}


def play(assignment, *team, answering=careful, think_ms=600, own_moves=1000, seed=0):
    """Multiples. The first of the team makes `own_moves` moves, and a stand-in the others."""
    rng, table = Random(seed), tables.table_for(assignment, Setting.HOME, BotLevel.STEADY)
    with LoadedTable.locked(tables.deal_for(table, [team]).table_id) as loaded:
        loaded.rng, seat = rng, loaded.players[0].seat
        while not loaded.game.finished:
            question, game = loaded.question_for(seat), loaded.game
            moving = seat if question else game.turn
            is_own = moving == seat and own_moves > 0
            if question and is_own:
                answer = answering(question["given"], assignment.topic, rng)
                move = game.read_move(question["given"] | answer)
            elif question:
                move = game.bot_answer(seat, True, rng)
            else:
                move = game.read_move({"type": "play", "card": rng.choice(game.hands[moving])})
            loaded.play(moving, move, By.SOLO if is_own else By.BOT, member=0 if is_own else None)
            own_moves -= is_own
            tables.questions.keep_up(loaded)
        tables.store(loaded)
    Event.objects.filter(table=table, by=By.SOLO).update(think_ms=think_ms)
    return table


def play_round(assignment, pupil, knows):
    """A fact round. `knows` says of each question whether the child gets it right."""
    with LoadedTable.locked(
        tables.play_bots(assignment, pupil, BotLevel.STEADY).table_id
    ) as loaded:
        while not loaded.game.finished:
            asked = loaded.game.asking
            answer = asked.answer if asked.taught or knows(asked) else None
            move = loaded.game.read_move({"type": "answer", "answer": answer})
            loaded.play(0, move, By.SOLO, member=0)
        tables.store(loaded)
