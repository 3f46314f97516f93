"""What a teacher does with her own class."""

from functools import partial

from playwright.sync_api import expect

from tests.helpers import PASSWORD
from tests.system.browsing import hand, play_until, take_a_step, wait_for_turn

GIVEN = ["Anna-Magdalena", "Bartholomeus", "Eliška", "Jip", "Mohammed-Amine", "Tomáš", "Zoë"]
FAMILY = [
    "van den Heuvel-Oosterbeek",
    "Nováková-Štěpánková",
    "Okoro",
    "Phạm",
    "Wolfeschlegelsteinhausen",
]
NAMES = [f"{given}\t{family}" for family in FAMILY for given in GIVEN]
A_MINUTE_PASSES = """from datetime import timedelta as t; from django.utils.timezone import now
Table.objects.update(turn_started_at=now() - t(seconds=45), woken_at=now() - t(seconds=45))"""


def set_up(week):
    her, tap = week.her, partial(week.tap, week.her)
    week.visit(her, "/", "no-school-yet")
    (link,) = week.server.printed(r"/set-up/\S+")
    week.visit(her, link, "set-up")
    week.fill(her, school="De Regenboog", name="Ms Vale", email="v@oak.example", password="short")
    tap("Create the school", "set-up-refused")
    expect(her.locator(".errorlist")).to_have_text(week.look.say("That password is too short."))
    expect(her.locator(".errorlist")).to_be_in_viewport()
    week.fill(her, password=PASSWORD)
    tap("Create the school", "new-class")
    week.visit(her, "/classes/", "no-classes")
    tap("Make your first class")
    her.set_input_files("[name=file]", {"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-1.4"})
    expect(her.locator("#preview .error")).to_be_in_viewport()
    week.look(her, "list-refused")
    her.reload()
    week.fill(her, name="Groep 5/6", names="\n".join(["Voornaam\tAchternaam", *NAMES]))
    expect(her.locator("#preview li")).to_have_count(35)
    week.look(her, "list-preview")
    tap("Save the class list")
    expect(her.locator(".login-card")).to_have_count(35)
    week.look(her, "login-cards")
    week.codes = her.locator(".login-card .code").all_inner_texts()
    week.names = [" ".join(n.split()) for n in her.locator(".login-card .who").all_inner_texts()]
    week.pictures = [
        [picture.get_attribute("alt") for picture in card.locator(".secret img").all()]
        for card in her.locator(".login-card").all()
    ]
    week.class_path = her.url.removeprefix(week.url).removesuffix("cards/")
    for path in ("", "assignments/", "positions/"):
        week.visit(her, week.class_path + path, f"empty-{path.strip('/') or 'progress'}")
    her.goto(f"{week.url}{week.class_path}columns/")
    tap("Only I can see this screen", "empty-columns")
    tap("Open the first check", "column-check-open")


