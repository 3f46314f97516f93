import ast
import os
import re
import shutil
import subprocess
import sys
from datetime import date, time
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.urls import reverse
from django.utils import formats, translation

from accounts.classes.actions import create_class
from accounts.classes.rosters.roster import Entry
from accounts.pupils import lesson_codes
from games.progress import wording
from tests.helpers import Player
from tests.needs import needed

ROOT = Path(__file__).parent.parent
SOURCE = ("accounts", "games", "schoolgames")


def test_every_message_is_translated_with_its_placeholders(tmp_path):
    needed(shutil.which("xgettext"), "GNU gettext")
    for folder in (*SOURCE, "templates", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    env = os.environ | {"PYTHON": sys.executable, "DJANGO_SETTINGS_MODULE": "schoolgames.settings"}
    subprocess.run([tmp_path / "scripts/messages"], env=env, check=True)

    catalogues = list(tmp_path.glob("schoolgames/locale/*/LC_MESSAGES/*.po"))
    assert len(catalogues) == 4
    for path in catalogues:
        with path.open("rb") as file:
            messages = list(read_po(file))[1:]
        for message in messages:
            sources = message.id if message.pluralizable else [message.id]
            for form, text in enumerate(message.string if len(sources) > 1 else [message.string]):
                source = sources[min(form, 1)]
                assert text, (path, source)
                assert not message.fuzzy, (path, source)
                marks = r"%\(\w+\)s|</?\w+>"
                assert set(re.findall(marks, text)) == set(re.findall(marks, source)), text


def test_no_message_hides_in_an_f_string_where_gettext_cannot_find_it():
    for path in (path for folder in SOURCE for path in (ROOT / folder).rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        inside = (n for node in nodes if isinstance(node, ast.JoinedStr) for n in ast.walk(node))
        assert not {"_", "gettext", "ngettext"} & {getattr(n, "id", None) for n in inside}, path


def test_what_a_seat_does_is_worded_for_a_team_too():
    with (ROOT / "schoolgames/locale/nl/LC_MESSAGES/djangojs.po").open("rb") as file:
        in_one_form = [message.id for message in read_po(file) if not message.pluralizable]
    assert [text for text in in_one_form if re.match(r"%\(name\)s \w", text)] == []


@pytest.fixture
def czech_school(teacher):
    school = {"school-name": "ZŠ", "school-language": "cs", "school-time_zone": "Europe/Prague"}
    school["school-retention_months"] = 24
    teacher.post(reverse("accounts:preferences"), {"name": "Ms Vale", "language": "", **school})


def test_the_schools_language_holds_unless_a_person_has_their_own(
    teacher, owner, pupils, czech_school
):
    assert "Vaše třídy" in teacher.get(reverse("teacher:home")).text
    owner.language = "nl"
    owner.save(update_fields=["language"])
    assert "Je groepen" in teacher.get(reverse("teacher:home")).text
    pupils[1].language = "en"
    pupils[1].save()
    homes = [Player(pupil).client.get(reverse("pupil:home")).text for pupil in pupils[:2]]
    assert ("Ana, ahoj!" in homes[0], "Hello, Bo!" in homes[1]) == (True, True)


def test_the_table_its_refusals_and_the_lesson_pages_follow_the_school(
    client, school_class, players, czech_school
):
    page = players[1].client.get(reverse("pupil:table", args=[players[1].table_id])).text
    script = re.search(r'src="(/messages[^"]+)', page)[1]
    assert "Hraje\\u0161 ty!" in client.get(script).text
    assert players[1].play(1)["message"] == "Ještě nejsi na řadě."
    assert (
        "Klepni na své jméno"
        in client.get(lesson_codes.path_of(lesson_codes.issue(school_class))).text
    )


def test_only_an_administrator_changes_the_school(client, colleague):
    client.force_login(colleague)
    client.post(reverse("accounts:preferences"), {"name": "Mr Ash", "school-language": "cs"})
    colleague.school.refresh_from_db()
    assert colleague.school.language == "en"


def test_numbers_are_written_each_languages_way():
    with translation.override("cs"):
        assert (wording.seconds(1340), wording.percent(0.5)) == ("1,3 s", "50\u00a0%")


@pytest.mark.parametrize(
    ("language", "in_order"),
    [
        ("cs", ["Cyril", "Čermák", "Dvořák", "Hrubá", "Chalupa", "Ivan", "Rys", "Řezáč", "Žák"]),
        ("nl", ["van der Berg", "Bos", "Chin", "Écury", "'t Hart", "De Jong", "van Zon"]),
    ],
)
def test_class_lists_are_in_the_schools_alphabetical_order(owner, language, in_order):
    owner.school.language = language
    school_class = create_class(owner, "5a", [Entry("X", name) for name in in_order[::-1]])
    assert [pupil.family for pupil in school_class.pupils] == in_order


def test_english_dates_put_the_day_first_like_the_rest_of_the_pages():
    with translation.override("en"):
        assert formats.date_format(date(2027, 2, 5)) == "5 February 2027"
        assert formats.time_format(time(14, 30)) == "14:30"
