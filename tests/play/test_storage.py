"""The written-out statements must read and write just what the ORM would."""

import json

import pytest
from django.db import connection
from django.forms import model_to_dict

from accounts.models import SignIn
from games.catalogue.multiples.events import Play
from games.play import moves
from games.play.loaded_table import LoadedTable
from games.play.models import Event, PupilAids, Table, aids_of
from games.play.storage import Player
from games.rules.records import By
from tests.helpers import move_message


def player_in(place):
    pupil = place.pupil
    name = (pupil.given, pupil.family, pupil.namesake_number)
    where = (place.id, place.seat, place.member)
    looks = (pupil.avatar, aids_of(pupil))
    return Player(pupil.id, *name, *looks, *where, place.seen_at, pinned=place.pin.notes)


def test_a_table_and_its_players_read_as_the_models_do(players, ana):
    PupilAids.objects.create(pupil=ana, names=["dots"])
    players[0].play(10)
    table = players[0].table
    loaded = LoadedTable.read(table.id)
    assert model_to_dict(loaded.table) == model_to_dict(table)
    assert loaded.players == list(map(player_in, table.places.all()))


@pytest.mark.django_db(transaction=True)
def test_a_move_is_two_reads_and_its_writes_in_one_transaction(players):
    device = SignIn.objects.get(pupil=players[0].pupil).device
    text, seen = json.dumps(move_message(0, {"type": "play", "card": 4})), []

    def note(execute, statement, *rest):
        seen.append((statement.split()[0], connection.in_atomic_block))
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        moves.submit(players[0].table_id, device, text)
    writes = ["INSERT", "UPDATE"] if connection.vendor == "sqlite" else ["WITH"]
    assert [each for each in seen if each[0] != "BEGIN"] == [
        (kind, True) for kind in ("SELECT", "SELECT", *writes)
    ]


def test_postgresql_keeps_the_plans_of_a_moves_statements_and_of_no_others(players):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite keeps all by itself")
    players[0].play(10)
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        prepared = [statement for (statement,) in cursor.fetchall()]
    assert any("games_pin" in statement for statement in prepared)
    assert not any('"games_table".' in statement for statement in prepared)  # as the ORM writes


def test_all_that_a_move_changes_is_stored(players):
    with LoadedTable.locked(players[0].table_id) as loaded:
        event = loaded.play(
            0, Play(4), By.SOLO, member=0, think_ms=0, interrupted=True, move_id="%s"
        )
        loaded.save()
    assert model_to_dict(Table.objects.get()) == model_to_dict(loaded.table)
    assert model_to_dict(Event.objects.get(), exclude="id") == model_to_dict(event, exclude="id")
    assert Event.objects.filter(at=loaded.now).exists()
    for move_id, is_there in (("%s", True), ("%", False)):
        seated = LoadedTable.read(loaded.table.id, move_id=move_id).players
        assert {player.may_repeat for player in seated} == {is_there}