def lesson(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(week.url + week.class_path)
    week.taps = 1  # the multiple
    tap("Start a lesson", "new-lesson")
    her.check("[name=multiple][value='3']")
    tap("Start", "lobby")
    assert week.taps == 3
    door = f"/join/{her.inner_text('.lesson-code')}/"

    shared = week.child(1)
    week.look(shared, "waiting")
    week.tap(shared, "Add a friend", "names")
    shared.locator("a.name").last.click()
    week.look(shared, "pictures")
    week.tap(shared, "Ask my teacher", "knock")
    tap("The wall", "curtain")
    tap("Only I can see this screen", "wall-with-a-knock")
    tap("Let in")
    expect(shared.locator(".on-this-tablet li")).to_have_count(2)
    expect(her.locator(".children li")).to_have_count(33)
    tap("Arrange the tables", "seating")
    tap("Deal the cards", "wall")
    play_until(shared.locator(".handover").count, [partial(skip_intro, shared)])
    week.look(shared, "pass-the-tablet")
    wait_for_turn(shared)
    tap("Pause", "wall-paused")
    shared.wait_for_selector("#paused")
    week.look(shared, "eyes-on-the-teacher")
    tap("Carry on")

    late = week.child(2)
    play_until(late.locator(".intro").count, [])
    week.server.run("shell", "--command", A_MINUTE_PASSES)
    her.wait_for_selector(".needs-teacher button")
    week.look(her, "wall-with-a-stuck-child")
    tap("Let a bot play this turn")
    held = hand(late)
    late.close()
    expect(week.child(2).locator("#hand .card-value")).to_have_text(list(map(str, held)))
    tap("Last game", "last-game")
    tap("Projector", "projector")
    tap("End now", "lesson-over")
    week.visit(shared, door, "code-over")

    her.goto(f"{week.url}{week.class_path}lessons/new/")
    her.check("[name=multiple][value='7']")
    tap("Seating, teams and variants")
    her.check("[name=layout][value=projector]")
    week.look(her, "lesson-variants")
    tap("Start with these choices")
    for _tap in range(2):
        her.locator(".my-turn #hand .card").first.click()
    expect(her.locator(".total b")).to_have_text("1")
    week.look(her, "one-pile")
    her.locator(".end-now").click()
    tap("The wall")
    tap("Only I can see this screen", "wall-over")


def skip_intro(page):
    if page.locator(".intro").count():
        take_a_step(page, 3)


def planning(week):
    her, tap = week.her, partial(week.tap, week.her)
    week.server.python("tests.system.weeks_of_play")
    play_until(lambda: not week.server.health()["job_backlog"], [])
    week.visit(her, week.class_path, "progress")
    class_page = her.url
    for measure in ("errors", "hesitation"):
        her.click(f"#show-{measure}")
        week.look(her, f"progress-{measure}")
    her.locator(".fact-map td.missing a").first.click()
    week.look(her, "who-knows-a-fact")
    her.goto(class_page)
    her.locator(".monday .names a").first.click()
    week.look(her, "child")
    child_page = her.url
    her.click("#games summary")
    her.locator(".game-line").first.click()
    week.look(her, "replay")
    her.goto(child_page)
    tap("Aids", "aids")
    for aid in her.get_by_role("checkbox").all():
        aid.check()
    tap("Save")
    her.goto(child_page)
    helped = week.child(week.names.index(her.inner_text("h2.who").strip()))
    for button in her.locator("[name=work]").all():  # none, if the child has that work already
        button.click()
    week.look(her, "work-set")
    helped.reload()
    week.tap(helped, "Play with classmates")
    helped.wait_for_selector(".waiting")
    week.look(helped, "waiting-for-classmates")
    week.tap(helped, "Start now")
    helped.wait_for_selector(".aids *")
    week.look(helped, "table-with-aids")
    helped.close()
    her.goto(child_page)
    tap("Report for parents", "report")
    for path in ("positions/", "sheet/", "tables-check/", "timed-checks/"):
        week.visit(her, week.class_path + path, f"class-{path.strip('/')}")
    her.goto(f"{week.url}{week.class_path}columns/")
    tap("Only I can see this screen")
    tap("Close the first check", "column-check-playing")
    tap("Open the second check")
    tap("Close it and see the result", "column-check-result")
    tap("Reports", "reports")
    tap("Languages and e-mail", "families")
    tap("Back to the reports")
    tap("All in one file to print")
    her.wait_for_selector("#job a")
    week.save_pdf(her, "Download", "reports")
    week.look(her, "file")
    week.visit(her, "/real-cards/", "real-cards")


def groups_and_plan(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(week.url + week.class_path)
    tap("Plan", "no-plan")
    tap("Groups", "no-groups")
    tap("Propose groups", "groups")
    her.locator(".columns .members select").first.select_option(index=2)
    tap("Save the groups")
    her.select_option("[name=template]", index=1)
    tap("Fill the grid", "plan-not-saved")
    tap("Start the plan")
    tap("Goal for the year, and how much work", "plan")
    tap("Groups")
    tap("Propose again", "groups-proposed-again")

    tap("Pupils")
    tap("Add one pupil", "new-pupil")
    week.fill(her, given=GIVEN[0], family=FAMILY[0])
    her.press("[name=family]", "Enter")
    her.wait_for_selector("[name=besides]")
    week.look(her, "new-pupil-with-a-namesake")


def paper(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(week.url + week.class_path)
    tap("Paper", "no-sheets")
    with her.expect_download():
        her.locator("button[name=week]").first.click()
    her.reload()
    her.locator(".sheet-names a").first.click()
    her.locator("[name=wrong]").nth(5).check()
    week.look(her, "marking")
    tap("Save, and next")
    her.wait_for_selector(".sheet-names .secure")
    her.locator("nav .button").click()
    week.look(her, "sheets")
