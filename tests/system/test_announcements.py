"""What a screen reader is told of a move, in words that fit one child as well as a team."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON
from tests.system.browsing import address, play_until, take_a_step
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


@pytest.mark.parametrize(
    ("language", "plays", "play"),
    [
        pytest.param("en", "plays", "play", marks=pytest.mark.exhaustive),
        pytest.param("nl", "speelt", "spelen", marks=pytest.mark.exhaustive),
        ("cs", "hraje", "hrají"),
    ],
)
def test_the_verb_agrees_with_a_team_and_with_one_child(serve, device, language, plays, play):
    teacher = Teacher(server := serve())
    ana, bo, cy = teacher.set_up(["Ana", "Bo", "Cy"])
    server.run("shell", "--command", f"School.objects.update(language={language!r})")
    terms = LESSON | {"teams": "tablet"}
    board = teacher.post(f"{teacher.class_path}lessons/new/", **terms)
    team, alone = device(), device()
    for page, code in ((team, ana), (team, bo), (alone, cy)):
        page.goto(f"{address(server)}/card/?friend#{code}")
        page.wait_for_url("**/play/**")
    expect(team.locator(".on-this-tablet li")).to_have_count(2)
    expect(alone.locator("#whats-next")).to_be_visible()
    teacher.post(board.url.path.replace("projector/", "control/"), do="deal")
    seat = alone.locator(".seat-name", has_text="&").text_content()
    pair = re.search(r"Ana & Bo|Bo & Ana", seat)[0]  # their order is drawn
    verbs = {}

    def step():
        for page in (team, alone):
            take_a_step(page, 7)
            for told in page.locator("#announcements p").all_text_contents():
                verbs.update(re.findall(rf"^({pair}|Cy) (\w+) \d+\.", told))

    play_until(lambda: len(verbs) == 2, [step], seconds=60)
    assert verbs == {pair: play, "Cy": plays}
