"""Version 1, by which old games replay."""

import pytest

from games.catalogue.multiples.cards import CARDS
from games.catalogue.multiples.events import Check, Play, Recall
from games.catalogue.multiples.first_rules import FirstMultiples
from games.rules.errors import IllegalMove


def start(**options):
    return FirstMultiples.start(FirstMultiples.read_options({"multiple": 7, **options}, 2), 2, {})


@pytest.mark.parametrize(
    ("picked", "verdict"),
    [([10, 3], "right"), ([3], "wrong"), ([3, 9, 10], "wrong"), (None, "skipped")],
)
def test_a_check_is_right_only_with_exactly_the_busting_cards(picked, verdict):
    check = FirstMultiples.read_move({"type": "check", "total": 25, "picked": picked})
    assert (start().judge(1, check), start().apply(1, check).turn) == (verdict, 0)


@pytest.mark.parametrize(
    ("answers", "stars"),
    [
        ([Check(0, 50, (6,)), Recall(0, 56, 8)], 1),
        ([Check(0, 50, (6,)), Recall(0, 56, 8, practice=True)], 1),
        ([Check(0, 50, (5,)), Recall(0, 56, 8)], 0),
        ([Check(0, 50, (6,)), Recall(0, 56, 7)], 0),
        ([Check(0, 50, None)], 0),
        ([Recall(0, 56, 8), Recall(0, 56, 8)], 1),
    ],
)
def test_a_round_earned_one_star_if_both_halves_were_right(answers, stars):
    game = start(stars=True).apply(0, Play(1))
    for answer in answers:
        game = game.apply(0, answer)
    assert (game.stars, game.owed) == ((stars, 0), ())


def test_stars_brought_no_wrap_and_kept_a_game_open_until_they_were_settled():
    game = start(stars=True)
    for card in CARDS:
        game = game.apply(0, Play(card)).apply(1, Play(card))
    assert (game.wraps_after, game.finished, game.owed) == (None, False, (0, 1))


def test_a_product_outside_the_table_is_refused():
    with pytest.raises(IllegalMove, match="54 is not in the table of 7"):
        start().apply(0, Recall(0, 54, 8))
