from django.urls import reverse

from games.catalogue.rounds.questions import Question
from tests.helpers import Player, move_message


def start(pupil, **sent):
    player = Player(pupil)
    player.table_id = player.client.post(reverse("pupil:round"), sent).url.split("/")[-2]
    return player


def answer_all(player, lacks=lambda times, table: False):
    """For every child on the tablet. Returns what was asked."""
    asked = []
    while (snapshot := player.snapshot())["status"] == "playing":
        (view,) = (s["view"] for s in (snapshot, *snapshot["also"]) if s["view"]["asking"])
        asked.append(question := Question.read(view["asking"]))
        is_lost = lacks(question.times, question.table) and not question.taught
        move = {"type": "answer", "answer": None if is_lost else question.answer}
        assert player.send(move_message(snapshot["turn_number"], move))["type"] == "ack"
    return asked
