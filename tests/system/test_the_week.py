"""A teacher's week from an empty database, with every screen looked over on the way.

It runs in Czech on a phone. `WALK=nl:tablet` or `WALK=en:projector` walks it otherwise.
"""

import os
import re
from functools import partial

import pyotp
import pytest
from playwright.sync_api import expect

from accounts.access.audience import routes
from schoolgames.urls import urlpatterns
from tests.accounts.provider import CLIENT_ID, CLIENT_SECRET, running_provider
from tests.helpers import PASSWORD
from tests.system.browsing import address, hand, has_ended, play_until, take_a_step, wait_for_turn
from tests.system.inspection import Inspector

pytestmark = [pytest.mark.own_deployment, pytest.mark.exhaustive, pytest.mark.timeout(900)]

LANGUAGE, SCREEN = os.environ.get("WALK", "cs:phone").split(":")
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
# Routes that are no page: they redirect, or answer with data or a file.
NO_PAGES = """front_door healthz script_messages sign_out hand_back manage_staff co_teachers
bring_back delete_class replace_card remove_pupil link_provider set_work recalculate export_metrics
order_file open_or_close control let_in stand_in note report report_link news where classmates
leave snapshot message"""


class Week:
    def __init__(self, server, device):
        self.server, self.device, self.url = server, device, address(server)
        self.look = Inspector(LANGUAGE)
        self.her = self.browser()
        self.taps = 0

    def browser(self, screen=SCREEN):
        page = self.device(screen, locale=LANGUAGE)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def tap(self, page, english, then=None):
        """Taps the link or button with these words, and looks at where it leads."""
        self.taps += 1
        words = re.compile(rf"^\s*{re.escape(self.look.say(english))}")
        page.locator("a, button, summary").filter(has_text=words, visible=True).first.click()
        if then:
            self.look(page, then)

    def fill(self, page, **fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)

    def visit(self, page, path, name):
        page.goto(self.url + path)
        self.look(page, name)

    def child(self, index):
        page = self.browser()
        page.goto(f"{self.url}/card/#{self.codes[index]}")
        page.wait_for_url("**/play/**")
        return page

    def set_up(self):
        her, tap = self.her, partial(self.tap, self.her)
        self.visit(her, "/", "no-school-yet")
        (link,) = self.server.printed(r"/set-up/\S+")
        self.visit(her, link, "set-up")
        self.fill(
            her, school="De Regenboog", name="Ms Vale", email="v@oak.example", password="short"
        )
        tap("Create the school", "set-up-refused")
        expect(her.locator(".errorlist")).to_have_text(self.look.say("That password is too short."))
        expect(her.locator(".errorlist")).to_be_in_viewport()
        self.fill(her, password=PASSWORD)
        tap("Create the school", "new-class")
        self.visit(her, "/classes/", "no-classes")
        tap("Make your first class")
        her.set_input_files("[name=file]", {"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-1.4"})
        expect(her.locator("#preview .error")).to_be_in_viewport()
        self.look(her, "list-refused")
        her.reload()
        self.fill(her, name="Groep 5/6", names="\n".join(["Voornaam\tAchternaam", *NAMES]))
        expect(her.locator("#preview li")).to_have_count(35)
        self.look(her, "list-preview")
        tap("Save the class list")
        expect(her.locator(".login-card")).to_have_count(35)
        self.look(her, "login-cards")
        self.codes = her.locator(".login-card .code").all_inner_texts()
        self.names = [
            " ".join(n.split()) for n in her.locator(".login-card .who").all_inner_texts()
        ]
        self.class_path = her.url.removeprefix(self.url).removesuffix("cards/")
        for path in ("", "assignments/", "positions/", "columns/"):
            self.visit(her, self.class_path + path, f"empty-{path.strip('/') or 'progress'}")
        tap("Open the first check", "column-check-open")

    def homework(self):
        her = self.her
        self.tap(her, "Assign a game", "assign")
        her.locator("form.panel > p > button").first.click()
        self.look(her, "assign-refused")
        her.check("[name=multiple][value='7']")
        self.fill(her, answers="5")
        her.press("[name=answers]", "Enter")
        her.wait_for_url("**/assignments/")
        her.locator(".work summary").first.click()
        self.look(her, "assignments")
        self.tap(her, "Edit", "edit-assignment")

        child = self.child(0)
        self.look(child, "child-home")
        self.tap(child, "What do we know about you?", "privacy")
        self.visit(child, "/play/columns/", "column-sums")
        child.goto(self.url)
        self.tap(child, "Play with robots")
        self.play_by_keyboard(child, 7, "multiples")
        self.tap(child, "Home", "homework-done")
        self.visit(child, "/play/practice/tens/5/", "ladder-of-tens")
        self.tap(child, "A duel")
        self.play_by_keyboard(child, None, "tens")
        self.tap(child, "Home")
        self.tap(child, "Sign out")
        self.fill(child, code="AAAA")
        self.tap(child, "Go", "wrong-card")

    def play_by_keyboard(self, child, multiple, game):
        """To the end, with mistakes, looking at each kind of panel the first time it comes."""
        sights = {
            ".intro": "intro",
            ".my-turn": "turn",
            ".lesson-note .sum": "sum",
            ".traps": "traps",
            ".times": "times",
            "#tray .lesson": "teaching",
        }
        sights |= {".tally": "tally"}
        child.wait_for_selector(".intro")
        told = set()

        def step():
            for selector in [each for each in sights if child.locator(each).first.is_visible()]:
                self.look(child, f"{game}-{sights.pop(selector)}")
            told.update(child.locator("#announcements p").all_text_contents())
            take_a_step(child, multiple, careless=True, keyboard=True)

        play_until(partial(has_ended, child), [step])
        assert self.look.say("Your turn!") in told
        self.look(child, f"{game}-ending")
        self.tap(child, "Look back", f"{game}-review")

    def lesson(self):
        her, tap = self.her, partial(self.tap, self.her)
        her.goto(self.url + self.class_path)
        self.taps = 1  # the multiple
        tap("Start a lesson", "new-lesson")
        her.check("[name=multiple][value='3']")
        tap("Start", "lobby")
        assert self.taps == 3
        door = f"/join/{her.inner_text('.lesson-code')}/"

        shared = self.child(1)
        self.look(shared, "waiting")
        self.tap(shared, "Add a friend", "names")
        shared.locator("a.name").last.click()
        self.look(shared, "pictures")
        self.tap(shared, "Ask my teacher", "knock")
        tap("The wall", "wall-with-a-knock")
        tap("Let in")
        expect(shared.locator(".on-this-tablet li")).to_have_count(2)
        expect(her.locator(".children li")).to_have_count(33)
        tap("Arrange the tables", "seating")
        tap("Deal the cards", "wall")
        play_until(shared.locator(".handover").count, [partial(self.skip_intro, shared)])
        self.look(shared, "pass-the-tablet")
        wait_for_turn(shared)
        tap("Pause", "wall-paused")
        shared.wait_for_selector("#paused")
        self.look(shared, "eyes-on-the-teacher")
        tap("Carry on")

        late = self.child(2)
        play_until(late.locator(".intro").count, [])
        self.server.run("shell", "--command", A_MINUTE_PASSES)
        her.wait_for_selector(".needs-teacher button")
        self.look(her, "wall-with-a-stuck-child")
        tap("Let a bot play this turn")
        held = hand(late)
        late.close()
        expect(self.child(2).locator("#hand .card-value")).to_have_text(list(map(str, held)))
        tap("Last game", "last-game")
        tap("Projector", "projector")
        tap("End now", "lesson-over")
        self.visit(shared, door, "code-over")

        her.goto(f"{self.url}{self.class_path}lessons/new/")
        her.check("[name=multiple][value='7']")
        tap("Seating, teams and variants")
        her.check("[name=layout][value=projector]")
        self.look(her, "lesson-variants")
        tap("Start with these choices")
        for _tap in range(2):
            her.locator(".my-turn #hand .card").first.click()
        expect(her.locator(".total b")).to_have_text("1")
        self.look(her, "one-pile")
        her.locator(".pile-controls a").click()
        tap("End now", "wall-over")

    def skip_intro(self, page):
        if page.locator(".intro").count():
            take_a_step(page, 3)

    def planning(self):
        her, tap = self.her, partial(self.tap, self.her)
        self.server.python("tests.system.weeks_of_play")
        play_until(lambda: not self.server.health()["job_backlog"], [])
        self.visit(her, self.class_path, "progress")
        class_page = her.url
        for measure in ("errors", "hesitation"):
            her.click(f"#show-{measure}")
            self.look(her, f"progress-{measure}")
        her.locator(".fact-map td.missing a").first.click()
        self.look(her, "who-knows-a-fact")
        tap("Print a sheet", "sheet")
        her.goto(class_page)
        her.locator(".monday .names a").first.click()
        self.look(her, "child")
        child_page = her.url
        her.click("#games summary")
        her.locator(".game-line").first.click()
        self.look(her, "replay")
        her.goto(child_page)
        tap("Aids", "aids")
        for aid in her.get_by_role("checkbox").all():
            aid.check()
        tap("Save")
        her.goto(child_page)
        helped = self.child(self.names.index(her.inner_text("h2.who").strip()))
        for button in her.locator("[name=work]").all():  # none, if the child has that work already
            button.click()
        self.look(her, "work-set")
        helped.reload()
        self.tap(helped, "Play with classmates")
        helped.wait_for_selector(".waiting")
        self.look(helped, "waiting-for-classmates")
        self.tap(helped, "Start now")
        helped.wait_for_selector(".aids *")
        self.look(helped, "table-with-aids")
        helped.close()
        her.goto(child_page)
        tap("Report for parents", "report")
        self.visit(her, f"{self.class_path}positions/", "positions")
        her.goto(f"{self.url}{self.class_path}columns/")
        tap("Close the first check", "column-check-playing")
        tap("Open the second check")
        tap("Close it and see the result", "column-check-result")
        tap("Reports", "reports")
        tap("Languages and e-mail", "families")
        tap("Back to the reports")
        tap("All in one file to print")
        with her.expect_download() as download:
            her.wait_for_selector("#job a")
            tap("Download", "file")
        if folder := os.environ.get("SCREENSHOTS"):
            download.value.save_as(f"{folder}/reports.pdf")
        self.visit(her, "/real-cards/", "real-cards")

    def colleagues(self):
        her, tap, other = self.her, partial(self.tap, self.her), self.browser()
        self.visit(her, f"{self.class_path}pupils/", "pupils")
        tap("Today", "pass-link")
        tap("Copy")
        expect(her.locator("[data-copy]")).to_have_text(self.look.say("Copied"))
        self.visit(other, her.input_value("#address").removeprefix(self.url), "pass")
        self.tap(other, "Start a lesson", "substitute")
        self.tap(other, "Sign out", "sign-in")
        self.tap(other, "Forgotten your password?", "forgotten")
        self.visit(other, "/sign-in/school/", "which-school")

        with running_provider() as provider:
            options = ["--name", "Entree", "--issuer", provider.issuer, "--client-id", CLIENT_ID]
            assert self.server.run(
                "set_provider", "v@oak.example", *options, input=CLIENT_SECRET
            ).stdout
            her.goto(f"{self.url}/staff/")
            tap("Invite a colleague", "invitation-link")
            self.visit(other, her.input_value("#address").removeprefix(self.url), "invitation")
            self.fill(other, name="Mr Elm", email="elm@oak.example")
            other.click("[name=provider]")
            other.wait_for_url("**/classes/")
        her.goto(f"{self.url}{self.class_path}pupils/")
        her.click("[name=add]")
        other.reload()
        expect(other.locator(".tile")).to_contain_text("Groep 5/6")
        self.visit(other, "/settings/", "settings-of-a-colleague")
        self.visit(other, "/sign-in/school/done/", "not-admitted")

        self.visit(her, "/settings/", "settings")
        tap("New password", "new-password")
        her.go_back()
        tap("Tokens for other programs")
        self.fill(her, name="Administratie")
        tap("Make a token", "tokens")
        her.goto(f"{self.url}/settings/")
        tap("Turn on", "second-factor")
        self.fill(her, code=pyotp.TOTP(her.inner_text(".factor-key b").replace(" ", "")).now())
        tap("Turn on", "recovery-codes")
        tap("Done")
        her.wait_for_url("**/settings/")
        other.goto(f"{self.url}/sign-in/")
        self.fill(other, email="v@oak.example", password=PASSWORD)
        self.tap(other, "Sign in", "factor-code")
        for path in ("/nothing/", "/set-up/used/", "/pass/over/", "/reports/gone/"):
            self.visit(other, path, f"gone-{path.split('/')[1]}")
        self.visit(other, "/reports/mailed/gone/", "gone-mailed")
        self.visit(other, "/reports/stop/done/", "mail-stopped")

    def years_end(self):
        her, tap = self.her, partial(self.tap, self.her)
        her.goto(f"{self.url}{self.class_path}pupils/")
        tap("Rename the class", "rename")
        her.go_back()
        tap("Edit", "edit-pupil")
        tap("Merge two records", "merge")
        her.go_back()
        tap("Export or erase", "export-or-erase")
        with her.expect_download():
            tap("Download")
        her.reload()
        self.fill(her, given=her.inner_text("h1").split()[0])
        tap("Erase", "classes")
        tap("New school year", "move-up")
        tap("Move them", "moved-up")
        expect(her.locator(".tile", has_text="Groep 6/7")).to_contain_text("34")
        tap("Undo an import or a move", "changes")
        tap("Undo…", "undo-change")
        tap("Classes")
        tap("Staff", "staff")


def test_every_screen_of_the_week_is_accessible_whole_and_translated(serve, device):
    week = Week(serve(no_proxy="127.0.0.1"), device)
    for part in (
        week.set_up,
        week.homework,
        week.lesson,
        week.planning,
        week.colleagues,
        week.years_end,
    ):
        part()
    assert week.look.faults == [], "\n".join(week.look.faults)
    named = {pattern.name for route, pattern in routes(urlpatterns) if not route.startswith("api/")}
    seen = {name.rpartition(":")[2] for name in week.look.routes}
    unseen = sorted(named - seen - {None, *NO_PAGES.split()})
    assert unseen == [], " ".join(unseen)
