"""What lobbies, the wall and the projector are told over their sockets, and without them."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from accounts.models import School, SignIn, Staff, SubstitutePass
from games.lessons import bell, reading
from games.lessons.models import Attendance, Lesson
from games.play.relay import Feed
from games.pupil import watcher
from games.pupil.lesson import WhereSocket
from games.teacher import lesson_sockets
from schoolgames.asgi import application
from tests.helpers import Player, careful_move, pass_time

pytestmark = pytest.mark.django_db(transaction=True)

WHERE = "/play/lesson/where/"
CLOSED = {"type": "websocket.close", "code": 4403}
HTMX = {"HX-Request": "true"}


def do(work, *args, **options):
    return sync_to_async(work)(*args, **options)


def rounds_every(monkeypatch, seconds):
    monkeypatch.setattr(bell, "ROUND_SECONDS", seconds)


@pytest.fixture
async def follow(monkeypatch):
    """Opens an address's socket. Unless a test asks for rounds, only the bell makes it speak."""
    sockets = []
    rounds_every(monkeypatch, 600)
    for consumer in (WhereSocket, lesson_sockets.NewsSocket):
        monkeypatch.setattr(consumer, "rest_seconds", 0.01)

    async def open_socket(browser, path, origin="http://school.test"):
        cookie = "; ".join(f"{name}={c.value}" for name, c in browser.cookies.items())
        headers = {"host": "school.test", "origin": origin, "cookie": cookie}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        sockets.append(socket := WebsocketCommunicator(application, f"{path}socket/", encoded))
        accepted, _code = await socket.connect(timeout=20)
        return socket if accepted else None

    yield open_socket
    for socket in sockets:
        await socket.disconnect(timeout=20)
    await asyncio.sleep(0.1)  # a look that is under way must not meet the emptying of the database


@pytest.fixture
def quick_rounds(follow, monkeypatch):
    rounds_every(monkeypatch, 0.1)


@pytest.fixture
def rounds(quick_rounds, monkeypatch):
    monkeypatch.setattr(reading, "READ_WHOLE_EVERY", timedelta(seconds=0.1))


@pytest.fixture
def lost_messages(monkeypatch, rounds):
    async def lose(*news):
        pass

    monkeypatch.setattr(Feed, "publish", lose)


async def until(socket, holds):
    while not holds(message := await socket.receive_json_from(20)):
        pass
    return message


async def closing(socket):
    while (output := await socket.receive_output(20))["type"] != "websocket.close":
        pass
    return output


async def news_path():
    return reverse("teacher:news", args=[(await Lesson.objects.aget()).id])


@pytest.mark.parametrize("by", ["follow", "lost_messages"])
async def test_a_tablet_is_led_from_home_through_a_lesson(room, ana, follow, by, request):
    request.getfixturevalue(by)
    socket = await follow((await do(Player, ana)).client, WHERE)
    assert (await socket.receive_json_from(20))["lobby"] is None
    await do(room.open)
    assert (await socket.receive_json_from(20))["lobby"] == "/play/lesson/"
    await do(room.do, "deal")
    table = (await socket.receive_json_from(20))["table"]
    assert table == f"/play/tables/{(await ana.places.aget()).table_id}/"
    await do(room.do, "pause")
    assert (await socket.receive_json_from(20))["paused"]
    await do(room.do, "last_game")
    assert (await socket.receive_json_from(20))["last_game"]
    await do(room.do, "end")
    heard = await socket.receive_output(20)
    if "text" in heard:  # a round read her sign-in before the end, and the lesson after it
        assert '"lobby":null,"table":null' in heard["text"]
        heard = await socket.receive_output(20)
    assert heard == CLOSED


async def test_a_latecomer_is_seated_through_the_socket(room, pupils, follow):
    players = await do(room.start, pupils[:3])
    socket = await follow((await do(Player, pupils[3])).client, WHERE)
    assert players[0].table_id in (await socket.receive_json_from(20))["table"]


async def showing(follow, player, table_id=""):
    """The socket of a lesson's page."""
    socket = await follow(player.client, WHERE)
    await socket.receive_json_from(20)
    await socket.send_json_to({"type": "showing", "table": table_id})
    return socket


async def next_table(socket):
    """Takes in the table that is dealt next, as the page does."""
    directions = await until(socket, lambda message: message.get("dealt"))
    table_id = directions["table"].split("/")[-2]
    await socket.send_json_to({"type": "showing", "table": table_id})
    await until(socket, lambda message: message.get("table") == table_id)
    return directions["dealt"]


