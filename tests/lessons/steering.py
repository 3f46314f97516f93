"""Children who get things wrong in a lesson, and what the teacher then sees and does."""

from django.urls import reverse

from games.catalogue.multiples.questions import Jump
from games.lessons.wall import wall_of
from games.rules.game import replace, replaced
from tests.helpers import careful_move, move_message, pass_time, tick


def answer(who, product, *rights):
    """The game is made to ask that child for that product, once for each answer."""
    table = who.table
    place = table.places.get(pupil=who.pupil)
    for right in rights:
        table.refresh_from_db()
        given = {"type": "recall", "member": place.member, "product": product}
        asked = {"given": given, "turn_number": 0, "asked_at": table.changed_at.isoformat()}
        table.questions[str(place.seat)] = asked
        game = table.rules.load(table.state)
        sheet = replace(game.sheets[place.seat], waiting=(Jump(product - 1, 2),))
        table.state = replace(game, sheets=replaced(game.sheets, place.seat, sheet)).dump()
        table.save(update_fields=["questions", "state"])
        typed = {"type": "recall", "answer": product // table.topic + (not right)}
        assert who.send(move_message(0, typed))["type"] == "ack"


def finish_games(players):
    while playing := [player for player in players if player.table.status == "playing"]:
        for player in playing:
            while message := careful_move(player.snapshot()):
                assert player.send(message)["type"] == "ack"
        pass_time(12)
        tick()


def marks(room):
    return {mark.name: mark.facts for mark in wall_of(room.lesson).marks}


def give(room, pupil, wanted, client=None):
    url = reverse("teacher:help", args=[room.lesson.id, pupil.id])
    return (client or room.teacher).post(url, {"do": wanted})
