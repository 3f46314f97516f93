"""What an administrator does for the whole school."""

from functools import partial

import pyotp
from playwright.sync_api import expect

from tests.accounts.provider import CLIENT_ID, CLIENT_SECRET, running_provider
from tests.helpers import PASSWORD

ENROLLED_LONG_AGO = """from datetime import timedelta as t; from django.utils.timezone import now
Enrolment.objects.update(started_on=(now() - t(days=300)).date())"""


def before_there_is_one(week):
    (link,) = week.server.printed(r"/set-up/\S+")
    week.her.goto(week.url + link)
    week.tap(week.her, "Restore from a backup", "restore")
    week.her.set_input_files("[name=file]", {"name": "a.age", "mimeType": "", "buffer": b"Dear"})
    week.tap(week.her, "Restore", "restore-refused")


def colleagues(week):
    her, tap, other = week.her, partial(week.tap, week.her), week.browser()
    week.visit(her, f"{week.class_path}pupils/", "pupils")
    tap("Today", "pass-link")
    tap("Copy")
    expect(her.locator("[data-copy]")).to_have_text(week.look.say("Copied"))
    week.visit(other, her.input_value("#address").removeprefix(week.url), "pass")
    week.tap(other, "Start a lesson", "substitute")
    week.tap(other, "Sign out", "sign-in")
    week.tap(other, "Forgotten your password?", "forgotten")
    week.visit(other, "/sign-in/school/", "which-school")

    with running_provider() as provider:
        options = ["--name", "Entree", "--issuer", provider.issuer, "--client-id", CLIENT_ID]
        assert week.server.run(
            "set_provider", "v@oak.example", *options, input=CLIENT_SECRET
        ).stdout
        her.goto(f"{week.url}/staff/")
        tap("Invite a colleague", "invitation-link")
        week.visit(other, her.input_value("#address").removeprefix(week.url), "invitation")
        week.fill(other, name="Mr Elm", email="elm@oak.example")
        other.click("[name=provider]")
        other.wait_for_url("**/classes/")
    her.goto(f"{week.url}{week.class_path}pupils/")
    her.click("[name=add]")
    other.reload()
    expect(other.locator(".tile")).to_contain_text("Groep 5/6")
    week.visit(other, "/settings/", "settings-of-a-colleague")
    week.visit(other, "/sign-in/school/done/", "not-admitted")

    week.visit(her, "/settings/", "settings")
    tap("New password", "new-password")
    her.go_back()
    tap("Change the e-mail address", "new-email")
    her.go_back()
    tap("Tokens for other programs")
    week.fill(her, name="Administratie")
    tap("Make a token", "tokens")
    her.goto(f"{week.url}/settings/")
    tap("Turn on", "second-factor")
    week.fill(her, code=pyotp.TOTP(her.inner_text(".factor-key b").replace(" ", "")).now())
    tap("Turn on", "recovery-codes")
    tap("Done")
    her.wait_for_url("**/settings/")
    other.goto(f"{week.url}/sign-in/")
    week.fill(other, email="v@oak.example", password=PASSWORD)
    week.tap(other, "Sign in", "factor-code")
    for path in ("/nothing/", "/set-up/used/", "/pass/over/", "/reports/gone/"):
        week.visit(other, path, f"gone-{path.split('/')[1]}")
    week.visit(other, "/reports/mailed/gone/", "gone-mailed")
    week.visit(other, "/reports/confirm/gone/", "gone-confirmation")
    week.visit(other, "/reports/stop/done/", "mail-stopped")


def staff(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(f"{week.url}/classes/")
    tap("Staff", "staff")
    tap("Change the e-mail address", "staff-email")
    her.go_back()
    tap("Block", "confirm-block")
    tap("Cancel")
    tap("Be a coordinator yourself")
    her.goto(f"{week.url}{week.class_path}pupils/")
    tap("Share the names")
    tap("Classes")
    tap("The whole school", "school")
    her.click("#school a")
    week.look(her, "shared-class")


def settings(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(f"{week.url}/settings/")
    tap("Change the times tables", "times-tables")
    tap("Our school teaches them differently")
    week.fill(her, table_order="2, 13")
    tap("Save", "times-tables-refused")
    tap("Leave it as it is")
    assert week.server.run("shell", "--command", ENROLLED_LONG_AGO).returncode == 0
    her.select_option("[name=school-retention_months]", "6")
    tap("Save", "shorter-retention")
    tap("Change the period")
    tap("Classes", "classes-with-children-to-erase")
    week.visit(her, "/settings/retention/", "retention")
    tap("Keep them for another period")


def backups(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(f"{week.url}/classes/")
    tap("Keep a safe copy", "backups")
    tap("Recovery sheet", "ask-for-recovery-sheet")
    week.fill(her, current=PASSWORD)
    tap("Show the sheet", "recovery-sheet")
    tap("Done")
    week.fill(her, folder="nowhere")
    tap("Use this folder", "folder-refused")
    week.fill(her, folder=str(week.server.folder))
    tap("Use this folder", "second-folder")
    with her.expect_download():
        tap("Download a copy")


def archiving(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(f"{week.url}/classes/")
    tap("Archive", "empty-archive")
    tap("Classes")
    tap("New class")
    week.fill(her, name="Groep 6/7", names="Maximiliaan van Oldenbarnevelt")
    expect(her.locator("#preview li")).to_have_count(1)
    tap("Save the class list")
    tap("Pupils")
    tap("Edit")
    tap("Take out of the class", "class-without-pupils")
    tap("Archive the class")
    her.wait_for_url("**/archive/")


def years_end(week):
    her, tap = week.her, partial(week.tap, week.her)
    her.goto(f"{week.url}{week.class_path}pupils/")
    tap("Rename the class", "rename")
    her.go_back()
    tap("Edit", "edit-pupil")
    tap("Merge two records", "merge")
    her.go_back()
    tap("Export or erase", "export-or-erase")
    with her.expect_download():
        tap("Download")
    her.reload()
    week.fill(her, given=her.inner_text("h1").split()[0])
    tap("Erase", "classes")
    tap("New school year", "move-up")
    tap("Move them", "moved-up")
    expect(her.locator(".tile", has_text="Groep 6/7")).to_contain_text("34")
    tap("Undo an import or a move", "changes")
    tap("Undo…", "undo-change")
    tap("Classes")
    tap("Archive", "archive")
    tap("Bring back", "bring-back-under-another-name")  # the class that moved up has its name now
    week.fill(her, name="Groep 8")
    tap("Bring back")
    her.wait_for_url("**/pupils/")
