from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.classes.actions import save_pupil, take_out_of_class
from accounts.models import Disclosure, Pupil
from games.play.export import record_of
from games.play.models import Event, Table
from games.progress import backlog
from games.reports.models import ClassFile, FamilyMail, Note
from games.rules.records import outcome
from games.spec.registry import replay
from tests.helpers import Player, figures_for, play_out, run_jobs
from tests.reports.test_parents import order, prepare

MARKED = "Zzyzxia"


def post(teacher, pupil, **data):
    return teacher.post(reverse("teacher:personal_data", args=[pupil.id]), data)


def test_an_export_holds_the_childs_games_and_nothing_of_who_else_played(
    teacher, players, pupils, ana, figures
):
    take_out_of_class(ana)
    response = post(teacher, ana, export="")
    data = response.json()
    (game,) = data["games"]
    assert (data["given"], data["figures"][0]["figures"]) == ("Ana", figures)
    assert outcome(replay(game))["finished"]
    assert sum("think_ms" in event for event in game["events"] if "card" in event) == 10
    assert not any(
        other.id in response.text or other.family in response.text for other in pupils[1:]
    )
    assert Disclosure.objects.get().subject == ana.id


def test_erasing_needs_the_childs_name(teacher, ana):
    assert "Nothing was erased" in post(teacher, ana, given="Bo").text
    assert Pupil.objects.filter(id=ana.id).exists()


@pytest.mark.django_db(transaction=True)
def test_an_erased_name_is_in_no_table_or_file_and_classmates_are_unchanged(
    teacher, school_class, players, pupils
):
    ana = pupils[0]
    ana.given = MARKED
    save_pupil(ana)
    prepare(teacher, ana, note=f"{MARKED} did well")
    play_out(players)
    order(teacher, school_class, "moves_csv")
    run_jobs()
    assert MARKED.encode() in bytes(ClassFile.objects.get().content)
    classmate = next(player for player in players if player.pupil != ana)
    before = outcome(replay(record_of(classmate.table))), [figures_for(p) for p in pupils[1:]]

    post(teacher, ana, given=MARKED.lower())
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        for file in database.parent.glob(f"{database.name}*"):
            assert MARKED.encode() not in file.read_bytes(), file
    for model in apps.get_models():
        assert MARKED not in str(list(model.objects.values())), model
    assert Disclosure.objects.first().kind == "child_erased"

    backlog.start_afresh(school_class.school.tables.all())
    run_jobs()
    record = record_of(classmate.table)
    assert [None] in record["seats"]
    assert (outcome(replay(record)), [figures_for(p) for p in pupils[1:]]) == before


def test_a_game_goes_on_when_a_child_in_it_is_erased(teacher, players):
    seen = players[1].table.seq
    post(teacher, players[0].pupil, given=players[0].pupil.given)
    assert players[1].table.seq > seen  # or classmates' tablets would go on showing the name
    play_out(players[1:])
    assert players[1].table.status == "finished"


def test_a_game_that_only_the_erased_child_played_goes_with_them(teacher, assignment, ana):
    play_out([Player(ana).sit("pupil:bots", assignment)])
    post(teacher, ana, given="Ana")
    assert (Table.objects.count(), Event.objects.count()) == (0, 0)


def test_the_overview_shows_a_note_and_an_address_only_if_there_are_any(teacher, ana):
    url = reverse("teacher:personal_data", args=[ana.id])
    assert "<dt>Your note" not in teacher.get(url).text
    assert "<dt>The family’s e-mail address" not in teacher.get(url).text
    Note.objects.create(pupil=ana, text="Works hard.")
    FamilyMail.objects.create(pupil=ana, address="home@family.example")
    assert "<dd>Works hard.</dd>" in teacher.get(url).text
    assert "<dd>home@family.example</dd>" in teacher.get(url).text
