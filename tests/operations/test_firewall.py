"""The teacher is told while no other device has ever connected, and IT gets the rule."""

import json
import sys

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.test import Client

from schoolgames.common import network
from schoolgames.operations import readiness
from schoolgames.operations.server import certificate, firewall, welcome

pytestmark = [pytest.mark.django_db, pytest.mark.own_deployment]

NOTICE = "No other device has reached this computer yet."
LAPTOP, TABLET = "192.168.1.5", "192.168.1.77"


@pytest.fixture(autouse=True)
def listen(monkeypatch, settings, tmp_path):
    def on(host=LAPTOP, http=8000, https=8443):
        monkeypatch.setenv(network.PORTS_VARIABLE, json.dumps([host, http, https]))

    settings.DATA_DIR = tmp_path
    on()
    return on


def visit_from(address):
    assert Client().get("/card/", REMOTE_ADDR=address, SERVER_NAME=LAPTOP).status_code == 200


def sign_in_screen(here=0):
    return render_to_string("teacher/missing.html", {"here": here, "all": 28})


def console():
    certificate.ensure([LAPTOP])
    return "\n".join(welcome.prepare()[0])


def test_the_lesson_and_the_console_say_so_until_a_tablet_has_come():
    assert (NOTICE in sign_in_screen(), NOTICE in console()) == (True, True)
    visit_from(TABLET)
    assert (NOTICE in sign_in_screen(), NOTICE in console()) == (False, False)


def test_a_class_that_plays_on_the_laptop_itself_is_not_nagged():
    assert NOTICE not in sign_in_screen(here=1)


@pytest.mark.parametrize("address", ["127.0.0.1", LAPTOP])
def test_the_laptop_itself_proves_nothing(address):
    visit_from(address)
    assert firewall.is_untried()


def test_another_python_or_port_has_yet_to_be_tried(listen, monkeypatch):
    visit_from(TABLET)
    listen(http=8001)
    assert firewall.is_untried()
    visit_from(TABLET)
    monkeypatch.setattr(sys, "base_prefix", "/newer")
    assert firewall.is_untried()


def test_a_server_on_loopback_or_behind_a_proxy_says_nothing(listen, settings):
    listen(host="127.0.0.1")
    assert not firewall.is_untried()
    listen()
    settings.HTTPS = True
    assert not firewall.is_untried()


def test_a_note_that_cannot_be_written_costs_no_page(tmp_path):
    (tmp_path / firewall.REACHED_FILE).mkdir()
    visit_from(TABLET)


def test_the_windows_rule_lifts_the_block_and_names_ports_and_no_program(listen, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", r"C:\Paní učitelka\1.2.0")
    lift, allow = firewall.advice("win32").commands
    assert lift.endswith(r'delete rule name=all dir=in program="C:\Paní učitelka\1.2.0\python.exe"')
    assert (" localport=8000,8443-8462 " in allow, "program" in allow) == (True, False)
    listen(http=80, https=443)
    assert " localport=80,443 " in firewall.advice("win32").commands[1]


def test_a_double_click_on_a_newer_copy_does_not_open_the_old_one(settings, tmp_path, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *handler: None)
    welcome.note_start()
    settings.PACKAGE_DIR = tmp_path / "newer"
    with readiness.sole_use_of_data(), pytest.raises(CommandError, match="Close its window"):
        call_command("serve", "--open", "--port", "0")
