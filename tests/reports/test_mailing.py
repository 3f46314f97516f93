"""Against a real mail server on loopback."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts import restore_journal
from accounts.classes.actions import create_class, move_pupil, take_out_of_class
from accounts.mail import sending
from accounts.staff import co_teachers
from games.personal_data import erasure, merging
from games.personal_data.export import data_of
from games.personal_data.reapplying import reapply
from games.reports import notes, subscriptions
from games.reports.models import FamilyMail
from schoolgames.common.smtp import Backend
from tests.mail_server import SITE
from tests.racing import at_once
from tests.reports.families import ADDRESS, families_page, fill_in, run_job, subscribe, wait

pytestmark = pytest.mark.usefixtures("server")


@pytest.mark.parametrize(
    ("every", "days"),
    [("week", ["10-09", "10-16", "10-23", "10-30", "11-06"]), ("month", ["11-06"])],
)
def test_mails_come_on_fridays_at_four_by_the_schools_clock(clock, owner, ana, server, every, days):
    subscribe(ana, owner, every=every)
    assert "Next mail: Friday" in families_page(owner, ana)
    sent = []
    for _hour in range(33 * 24):
        wait(clock, hours=1)
        if len(server.inbox) > len(sent):
            sent.append(f"{clock.now.astimezone(ana.school.zone):%m-%d %H:%M}")
    assert sent == [f"{day} 16:00" for day in days]
    assert [mail["To"] for mail in server.inbox] == [ADDRESS] * len(days)


def test_a_mail_is_in_the_familys_language_and_holds_no_more_than_a_given_name(
    clock, teacher, ana, server
):
    fill_in(teacher, ana, address=ADDRESS, every="week", language="nl")
    subscriptions.confirm(FamilyMail.objects.get())
    wait(clock, days=3)
    (mail,) = server.inbox
    assert mail["Subject"] == "Oak School: zo gaat het rekenen van Ana"
    assert "Novak" not in mail.get_content()


def test_a_server_that_was_off_for_weeks_sends_one(weekly, clock, server):
    wait(clock, days=22)  # a Thursday
    wait(clock, days=2)
    assert len(server.inbox) == 1


def test_mails_go_on_after_a_wrong_clock_is_put_right(weekly, clock, server):
    wait(clock, days=3650)
    wait(clock, days=-3650)
    wait(clock, days=3)
    assert len(server.inbox) == 2


def test_two_workers_that_both_find_it_due_send_one(weekly, clock, server, monkeypatch):
    connect = sending.get_connection

    def overtaken():
        monkeypatch.setattr(sending, "get_connection", connect)
        run_job()
        return connect()

    monkeypatch.setattr(sending, "get_connection", overtaken)
    wait(clock, days=3)
    assert len(server.inbox) == 1


@pytest.mark.django_db(transaction=True)
def test_workers_that_run_at_once_send_each_family_one(clock, owner, pupils, server):
    addresses = [f"family{number}@home.example" for number in range(len(pupils))]
    for pupil, address in zip(pupils, addresses, strict=True):
        subscribe(pupil, owner, address)
    clock.now += timedelta(days=3)
    at_once(*[run_job] * 4)
    assert sorted(mail["To"] for mail in server.inbox) == addresses


def test_a_worker_that_dies_after_sending_does_not_send_again(weekly, clock, server, monkeypatch):
    send = Backend.send_messages

    def send_and_die(connection, messages):
        send(connection, messages)
        raise SystemExit

    monkeypatch.setattr(Backend, "send_messages", send_and_die)
    with pytest.raises(SystemExit):
        wait(clock, days=3)
    wait(clock, days=1)
    assert len(server.inbox) == 1


def restore(rows, made_at):
    FamilyMail.objects.all().delete()
    FamilyMail.objects.bulk_create(rows)
    reapply("", made_at)


def test_a_restore_sends_nothing_again(weekly, clock, server):
    backup = list(FamilyMail.objects.all()), clock.now
    wait(clock, days=3)
    restore(*backup)
    wait(clock, days=1)
    assert len(server.inbox) == 1
    wait(clock, days=6)
    assert len(server.inbox) == 2


@pytest.mark.django_db(transaction=True)
def test_a_restore_does_not_undo_a_stop(links, clock, client):
    backup = list(FamilyMail.objects.all()), clock.now
    client.post(links[1])
    restore(*backup)
    assert not FamilyMail.objects.exists()
    assert ADDRESS not in restore_journal.text()


def test_the_teacher_hears_of_a_refused_address(weekly, clock, server, owner, ana, caplog):
    server.to_recipient = f"550 No {ADDRESS} here"
    wait(clock, days=3)
    assert "refused this address" in families_page(owner, ana)
    assert ADDRESS not in caplog.text


def test_a_link_opens_privately_for_five_weeks(links, clock, client):
    clock.now += timedelta(weeks=5)
    page = client.get(links[0])
    assert (page.status_code, page["Referrer-Policy"]) == (200, "no-referrer")
    assert client.get(re.sub(r"-\d", "-9", links[0], count=1)).status_code == 404
    clock.now += timedelta(days=2)
    assert client.get(links[0]).status_code == 404


def test_a_link_shows_a_note_that_was_fresh_and_finished_when_it_was_mailed(
    weekly, clock, server, client, owner, ana
):
    def shown(words):
        link = re.search(rf"{SITE}(\S+)", server.inbox[-1].get_content())[1]
        return words in client.get(link).text

    notes.write(ana, "Keen on sevens.", by=owner, seen="")
    wait(clock, days=3)
    assert shown("Keen on sevens.")
    wait(clock, days=1)
    notes.write(ana, "Keen, but", by=owner, seen="Keen on sevens.")
    assert not shown("Keen")
    wait(clock, days=6)
    assert shown("Keen, but")
    wait(clock, weeks=5)
    assert not shown("Keen")


def test_a_stop_link_that_was_cut_short_does_not_say_that_it_worked(links, client):
    assert client.post(f"{links[1][:-5]}/").status_code == 404
    assert FamilyMail.objects.get().address == ADDRESS


def test_opening_the_stop_link_only_asks_and_one_click_stops(links, clock, server):
    family, mail = Client(enforce_csrf_checks=True), server.inbox[0]
    assert (mail["List-Unsubscribe"].strip(), mail["List-Unsubscribe-Post"]) == (
        f"<{SITE}{links[1]}>",
        "List-Unsubscribe=One-Click",
    )
    assert "Stop these mails" in family.get(links[1]).text
    family.post(links[1].replace("-", "-0"))
    wait(clock, days=7)
    for _tap in range(2):
        assert "have stopped" in family.post(links[1], {"List-Unsubscribe": "One-Click"}).text
    wait(clock, days=7)
    assert (len(server.inbox), FamilyMail.objects.get().address) == (2, "")
    assert family.get(links[0]).status_code == 404


def test_an_old_tab_does_not_undo_a_stop(links, client, teacher, ana):
    client.post(links[1])
    page = fill_in(teacher, ana, was=ADDRESS, every="week", language="cs")
    assert "The family stopped these mails" in page.text
    assert FamilyMail.objects.get().due_at is None


def test_a_corrected_address_ends_what_the_wrong_one_got(links, client, teacher, ana):
    fill_in(teacher, ana, was=ADDRESS, address="right@home.example")
    client.post(links[1])
    assert client.get(links[0]).status_code == 404
    assert FamilyMail.objects.get().address == "right@home.example"


def test_a_bad_address_is_refused_and_still_in_its_field(teacher, ana):
    page = fill_in(teacher, ana, address="a@b.example, c@d.example").text
    assert "valid email address" in page
    assert 'value="a@b.example, c@d.example"' in page
    assert not FamilyMail.objects.exists()


def test_the_address_is_exported_moves_class_and_ends_with_leaving(links, client, owner, ana):
    move_pupil(ana, create_class(owner, "6a", []))
    assert data_of(ana, owner)["family_mail"] == {"address": ADDRESS, "every": "week", "halt": ""}
    take_out_of_class(ana)
    assert not FamilyMail.objects.exists()
    assert client.get(links[0]).status_code == 404


def test_the_address_follows_a_merge_and_its_undoing_and_is_erased(weekly, owner, ana, pupils):
    merging.merge(pupils[1], ana, owner)
    assert FamilyMail.objects.get().pupil == pupils[1]
    merging.undo(pupils[1], ana.id, owner)
    assert FamilyMail.objects.get().pupil == ana
    erasure.erase(ana, owner)
    assert not FamilyMail.objects.exists()


def test_mails_wait_when_whoever_entered_the_address_loses_the_class(
    weekly, clock, server, school_class, owner, colleague, ana, client
):
    school_class.teachers.add(colleague)
    co_teachers.remove(school_class, owner, by=colleague)
    wait(clock, days=3)
    assert server.inbox == []
    client.force_login(colleague)
    fill_in(client, ana, was=ADDRESS, resume="on")
    wait(clock, days=7)
    assert len(server.inbox) == 1


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("HTTPS", False, "no public HTTPS address"),
        ("PUBLIC_URL", "https://games.oak.local", "no public HTTPS address"),
        ("SENDS_MAIL", False, "sends no mail"),
    ],
)
def test_without_mail_or_https_nothing_is_sent_and_the_page_says_why(
    weekly, clock, server, settings, owner, ana, name, value, reason
):
    setattr(settings, name, value)
    wait(clock, days=3)
    assert server.inbox == []
    assert reason in families_page(owner, ana)