async def test_one_socket_brings_each_table_and_carries_its_moves(room, ana, follow):
    await do(room.open)
    socket = await showing(follow, await do(Player, ana))
    await do(room.do, "deal")
    game = await next_table(socket)
    assert 'data-game="multiples"' in game["html"]
    assert "<html" not in game["html"]
    await do(room.do, "closing")
    closing_round = await next_table(socket)
    assert 'data-game="rounds"' in closing_round["html"]
    await socket.send_json_to({"type": "opened", "id": "a"})
    reply = await until(socket, lambda message: message["type"] == "ack")
    assert reply["snapshot"]["game"] == "rounds"
    await do(room.do, "end")
    assert (await until(socket, lambda message: "status" in message))["status"] == "stopped"
    assert await closing(socket) == CLOSED


async def test_a_page_that_stepped_away_is_sent_its_table_when_it_asks_again(room, ana, follow):
    (player,) = await do(room.start, [ana])
    socket = await showing(follow, player)
    first = await next_table(socket)
    await socket.send_json_to({"type": "showing", "table": ""})
    assert (await next_table(socket))["snapshot"]["seat"] == first["snapshot"]["seat"]


async def test_a_lessons_socket_shows_nothing_of_a_table_where_it_has_no_seat(room, follow):
    players = await do(lambda: room.start(room.enrol(8)))
    other = next(each.table_id for each in players if each.table_id != players[0].table_id)
    socket = await showing(follow, players[0], other)
    while (output := await socket.receive_output(20)) != CLOSED:
        assert other not in output["text"]


async def test_a_revoked_sign_in_closes_a_lessons_socket_in_the_middle_of_a_game(room, ana, follow):
    (player,) = await do(room.start, [ana])
    await next_table(socket := await showing(follow, player))
    await SignIn.objects.all().adelete()
    await watcher.watch()
    assert await closing(socket) == CLOSED


async def test_nothing_is_read_for_a_class_in_which_all_are_playing(room, ana, follow, monkeypatch):
    (player,) = await do(room.start, [ana])
    await next_table(await showing(follow, player))
    (sockets,) = WhereSocket.relay().listeners.values()
    asked = []
    monkeypatch.setattr("games.pupil.lesson.whereabouts", lambda keys, awake: asked.append(keys))
    await WhereSocket.look(sockets, is_rung=True)
    assert asked == []


def test_a_page_without_a_socket_is_sent_only_the_table_that_it_lacks(room, ana):
    ana.language = "cs"
    ana.save()
    (player,) = room.start([ana])
    dealt = player.client.post(WHERE, {"shown": ""}).json()["dealt"]
    assert dealt["snapshot"] == player.snapshot()
    assert 'aria-label="Zvuk"' in dealt["html"]
    assert player.client.post(WHERE, {"shown": player.table_id}).json()["dealt"] is None


def test_a_child_on_two_tablets_rings_the_bell_once(room, ana, monkeypatch):
    room.open()
    rings = []
    monkeypatch.setattr("games.lessons.arrivals.ring_softly", rings.append)
    for tablet in [Player(ana), Player(ana)] * 2:
        tablet.check_in()
    assert len(rings) == 1


@pytest.mark.parametrize("silent", [False, True])
async def test_only_a_lobby_that_speaks_keeps_its_child_present(room, ana, follow, rounds, silent):
    await do(room.open)
    socket = await follow((await do(Player, ana)).client, WHERE)
    await socket.receive_json_from(20)
    if silent:
        (listeners,) = WhereSocket.relay().listeners.values()
        listeners[0].heard_at -= 12
    await do(room.do, "pause")
    await socket.receive_json_from(20)
    await do(pass_time, 30)
    before = (await Attendance.objects.aget()).seen_at
    await do(room.do, "resume")
    await socket.receive_json_from(20)
    assert ((await Attendance.objects.aget()).seen_at == before) is silent


async def test_a_revoked_sign_in_closes_the_lobbys_socket(room, ana, follow, rounds):
    await do(room.open)
    socket = await follow((await do(Player, ana)).client, WHERE)
    await socket.receive_json_from(20)
    await SignIn.objects.all().adelete()
    assert await socket.receive_output(20) == CLOSED


async def test_another_sites_page_follows_nothing(room, ana, follow):
    await do(room.open)
    assert not await follow((await do(Player, ana)).client, WHERE, "http://other.test")
    assert not await follow(room.teacher, await news_path(), "http://other.test")


