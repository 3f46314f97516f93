"""One whole lesson of 28: two absent, a latecomer, a team, a dead tablet, a stall and a pause."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import WebSocketException

from tests.helpers import PASSWORD
from tests.system.browsing import (
    address,
    assert_accessible,
    assert_fits,
    hand,
    has_ended,
    play_until,
    take_a_step,
)
from tests.system.visitors import SocketPupil, Teacher

IN_BROWSERS = ["Ana", "Bo", "Cy", "Late"]
NAMES = [*IN_BROWSERS, *(f"Sock{letter}" for letter in "abcdefghijklmnopqrstuv"), "Xan", "Yara"]


def attend(pupil, over):
    """A child on a real socket, who plays whatever the lesson deals until it is over."""
    with suppress(httpx.HTTPStatusError, json.JSONDecodeError, WebSocketException):  # signed out
        while not over.wait(1):
            if pupil.check_in():
                pupil.play_on(until=lambda snapshot: over.is_set())
    pupil.close()


def tap_in(page, name, pictures):
    page.get_by_role("link", name=name, exact=True).click()
    for picture in pictures[name]:
        page.get_by_alt_text(picture).click()


@pytest.mark.slow
def test_a_whole_lesson(serve, device):
    server = serve()
    teacher = Teacher(server)
    codes = dict(zip(sorted(NAMES), teacher.set_up(NAMES), strict=True))
    board = device("projector")
    board.on("dialog", lambda dialog: dialog.accept())
    board.goto(f"{address(server)}{teacher.class_path}cards/")
    board.get_by_label("E-mail address").fill("vale@oak.example")
    board.get_by_label("Password").fill(PASSWORD)
    board.get_by_role("button", name="Sign in").click()
    expect(board.locator(".login-card")).to_have_count(28)
    pictures = {
        name: [image.get_attribute("alt") for image in card.locator(".secret img").all()]
        for name, card in zip(IN_BROWSERS, board.locator(".login-card").all(), strict=False)
    }

    board.click("text=Start a lesson")
    board.get_by_role("checkbox", name="7", exact=True).check()
    board.click("text=Seating, teams and variants")
    board.get_by_label("Children who share a tablet are a team").check()
    board.get_by_role("button", name="Start", exact=True).click()
    door = f"{address(server)}/join/{board.inner_text('.lesson-code')}/"

    team, cy = device(), device("phone")
    team.goto(door)
    assert_accessible(team)
    tap_in(team, "Ana", pictures)
    team.click("text=Add a friend")
    tap_in(team, "Bo", pictures)
    cy.goto(door)
    cy.click("text=Cy")
    cy.click("text=Ask my teacher")
    board.get_by_role("button", name="Let in").click()
    expect(cy.get_by_text("You’re in!")).to_be_visible()

    over = threading.Event()
    on_sockets = [SocketPupil(server, codes[name]) for name in NAMES if name.startswith("Sock")]
    with ThreadPoolExecutor(len(on_sockets)) as pool:
        attending = [pool.submit(attend, pupil, over) for pupil in on_sockets]
        try:
            run_lesson(board, team, cy, device, door, pictures)
        finally:
            over.set()
    for child in attending:
        child.result()

    exported = server.run("export_games")
    assert exported.returncode == 0, exported.stderr
    records = [json.loads(line) for line in exported.stdout.splitlines()]
    (server.folder / "games").write_text("\n".join(map(json.dumps, records)))
    assert server.run("replay", "games").returncode == 0
    assert {record["status"] for record in records} <= {"finished", "stopped"}
    assert sum(record["status"] == "finished" for record in records) > 6

    def figures():
        return {child["given"]: child["multiples"].get("7") for child in teacher.metrics()}

    play_until(lambda: sum(map(bool, figures().values())) == 26, [])
    found = figures()
    assert (found["Xan"], found["Yara"]) == (None, None)
    assert (found["Ana"]["choices"], found["Bo"]["choices"]) == (0, 0)
    moves = [move for record in records for move in record["events"]]
    assert {move.get("member") for move in moves if move["type"] == "recall"} >= {0, 1}


def run_lesson(board, team, cy, device, door, pictures):
    expect(board.get_by_text("Here: 25 of 28")).to_be_visible()
    expect(board.locator(".children bdi")).to_have_text(["Late", "Xan", "Yara"])
    assert_accessible(board)
    board.click("text=Deal the cards")
    expect(board.locator(".groups > li")).to_have_count(6)
    wall = board.context.new_page()
    wall.set_viewport_size({"width": 360, "height": 640})
    wall.goto(board.url.removesuffix("projector/"))
    wall.click("text=Only I can see this screen")

    late = device("phone")
    late.goto(door)
    tap_in(late, "Late", pictures)
    expect(late.locator("#hand .card").first).to_be_visible()
    steps = [partial(take_a_step, page, 7) for page in (team, late)]

    # Cy stalls: a private nudge, then a mark on the wall, then the teacher lets a bot play.
    play_until(cy.locator(".intro").count, steps)
    cy.click("text=Skip")
    play_until(cy.get_by_text("No rush!").count, steps)
    assert_fits(cy)
    stuck = wall.locator(".wall-seats > li", has_text="Cy")
    play_until(stuck.get_by_text("stuck").count, steps)
    assert_accessible(wall)
    stuck.get_by_role("button").click()
    expect(cy.locator("#hand .card")).to_have_count(9)

    wall.get_by_role("button", name="Pause").click()
    for page in (cy, board):
        expect(page.get_by_text("Eyes on the teacher")).to_be_visible()
    expect(cy.locator("#hand")).to_be_hidden()
    board.get_by_role("button", name="Carry on").click()
    expect(cy.locator("#hand")).to_be_visible()

    # Cy's tablet dies, and he carries on with the same hand on another.
    held = hand(cy)
    cy.close()
    spare = device()
    spare.goto(door)
    tap_in(spare, "Cy", pictures)
    expect(spare.locator("#hand .card-value")).to_have_text(list(map(str, held)))

    wall.get_by_role("button", name="Last game").click()
    steps.append(partial(take_a_step, spare, 7))
    play_until(lambda: has_ended(spare) and has_ended(team), steps)
    expect(spare.get_by_text("That was the last game.")).to_be_visible()
    board.get_by_role("button", name="End now").click()
    for page in (team, spare):
        expect(page.get_by_label("Type the code")).to_be_visible()
