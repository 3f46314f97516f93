import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.urls import reverse
from django.utils import timezone

from accounts.models import SignIn
from games.play.models import Event, Place
from games.pupil.consumer import TableConsumer
from games.pupil.watcher import watch
from schoolgames.asgi import application
from tests.helpers import move_message, pass_time

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def connect():
    sockets = []

    async def open_socket(player, origin="http://school.test:8000"):
        cookie = "; ".join(f"{name}={c.value}" for name, c in player.client.cookies.items())
        headers = {"host": "school.test:8000", "origin": origin, "cookie": cookie}
        socket = WebsocketCommunicator(
            application,
            f"/play/tables/{player.table_id}/socket/",
            [(name.encode(), value.encode()) for name, value in headers.items() if value],
        )
        sockets.append(socket)
        accepted, _ = await socket.connect(timeout=20)
        if not accepted:
            return None
        assert (await socket.receive_json_from(20))["type"] == "snapshot"
        return socket

    yield open_socket
    for socket in sockets:
        await socket.disconnect(timeout=20)
    assert not TableConsumer.relay().listeners


async def test_a_move_is_acknowledged_and_each_seat_gets_its_own_view(players, connect):
    mover, other = await connect(players[0]), await connect(players[1])
    await mover.send_json_to(move_message(0, {"type": "play", "card": 10}))
    ack = await mover.receive_json_from(20)
    assert await Event.objects.acount() == 1
    assert ack["snapshot"]["view"]["hand"] == list(range(1, 10))
    seen = await other.receive_json_from(20)
    assert (seen["view"]["total"], seen["view"]["hand"]) == (10, list(range(1, 11)))


@pytest.mark.parametrize("origin", ["http://other.test", "http://school.test:9000", "null", None])
async def test_another_sites_page_cannot_connect(players, connect, origin):
    assert await connect(players[0], origin) is None


async def test_bad_frames_are_refused_and_the_socket_lives_on(players, connect):
    socket = await connect(players[0])
    await socket.send_to(bytes_data=b"\x00")
    await socket.send_to("x" * 5000)
    await socket.send_json_to({"type": "ping"})
    replies = [await socket.receive_json_from(20) for _ in range(3)]
    assert [r.get("reason", r["type"]) for r in replies] == ["malformed", "too_large", "pong"]


async def test_a_lost_broadcast_is_made_good_from_the_database(players, connect, monkeypatch):
    socket = await connect(players[1])
    monkeypatch.setattr("games.pupil.tables.announce", lambda table_state: None)
    await sync_to_async(players[0].play)(10)
    assert await socket.receive_nothing()
    await watch()
    assert (await socket.receive_json_from(20))["view"]["total"] == 10


@pytest.mark.parametrize("expired", [False, True])
async def test_signing_out_stops_moves_at_once_and_closes_the_socket(players, connect, expired):
    socket = await connect(players[0])
    if expired:
        await SignIn.objects.aupdate(expires_at=timezone.now())
    else:
        await sync_to_async(players[0].client.post)(reverse("accounts:hand_back"))
    await socket.send_json_to(move_message(0, {"type": "play", "card": 10}))
    assert (await socket.receive_json_from(20))["reason"] == "not_seated"
    await watch()
    assert await socket.receive_output(5) == {"type": "websocket.close", "code": 4403}


@pytest.mark.parametrize("silent", [False, True])
async def test_only_a_socket_that_speaks_keeps_its_child_present(players, connect, silent):
    await connect(players[0])
    await sync_to_async(pass_time)(12)
    before = await Place.objects.aget(seat=0)
    if silent:
        TableConsumer.relay().listeners[players[0].table_id][0].heard_at -= 12
    await watch()
    assert ((await Place.objects.aget(seat=0)).seen_at == before.seen_at) is silent


async def test_a_devices_sixth_socket_closes_its_first(players, connect):
    first, second, *_others = [await connect(players[0]) for _ in range(6)]
    assert await first.receive_output(20) == {"type": "websocket.close", "code": 4429}
    assert await second.receive_nothing()
