"""A family's mail arrives, or someone is told. Against a real mail server on loopback."""

from datetime import date, timedelta

import pytest
from django.urls import reverse

from accounts.classes.actions import add_pupils
from accounts.classes.rosters.roster import Entry
from accounts.mail.pace import NoTurn
from accounts.staff import mail as staff_mail
from benchmarks.harness.waiting import free_port
from games.plans.actions import save_plan
from games.plans.weeks import Week
from games.progress.models import Freshness
from games.reports import subscriptions
from games.reports.models import FamilyMail
from tests.helpers import browser_of
from tests.mail_server import HANG_UP
from tests.racing import at_once
from tests.reports.families import ADDRESS, families_page, home_page, run_job, subscribe, wait


@pytest.mark.parametrize(
    ("stage", "answer", "words"),
    [
        ("to_recipient", f"554 5.7.1 <{ADDRESS}>: Relay access denied", "not willing"),
        ("to_recipient", "530 5.7.0 Authentication required", "user name and password"),
        ("to_sender", "530 5.7.57 Client not authenticated", "user name and password"),
        ("to_text", "554 5.2.252 SendAsDenied", "as the sender"),
        ("to_text", "451 4.3.0 Later", "just now"),
        ("to_recipient", HANG_UP, "cannot be reached"),
    ],
)
def test_the_servers_fault_stops_nobody_is_shown_and_is_made_up_for(
    links, clock, server, client, owner, ana, stage, answer, words
):
    setattr(server, stage, answer)
    wait(clock, days=7)
    assert client.get(links[0]).status_code == 200
    page = families_page(owner, ana)
    assert (words in page, "Next mail" in page) == (True, False)
    assert "not reaching every family of 5a" in home_page(owner)
    assert words in home_page(owner)
    status = browser_of(owner).get(reverse("accounts:mail")).text
    assert (words in status, ADDRESS in status) == (True, False)

    server.mend()
    for _hour in range(3):
        wait(clock, hours=1)
    assert len(server.inbox) == 2
    assert "Next mail" in families_page(owner, ana)
    assert "See why" not in home_page(owner)


def test_a_colleague_hears_nothing_of_another_classs_mail(weekly, clock, server, colleague):
    server.to_recipient = "554 5.7.1 Relay access denied"
    wait(clock, days=3)
    assert "See why" not in home_page(colleague)


def test_a_server_that_is_away_is_shown_for_every_family(clock, server, settings, owner, pupils):
    for pupil in pupils:
        subscriptions.enter(pupil, ADDRESS, "week", by=owner)
    options = settings.MAILERS["default"]["OPTIONS"]
    port, options["port"] = options["port"], free_port()
    run_job()
    assert families_page(owner, pupils[0]).count("cannot be reached") == 4
    options["port"] = port
    wait(clock, hours=1)
    assert len(server.inbox) == 4


@pytest.mark.parametrize(
    ("answer", "words"), [(HANG_UP, "has not said whether"), ("554 5.7.1 Spam", "perhaps as spam")]
)
def test_a_mail_that_was_read_is_not_offered_again_but_the_next_one_is(
    weekly, clock, server, owner, ana, answer, words
):
    server.to_text = answer
    wait(clock, days=3)
    server.mend()
    wait(clock, hours=5)
    assert server.offered == 1
    assert words in families_page(owner, ana)
    wait(clock, days=7)
    assert server.offered == 2


@pytest.mark.django_db(transaction=True)
def test_all_workers_and_kinds_together_stay_under_thirty_a_minute(
    clock, server, owner, school_class
):
    add_pupils(
        school_class, [Entry(f"Child {letter}", "") for letter in "abcdefghijklmnopqrstuvwxyz"]
    )
    for pupil in school_class.pupils:
        subscriptions.enter(pupil, f"{pupil.id}@home.example", "week", by=owner)
    at_once(*[run_job] * 3)
    wait(clock, seconds=30)
    wait(clock, seconds=1)
    assert len(server.inbox) == 20
    for _mail in range(8):
        staff_mail.send_test(owner, owner.email)
    with pytest.raises(NoTurn):
        staff_mail.send_test(owner, owner.email)
    wait(clock, seconds=61)
    families = [mail["To"] for mail in server.inbox if mail["To"] != owner.email]
    assert len(families) == len(set(families)) == 30
    assert not FamilyMail.objects.exclude(trouble="").exists()


def plan_holidays(school_class, first_monday, *holidays):
    weeks = [Week(holiday=each) for each in holidays]
    save_plan(school_class, starts_on=first_monday, weeks=weeks)


def days_with_mail(clock, server, days):
    sent = []
    for _quarter in range(days * 4):
        wait(clock, hours=6)
        sent += [f"{clock.now:%m-%d}"] * (len(server.inbox) - len(sent))
    return sent


@pytest.mark.parametrize(
    ("every", "days"),
    [("week", ["10-09", "10-16", "10-23", "11-13", "11-20"]), ("month", ["11-13"])],
)
def test_no_report_goes_in_a_holiday_and_a_monthly_one_is_only_late(
    clock, server, owner, ana, school_class, every, days
):
    plan_holidays(school_class, date(2026, 10, 26), True, True, False, False)
    subscribe(ana, owner, every=every)
    assert days_with_mail(clock, server, 46) == days


def test_after_the_plans_last_week_a_report_goes_only_if_the_child_has_gone_on(
    clock, server, owner, ana, school_class
):
    plan_holidays(school_class, date(2026, 10, 5), False)
    subscribe(ana, owner, every="week")
    assert days_with_mail(clock, server, 14) == ["10-09"]
    server.inbox.clear()
    Freshness.objects.create(pupil=ana, last_played_on=date(2026, 10, 19))
    assert days_with_mail(clock, server, 14) == ["10-23"]


def test_the_page_gives_the_friday_after_the_holiday(weekly, owner, ana, school_class):
    plan_holidays(school_class, date(2026, 10, 5), True, True)
    assert "Next mail: Friday 23 October" in families_page(owner, ana)


def test_a_request_waits_for_the_end_of_a_holiday(clock, server, owner, ana, school_class):
    plan_holidays(school_class, date(2026, 10, 5), True)
    subscriptions.enter(ana, ADDRESS, "week", by=owner)
    assert "asked on Monday 12 October" in families_page(owner, ana)
    assert days_with_mail(clock, server, 10) == ["10-12"]


def test_a_retry_does_not_run_into_a_holiday(weekly, clock, server, school_class):
    plan_holidays(school_class, date(2026, 10, 12), True, False)
    server.to_recipient = "451 Later"
    wait(clock, days=3)
    server.mend()
    clock.now += timedelta(days=2)
    assert days_with_mail(clock, server, 12) == ["10-23"]