async def test_the_wall_hears_of_an_arrival_and_is_hung_up_on_at_the_end(
    room, ana, follow, quick_rounds
):
    await do(room.open)
    socket = await follow(room.teacher, await news_path())
    before = await socket.receive_json_from(20)
    await do(lambda: Player(ana).check_in())
    after = await socket.receive_json_from(20)
    assert after["versions"]["projector"] != before["versions"]["projector"]
    assert after == (await do(room.teacher.get, await news_path())).json()
    await do(room.do, "end")
    assert await socket.receive_output(20) == CLOSED
    assert not await follow(room.teacher, await news_path())


async def test_a_move_reaches_the_wall_without_anything_to_fetch(
    room, pupils, follow, quick_rounds
):
    players = await do(room.start, pupils)
    socket = await follow(room.teacher, await news_path())
    before, table_id = await socket.receive_json_from(20), players[0].table_id
    await do(lambda: next(p for p in players if p.snapshot()["seat"] == 0).play(1))
    after = await socket.receive_json_from(20)
    assert (before["lit"], after["lit"]) == ([f"{table_id}-0"], [f"{table_id}-1"])
    assert after["meters"][table_id] > before["meters"][table_id]
    assert after["versions"] == before["versions"]

    await do(pass_time, 45)
    marked = await until(socket, lambda news: news["versions"] != before["versions"])
    assert marked["versions"]["projector"] == before["versions"]["projector"]


REVOCATIONS = {
    "signed out": lambda: Session.objects.all().delete(),
    "blocked": lambda: Staff.objects.update(is_active=False),
    "new password": lambda: Staff.objects.update(password="another"),
    "left the class": lambda: Staff.objects.get().classes.clear(),
    "owes a second factor": lambda: School.objects.update(requires_second_factor=True),
    "pass withdrawn": lambda: SubstitutePass.objects.all().delete(),
}


@pytest.mark.parametrize("how", REVOCATIONS)
async def test_losing_the_right_closes_a_leaders_sockets(room, pupils, follow, rounds, how):
    players = await do(room.start, pupils, layout="one_pile")
    browser, path = room.teacher, await news_path()
    if how == "pass withdrawn":
        browser = Client()
        await do(lambda: browser.post(room.issue_pass()))
    paths = (path, path.replace("news", f"tables/{players[0].table_id}"))
    sockets = [await follow(browser, each) for each in paths]
    await do(REVOCATIONS[how])
    assert [await closing(socket) for socket in sockets] == [CLOSED, CLOSED]
    assert not await follow(browser, path)


@pytest.mark.parametrize("by", ["follow", "lost_messages"])
async def test_the_pile_on_the_projector_follows_play(room, pupils, follow, by, request):
    request.getfixturevalue(by)
    players = await do(room.start, pupils, layout="one_pile")
    path = (await news_path()).replace("news", f"tables/{players[0].table_id}")
    socket = await follow(room.teacher, path)
    assert (await socket.receive_json_from(20))["turn"] == 0
    await do(lambda: [p.send(move) for p in players if (move := opening_move(p))])
    seen = await socket.receive_json_from(20)
    assert (seen["turn"], seen["view"]["hand"], seen["scores"]) == (1, [], None)


def opening_move(player):
    snapshot = player.snapshot()
    return snapshot["turn_number"] == 0 and careful_move(snapshot)


@pytest.mark.parametrize("page", ["wall", "projector"])
def test_a_change_draws_the_live_part_alone_and_an_ended_lesson_asks_no_more(
    room, pupils, page, clock
):
    room.start(pupils)
    path, stage = reverse(f"teacher:{page}", args=[room.lesson.id]), {"stage": room.lesson.stage}
    room.do("pause")
    part = room.teacher.get(path, stage, headers=HTMX).text
    versions = room.teacher.get(reverse("teacher:news", args=[room.lesson.id])).json()["versions"]
    assert f'data-version="{versions[page]}"' in part
    assert "Carry on" in part
    assert "<html" not in part
    assert 'class="qr"' not in part

    room.do("end")
    assert room.teacher.get(path, stage, headers=HTMX)["HX-Refresh"] == "true"
    clock.advance(10)
    ended = room.page(page).text
    assert "news.js" not in ended
    assert "delay:" not in ended


def test_walls_give_way_in_a_busy_school_and_lobbies_do_not():
    assert [lesson_sockets.NewsSocket.rest_among(n) for n in (1, 5, 33)] == [0.5, 0.5, 4]
    assert WhereSocket.rest_among(33) == WhereSocket.rest_among(1)
