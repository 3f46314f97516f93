"""Teachers and pupils without a browser: real HTTP and real sockets."""

import json
import re
import time
from contextlib import suppress

from websockets.sync.client import connect

from tests.helpers import LESSON, PASSWORD, careful_move

CARD_CODE = r"\b[A-Z0-9]{4}-[A-Z0-9]{4}-[A-Z0-9]{4}\b"


class Visitor:
    def __init__(self, server):
        self.server = server
        self.http = server.client(follow_redirects=True)
        self.get("/card/")

    def get(self, path):
        return self.http.get(path).raise_for_status()

    def post(self, path, **data):
        token = next(value for name, value in self.http.cookies.items() if name.endswith("csrf"))
        return self.http.post(path, data=data, headers={"X-CSRFToken": token}).raise_for_status()


class Teacher(Visitor):
    def set_up(self, names):
        """Makes a school and a class, and returns the pupils' card codes."""
        self.post(
            self.server.printed(r"/set-up/\S+")[-1],
            school="Oak School",
            name="Ms Vale",
            email="vale@oak.example",
            password=PASSWORD,
            time_zone="Europe/Prague",
            language="en",
        )
        cards = self.post("/classes/new/", name="5a", names="\n".join(names))
        self.class_path = cards.url.path.removesuffix("cards/")
        return self.login_codes()

    def login_codes(self):
        return re.findall(CARD_CODE, self.get(f"{self.class_path}cards/").text)

    def assign(self, checks=True, **fields):
        usual = {"game": "multiples", "multiple": 3, "games": 1, "who": "class", "seats": 4}
        self.post(
            f"{self.class_path}assignments/new/",
            **usual | {"counts": "games", "preset": "classic"} | fields,
        )
        if not checks:  # as only the API can choose
            work = self.api("GET", "assignments/")["results"][0]
            if work["game"] == "multiples":
                self.api("PATCH", f"assignments/{work['id']}/", options={"checks": False})

    def api(self, method, path, **sent):
        headers = {"Authorization": f"Bearer {self.token()}"}
        response = self.http.request(method, f"/api/v1/{path}", json=sent or None, headers=headers)
        return response.raise_for_status().json()

    def open_lesson(self):
        """Returns the path at which pupils join."""
        board = self.post(f"{self.class_path}lessons/new/", **LESSON)
        return "/join/{}/".format(re.search(r'lesson-code">([\w-]+)', board.text)[1])

    def token(self):
        return re.search(r"sg_[\w-]+", self.post("/settings/tokens/", name="tests").text)[0]

    def metrics(self):
        return self.get(f"/api/v1{self.class_path}metrics/").json()["pupils"]


class SocketPupil(Visitor):
    table_path = socket = None

    def __init__(self, server, code):
        super().__init__(server)
        self.home = self.post("/card/", code=code).text
        self.snapshot = {"seq": -1}

    def sit(self, route="classmates", **data):
        path = re.search(r"(/play/assignments/\w+/)bots/", self.home)[1] + f"{route}/"
        self.table_path = self.post(path, **data).url.path
        return self.connect()

    def check_in(self):
        """Asks where to be, as the lobby does, and goes there."""
        table_path = self.post("/play/lesson/where/").json()["table"]
        if table_path and table_path != self.table_path:
            self.table_path, self.snapshot = table_path, {"seq": -1}
            self.connect()
        return table_path

    def open_socket(self, max_queue=None, sock=None):
        return connect(
            f"ws://127.0.0.1:{self.server.port}{self.table_path}socket/",
            origin=self.server.url,
            additional_headers={"Cookie": "; ".join(map("=".join, self.http.cookies.items()))},
            proxy=None,
            max_queue=max_queue,
            sock=sock,
        ).__enter__()

    def connect(self):
        self.hang_up()
        self.socket = self.open_socket()
        self.receive()
        return self

    def receive(self, timeout=30):
        message = json.loads(self.socket.recv(timeout))
        seen = message if message["type"] == "snapshot" else message.get("snapshot")
        if seen and seen["seq"] >= self.snapshot["seq"]:
            self.snapshot = seen
        return message

    def send(self, message):
        self.socket.send(json.dumps(message))
        while (reply := self.receive())["type"] not in ("ack", "refused"):
            pass
        return reply

    def play_on(self, until=lambda snapshot: False):
        pinged_at = 0
        for _ in range(2000):
            if self.snapshot["status"] in ("finished", "stopped") or until(self.snapshot):
                return self.snapshot
            if message := careful_move(self.snapshot):
                self.send(message)
                continue
            if time.monotonic() - pinged_at > 4:
                self.socket.send('{"type":"ping"}')
                pinged_at = time.monotonic()
            with suppress(TimeoutError):
                self.receive(timeout=1)
        raise AssertionError("the game never ended")

    def hang_up(self):
        if self.socket:
            self.socket.close()

    def close(self):
        self.hang_up()
        self.http.close()
