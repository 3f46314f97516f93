"""Real processes die during play. benchmarks/endurance.py does the same for longer."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import psutil
import pytest
import redis
import uvloop
from websockets.exceptions import ConnectionClosed

from benchmarks.harness import faults
from benchmarks.harness.deployments import deployment
from benchmarks.harness.pupils import Pupils
from benchmarks.harness.server import Server, is_running
from benchmarks.harness.services import INITDB, REDIS_SERVER
from benchmarks.harness.waiting import eventually
from tests.helpers import careful_move
from tests.needs import needed
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


def survive(struck, *, tables=4, shared=False, past_games=0):
    if shared:
        needed(INITDB and REDIS_SERVER, "PostgreSQL or Redis")
    options = {"shared": shared, "web_processes": 1 + shared, "past_games": past_games}
    with deployment(tables, **options) as running, ThreadPoolExecutor(1) as pool:
        # On a thread, since Playwright may have left an event loop on this one.
        parties = pool.submit(uvloop.run, faults.play_through(running, struck, 40)).result()
        assert faults.check_the_promise(running, parties) >= tables * 40  # cards
        assert "Traceback" not in running.server.log
        assert "Marked" not in running.server.log
        return running.server.log, [reason for party in parties for reason in party.refusals]


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(Pupils, "answer_within", 0.5)


@pytest.mark.exhaustive
def test_the_embedded_server_and_its_worker_are_killed():
    struck = [faults.kill_the_server, faults.kill_the_worker_in_mid_task, faults.kill_the_server]
    log, _refusals = survive(struck, past_games=150)
    assert "The worker ended with status -9" in log


@pytest.mark.slow
def test_the_disk_is_full_for_a_while():
    log, refusals = survive([faults.fill_the_disk])
    assert refusals
    assert 0 < log.count("The database cannot be used") < len(refusals)


def test_a_web_process_redis_and_postgresql_go_down_in_turn():
    struck = [faults.kill_a_web_process, faults.restart_redis_empty, faults.restart_postgres]
    log, _refusals = survive(struck, shared=True)
    assert "will be tried again" in log


@pytest.mark.exhaustive
def test_a_hundred_tablets_reconnect_at_once():
    survive([faults.kill_the_server], tables=25)


@pytest.mark.parametrize("apart", [False, True])
def test_of_two_teammates_and_of_two_tickers_only_one_makes_each_move(request, serve, apart):
    env = request.getfixturevalue("shared") if apart else {}
    teacher = Teacher(first := serve(**env))
    codes = teacher.set_up(["Ana", "Bo"])
    second = serve("--no-worker", **env) if apart else first
    chosen = {"game": "multiples", "topics": [7], "teams": "twos", "options": {"checks": False}}
    made = teacher.api("POST", "lessons/", school_class=teacher.class_path.split("/")[-2], **chosen)
    team = [SocketPupil(*pair) for pair in zip((first, second), codes, strict=True)]
    for mate in team:
        mate.check_in()
    teacher.api("POST", f"lessons/{made['id']}/deal/")
    teacher.api("PATCH", f"lessons/{made['id']}/", last_game=True)
    together = Barrier(2, timeout=60)

    def race(mate):
        mate.check_in()
        replies = []
        for _turn in range(10):
            message = careful_move(mate.play_on(until=careful_move))
            together.wait()
            replies.append(mate.send(message)["type"])
            mate.play_on(until=lambda seen, sent=message: seen["turn_number"] > sent["turn_number"])
        mate.play_on()
        mate.close()
        return replies

    with ThreadPoolExecutor(2) as pool:
        turns = zip(*pool.map(race, team), strict=True)
        assert [sorted(turn) for turn in turns] == [["ack", "refused"]] * 10
    events = json.loads(first.run("export_games").stdout)["events"]
    assert [event["seat"] for event in events] == [0, 1, 2, 3] * 10


def test_a_flood_is_cut_off_and_the_game_goes_on(serve):
    teacher = Teacher(server := serve())
    codes = teacher.set_up(["Ana", "Bo"])
    teacher.assign(seats=2)
    pupils = [SocketPupil(server, code).sit() for code in codes]
    flooding = pupils[1].open_socket()
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flooding.send('{"type": "start"}')
    answered = []
    with pytest.raises(ConnectionClosed, match="4429"):
        answered.extend(iter(lambda: flooding.recv(30), None))
    assert len(answered) < 200
    with ThreadPoolExecutor(2) as pool:
        assert [end["status"] for end in pool.map(SocketPupil.play_on, pupils)] == ["finished"] * 2
    for pupil in pupils:
        pupil.close()


def test_a_tablet_that_never_reads_holds_nobody_up_and_is_owed_only_the_newest_snapshot(serve):
    teacher = Teacher(server := serve(DJANGO_SETTINGS_MODULE="tests.system.small_buffer_settings"))
    codes = teacher.set_up(["Ana", "Bo", "Cy", "Di"])
    teacher.assign()
    pupils = [SocketPupil(server, code).sit() for code in codes]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    narrow.connect(("127.0.0.1", server.port))
    deaf = pupils[0].open_socket(max_queue=1, sock=narrow)
    with ThreadPoolExecutor(4) as pool:
        assert [end["status"] for end in pool.map(SocketPupil.play_on, pupils)] == ["finished"] * 4

    turns = []
    while (snapshot := json.loads(deaf.recv(30)))["status"] != "finished":
        turns.append(snapshot["turn_number"])
    # The buffers were full before half the game, and nothing was queued behind them.
    assert max(turns) < snapshot["turn_number"] / 2
    deaf.close()
    for pupil in pupils:
        pupil.close()


@pytest.mark.exhaustive
def test_one_of_two_workers_keeps_the_schedule_and_the_other_takes_over(shared, serve, tmp_path):
    teacher = Teacher(server := serve("--no-worker", **shared))
    (code,) = teacher.set_up(["Ana"])
    teacher.assign()
    workers = [Server(tmp_path, **shared).launch("worker") for _ in range(2)]
    try:
        (leader,) = eventually(lambda: [each for each in workers if "the schedule" in each.log])
        leader.stop(signal.SIGKILL)
        pupil = SocketPupil(server, code).sit("bots")
        pupil.play_on()
        pupil.close()
        assert eventually(lambda: teacher.metrics()[0]["multiples"])["3"]["games"] == 1
        assert [each.log.count("the schedule") for each in workers] == [1, 1]
    finally:
        for worker in workers:
            worker.stop(signal.SIGTERM)


@pytest.mark.exhaustive
def test_web_processes_do_not_outlive_their_parent(shared, serve):
    server = serve("--workers", "2", **shared)
    children = server.children()
    psutil.Process(server.process.pid).kill()
    eventually(lambda: not any(map(is_running, children)))
    assert server.start().health()["status"] == "ok"
    server.stop(signal.SIGTERM)  # Ctrl-C could catch the second process still loading


@pytest.mark.exhaustive
def test_broadcasts_resume_after_redis_has_come_back_empty(postgres_url, redis_server, serve):
    teacher = Teacher(server := serve(DATABASE_URL=postgres_url, REDIS_URL=redis_server.url))
    codes = teacher.set_up(["Ana", "Bo"])
    teacher.assign()
    before = SocketPupil(server, codes[0]).sit("bots")
    redis_server.stop()
    during = SocketPupil(server, codes[1]).sit("bots")
    with redis.Redis.from_url(redis_server.start().url) as client:
        assert eventually(lambda: len(client.pubsub_channels("*table.*")) == 2)
    for pupil in (before, during):
        pupil.close()
