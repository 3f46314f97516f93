"""From an empty data folder to a parent's report, in Chromium against the real server."""

import json
import signal
from functools import partial

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.helpers import PASSWORD
from tests.system.browsing import (
    address,
    assert_accessible,
    assert_fits,
    go_straight_to_homework,
    hand,
    has_ended,
    play_until,
    take_a_step,
)


def set_up_class(teacher, link):
    teacher.goto(link)
    assert_accessible(teacher)
    teacher.get_by_label("School name").fill("Oak School")
    teacher.get_by_label("Your name").fill("Ms Vale")
    teacher.get_by_label("E-mail address").fill("vale@oak.example")
    teacher.get_by_label("Password").fill(PASSWORD)
    teacher.click("text=Create the school")

    teacher.get_by_label("Class name").fill("5a")
    teacher.get_by_label("Pupils", exact=True).fill("Ana Nováková\nBo de Wit\nCy Okafor\nDi Pham")
    expect(teacher.locator("#preview")).to_contain_text("4 new pupils")
    teacher.click("text=Save the class list")
    expect(teacher.locator(".login-card .qr")).to_have_count(4)
    assert_accessible(teacher)
    codes = teacher.locator(".login-card .code").all_inner_texts()

    teacher.click("text=Assign a game")
    teacher.get_by_role("checkbox", name="7", exact=True).check()
    teacher.click("text=More options")
    teacher.get_by_label("Finished games").check()
    teacher.get_by_label("How many games?").fill("1")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Assign", exact=True).click()
    expect(teacher.get_by_text("Done: 0 of 4")).to_be_visible()
    teacher.click("text=Progress")
    return codes


@pytest.mark.slow
def test_assign_play_see_the_numbers_and_print_the_report(serve, device, tmp_path):
    server, teacher = serve(), device("projector")
    codes = set_up_class(teacher, address(server) + server.printed(r"/set-up/\S+")[0])

    pupils = [device("phone"), device("phone"), device(), device(reduced_motion="no-preference")]
    ana = pupils[0]
    for page, code in zip(pupils, codes, strict=True):
        if page is ana:
            page.goto(address(server))
            page.get_by_label("Type the code").fill(code.lower())
            page.click("text=Go")
        else:
            page.goto(f"{address(server)}/card/#{code}")
        go_straight_to_homework(page, "classmates")
    for page in pupils:
        expect(page.locator("#hand .card")).to_have_count(10)
    ana.click('.intro [data-index="1"]')
    expect(ana.locator(".feedback")).to_contain_text("6 + 1 = 7 = 1 × 7")
    ana.click('.intro [data-index="2"]')
    ana.click('.intro [data-index="4"]')  # from 11, over a 14 that is not shown
    expect(ana.locator(".intro")).to_have_count(0)
    assert_fits(ana)
    assert_accessible(ana)

    steps = [partial(take_a_step, page, 7, careless=page is ana) for page in pupils]
    play_until(
        lambda: len(hand(ana)) == 7,
        [partial(step, keep=7) if step is steps[0] else step for step in steps],
    )
    held = hand(ana)
    ana.reload()
    expect(ana.locator("#hand .card-value")).to_have_text(list(map(str, held)))
    server.stop(signal.SIGKILL)
    expect(ana.locator("#offline")).to_be_visible()
    expect(teacher.locator("#out-of-date")).to_be_visible()
    server.start()
    expect(teacher.locator("#out-of-date")).to_be_hidden()
    play_until(lambda: all(map(has_ended, pupils)), steps)

    expect(teacher.locator("#grid td a")).to_have_count(4)
    assert_accessible(teacher)
    (tmp_path / "games").write_text(server.run("export_games").stdout)
    replayed = json.loads(server.run("replay", "games", "--json").stdout)
    assert list(map(int, ana.locator(".results b").all_inner_texts())) == replayed["scores"]
    assert sum(map(replayed["verdicts"].count, ("ok", "error", "forced"))) == 4 * 10
    assert list(map(int, ana.locator(".results .stars").all_inner_texts())) == replayed["stars"]
    assert replayed["stars"].count(0) == 1  # Ana is careless

    teacher.click("text=Ana Nováková")
    errors = replayed["verdicts"].count("error")
    expect(teacher.get_by_text(f"{errors} of {errors} choice")).to_be_visible()
    assert_accessible(teacher)
    teacher.click("text=Report for parents")
    with teacher.expect_download() as download:
        teacher.click("text=Download the PDF")
    (page,) = PdfReader(download.value.path()).pages
    assert "Ana Nováková" in page.extract_text()

    teacher.get_by_role("link", name="Reports").click()
    assert_accessible(teacher)
    teacher.click("text=All in one file to print")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download").click()
    assert len(PdfReader(download.value.path()).pages) == 4
