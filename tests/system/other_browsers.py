"""The distribution's own WebKit and Firefox, which Playwright cannot drive.

WebKit speaks classic WebDriver and Firefox WebDriver BiDi. `Page` puts as much of Playwright's
interface on either as `browsing` needs, and its clicks are real pointer input.
"""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import httpx
from playwright.sync_api import Error
from websockets.sync.client import connect

from benchmarks.harness.waiting import eventually, free_port

# Where to tap, or null while the element is missing or something lies on top of it.
CENTRE = """(part) => {
  part?.scrollIntoView({block: "nearest"});
  const box = part?.getBoundingClientRect();
  const at = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return at && part.contains(document.elementFromPoint(...at)) ? at : null;
}"""


@contextmanager
def running(home, *command):
    with (home / "log").open("w") as log:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def once_listening(ask):
    def answer():
        with suppress(OSError, httpx.TransportError):
            return ask()

    return eventually(answer, seconds=60)


def tap_at(x, y):
    moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
    moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return {"actions": [{"type": "pointer", "id": "finger", "actions": moves}]}


@contextmanager
def webkit(driver, xvfb_run, home):
    port = free_port()
    screen = ("--auto-servernum", "--server-args=-screen 0 1280x1024x24")
    with (
        running(home, xvfb_run, *screen, driver, f"--port={port}"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90) as http,
    ):

        def call(path, **body):
            response = http.post(path, json=body)
            if response.is_error:
                raise Error(response.text)
            return response.json()["value"]

        session = (
            "/session/" + once_listening(lambda: call("/session", capabilities={}))["sessionId"]
        )
        yield Page(
            goto=lambda url: call(f"{session}/url", url=url),
            run=lambda code: call(f"{session}/execute/sync", script=f"return {code}", args=[]),
            tap=lambda x, y: call(f"{session}/actions", **tap_at(x, y)),
        )


@contextmanager
def firefox(program, home):
    port = free_port()
    (home / "user.js").write_text('user_pref("network.dns.disabled", true);')  # it calls nobody
    options = ("--headless", "--profile", home, f"--remote-debugging-port={port}")
    with (
        running(home, program, *options),
        once_listening(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None)) as socket,
    ):

        def call(method, **params):
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(socket.recv(90))
            if "error" in reply or "exceptionDetails" in reply["result"]:
                raise Error(str(reply))
            return reply["result"]

        def run(code):
            answer = call("script.evaluate", expression=code, target=tab, awaitPromise=False)
            return answer["result"]["value"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}
        yield Page(
            goto=lambda url: call("browsingContext.navigate", url=url, wait="none", **tab),
            run=run,
            tap=lambda x, y: call("input.performActions", **tap_at(x, y), **tab),
        )


class Page:
    def __init__(self, goto, run, tap):
        self.goto, self.run, self.tap = goto, run, tap

    def evaluate(self, function):
        return json.loads(self.run(f"JSON.stringify(({function})() ?? null)"))

    def locator(self, selector):
        return Locator(self, selector)


@dataclass(frozen=True)
class Locator:
    page: Page
    selector: str
    index: int = 0

    @property
    def first(self):
        return self

    def nth(self, index):
        return replace(self, index=index)

    def count(self):
        return self.page.evaluate(f"() => {self._all}.length")

    def get_attribute(self, name, timeout=None):
        return self.evaluate(f"(part) => part?.getAttribute({name!r})")

    def text_content(self, timeout=None):
        if (text := self.evaluate("(part) => part?.textContent")) is None:
            raise Error(f"{self.selector} has gone")
        return text

    def evaluate(self, function):
        return self.page.evaluate(f"() => ({function})({self._all}[{self.index}])")

    def click(self, timeout=None):
        if not (centre := self.evaluate(CENTRE)):
            raise Error(f"{self.selector} cannot be tapped")
        self.page.tap(*centre)

    @property
    def _all(self):
        return f"document.querySelectorAll({json.dumps(self.selector)})"
