import pytest
from django.urls import reverse

from games.play.models import Event
from tests.helpers import play_out


@pytest.mark.parametrize(
    ("aid", "aided"),
    [
        *(("dots", False), ("read_aloud", False), ("running_sum", False)),
        *(("number_line", True), ("times_table", True)),
    ],
)
def test_an_aid_is_private_and_flags_a_move_only_if_it_does_the_work(teacher, players, aid, aided):
    teacher.post(reverse("teacher:aids", args=[players[0].pupil.id]), {aid: "on"})
    assert players[0].play(1)["snapshot"]["aids"] == [aid]
    assert aid not in str(players[1].play(1))
    assert list(Event.objects.values_list("aided", flat=True)) == [aided, False]


def test_the_review_shows_what_else_could_have_been_played_once_the_game_is_over(players):
    url = reverse("pupil:review", args=[players[3].table_id])
    for player, card in zip(players, (10, 4, 8, 5), strict=True):
        player.play(card)
    assert players[3].client.get(url).status_code == 302
    play_out(players)
    page = players[3].client.get(url)
    ((_, moments),) = page.context["seats"]
    assert [card.value for card in moments[0].shown.cards if card.busts] == [2, 5, 8]
    assert "22 + 5 = 27 = 9 × 3" in page.text
    assert "safe" not in page.text.lower()


def test_only_a_first_game_is_taught(players):
    url = reverse("pupil:table", args=[players[0].table_id])
    assert "data-first-game" in players[0].client.get(url).text
    players[0].play(1)
    assert "data-first-game" not in players[0].client.get(url).text
