"""The written-out statements must read and write just what the ORM would."""

from django.forms import model_to_dict

from games.play import storage
from games.play.models import Event, PupilAids, Table
from games.play.sitters import Sitter
from games.play.sitting import Sitting
from games.rules.multiples import Play
from games.rules.records import By


def test_a_table_and_its_sitters_read_as_the_models_do(players, ana):
    PupilAids.objects.create(pupil=ana, names=["dots"])
    players[0].play(10)
    table = players[0].table
    sitting = Sitting.read(table.id)
    assert model_to_dict(sitting.table) == model_to_dict(table)
    assert sitting.sitters == list(map(Sitter.of, table.places.all()))


def test_all_that_a_move_changes_is_stored(players):
    with Sitting.locked(players[0].table_id) as sitting:
        event = sitting.play(
            0, Play(4), By.SOLO, member=0, think_ms=0, interrupted=True, move_id="%s"
        )
        sitting.save()
    assert model_to_dict(Table.objects.get()) == model_to_dict(sitting.table)
    assert model_to_dict(Event.objects.get(), exclude="id") == model_to_dict(event, exclude="id")
    assert Event.objects.filter(at=sitting.now).exists()
    assert [storage.has_move(sitting.table.id, each) for each in ("%s", "%")] == [True, False]
