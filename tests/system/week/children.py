"""What a child does outside a lesson."""

from functools import partial

from tests.system.browsing import OPEN_QUESTION, answer, has_ended, play_until, take_a_step

GOLD_ON_EVERY_TABLE = """from games.path import awards, diploma, stops
for pupil in Pupil.objects.all():
    shelf, tables = awards.Shelf(pupil), stops.table_stops(pupil.school.table_order)
    shelf.add(awards.medal_name(stop, metal) for stop in tables for metal in awards.Metal)
    diploma.hand_out(shelf)"""


def homework(week):
    her = week.her
    week.tap(her, "Assign a game", "assign")
    her.locator("form.panel > p > button").first.click()
    week.look(her, "assign-refused")
    her.check("[name=multiple][value='7']")
    week.fill(her, answers="5")
    her.press("[name=answers]", "Enter")
    her.wait_for_url("**/assignments/")
    her.locator(".work summary").first.click()
    week.look(her, "assignments")
    week.work_path = her.input_value(".work input[readonly]").removeprefix(week.url)
    week.tap(her, "Edit", "edit-assignment")

    child = week.child(0)
    week.look(child, "child-home")
    week.tap(child, "What do we know about you?", "privacy")
    week.visit(child, "/play/columns/", "column-sums")
    week.visit(child, week.work_path, "linked-homework")
    week.visit(child, "/play/assignments/nosuchwork22/", "linked-homework-gone")
    child.goto(week.url)
    meet_the_table(week, child, 7)
    week.tap(child, "Play with robots")
    play_by_keyboard(week, child, 7, "multiples")
    week.tap(child, "Home", "homework-done")
    week.visit(child, "/play/practice/tens/5/", "ladder-of-tens")
    week.tap(child, "A duel")
    play_by_keyboard(week, child, None, "tens")
    week.tap(child, "Home")
    week.tap(child, "Sign out")
    week.fill(child, code="AAAA")
    week.tap(child, "Go", "wrong-card")


def meet_the_table(week, child, table):
    def step():
        if child.locator(OPEN_QUESTION).count():
            answer(child, table)

    week.tap(child, "Meet this table first", "introduction")
    play_until(partial(has_ended, child), [step])
    week.look(child, "introduction-ending")
    play_until(lambda: not week.server.health()["job_backlog"], [])
    week.tap(child, "Home")


def play_by_keyboard(week, child, multiple, game):
    """To the end, with mistakes, looking at each kind of panel the first time it comes."""
    sights = {
        ".intro": "intro",
        ".my-turn": "turn",
        ".lesson-note .sum": "sum",
        ".track-note .sum": "bust",
        ".jumped": "question",
        ".hops-to-count": "hops",
        ".outlook p": "last-rounds",
        "#tray .lesson": "teaching",
    }
    sights |= {".tally": "tally"}
    child.wait_for_selector(".intro")
    told = set()

    def step():
        for selector in [each for each in sights if child.locator(each).first.is_visible()]:
            week.look(child, f"{game}-{sights.pop(selector)}")
        told.update(child.locator("#announcements p").all_text_contents())
        take_a_step(child, multiple, careless=True, keyboard=True)

    play_until(partial(has_ended, child), [step])
    assert week.look.say("Your turn!") in told
    week.look(child, f"{game}-ending")
    week.tap(child, "Look back", f"{game}-review")


def family_device(week):
    child = week.child(3)
    week.tap(child, "Yes, remember me", "remembered")
    week.tap(child, "Sign out", "family-names")
    child.click(".family a")
    week.look(child, "family-pictures")
    for picture in week.pictures[3]:
        child.get_by_alt_text(picture, exact=True).click()
    child.wait_for_url("**/play/")
    week.tap(child, "Sign out")  # or the lesson would seat this child too


def rewards(week):
    child = week.child(0)
    week.tap(child, "My facts", "my-facts")
    child.goto(week.url)
    week.tap(child, "My presents", "presents")
    assert week.server.run("shell", "--command", GOLD_ON_EVERY_TABLE).returncode == 0
    week.visit(child, "/play/", "home-with-a-diploma")
    week.save_pdf(child, "My diploma", "diploma")
    week.tap(child, "My presents")
    child.locator(".parcel [name=present]").first.click()
    child.wait_for_selector(".parcel", state="detached")
    week.look(child, "presents-won")
