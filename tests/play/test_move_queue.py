"""Moves that wait together share a commit, and are each answered as if they had come alone."""

import asyncio
import json
from threading import Event as Gate

import pytest
from django.conf import settings
from django.db import OperationalError, connections

from accounts.models import SignIn
from games.play import move_queue, storage
from games.play.models import Event
from schoolgames.common.threads import on_play_thread
from tests.helpers import move_message

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(bool(settings.DATABASE_URL), reason="PostgreSQL needs no queue"),
]


@pytest.fixture
def card(players):
    """What the child on a seat sends to play a card on a turn."""
    devices = dict(SignIn.objects.values_list("pupil", "device"))

    def sent(seat, turn, card):
        message = json.dumps(move_message(turn, {"type": "play", "card": card}))
        return players[seat].table_id, devices[players[seat].pupil.id], message

    return sent


@pytest.fixture
def commits(monkeypatch):
    """Counts them, and makes the next few fail."""
    wrapper, made = type(connections["default"]), Commits()
    commit = wrapper._commit

    def counted(connection):
        if made.to_fail:
            made.to_fail -= 1
            raise OperationalError("database or disk is full")
        made.count += 1
        commit(connection)

    monkeypatch.setattr(wrapper, "_commit", counted)
    return made


class Commits:
    count = to_fail = 0


async def after_a_wait(*sent):
    gate = Gate()
    busy = on_play_thread(gate.wait)
    tasks = [asyncio.create_task(move_queue.submit(*each)) for each in sent]
    await asyncio.sleep(0)
    gate.set()
    await busy
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    return [
        type(each) if isinstance(each, Exception) else each.reply.get("reason", "ack")
        for each in outcomes
    ]


async def cards_stored():
    return [event.move["card"] async for event in Event.objects.all()]


async def test_a_refusal_or_a_repeat_among_them_changes_nothing_for_the_others(card, commits):
    first = card(0, 0, 1)
    replies = await after_a_wait(first, card(2, 1, 9), first, card(1, 1, 2))
    assert replies == ["ack", "not_your_turn", "ack", "ack"]
    assert (await cards_stored(), commits.count) == ([1, 2], 1)


async def test_a_long_queue_is_stored_in_order_in_several_commits(card, commits):
    moves = [card(turn % 4, turn, turn // 4 + 1) for turn in range(6)]
    repeats = [moves[0]] * move_queue.MOST_IN_A_COMMIT
    assert set(await after_a_wait(*moves[:3], *repeats, *moves[3:])) == {"ack"}
    assert (await cards_stored(), commits.count) == ([1, 1, 1, 1, 2, 2], 2)


@pytest.mark.parametrize(
    ("failures", "replies", "stored"),
    [(1, ["ack", "ack"], [1, 2]), (3, ["unavailable", "not_your_turn"], [])],
)
async def test_no_move_is_acknowledged_unless_it_was_committed(
    card, commits, failures, replies, stored
):
    commits.to_fail = failures
    assert await after_a_wait(card(0, 0, 1), card(1, 1, 2)) == replies
    assert await cards_stored() == stored


@pytest.mark.parametrize(
    ("error", "reply"), [(OperationalError, "unavailable"), (KeyError, KeyError)]
)
async def test_a_move_that_raises_costs_the_others_nothing(card, monkeypatch, error, reply):
    write = storage.write

    def write_but_no_two(table, events):
        write(table, events)
        if events[0].move["card"] == 2:
            raise error

    monkeypatch.setattr(storage, "write", write_but_no_two)
    replies = await after_a_wait(card(0, 0, 1), card(1, 1, 2), card(1, 1, 3))
    assert (replies, await cards_stored()) == (["ack", reply, "ack"], [1, 3])
