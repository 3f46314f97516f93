import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.catalogue.multiples.cards import CARDS, safe_cards
from games.catalogue.multiples.events import Play
from games.catalogue.multiples.rules import Multiples
from games.rules.errors import IllegalMove, Unreadable
from games.rules.game import replace


def start(multiple=3, seats=4, **options):
    chosen = Multiples.read_options({"multiple": multiple, "checks": False, **options}, seats)
    return Multiples.start(chosen, seats, Multiples.shuffle(chosen, Random(0)))


def played(game, card):
    return game.apply(game.turn, game.marked(game.turn, Play(card), [], by_bot=False))


def after(cards, game=None):
    game = game or start()
    for card in cards:
        game = played(game, card)
    return game


def pile(game):
    return [card for _seat, card in game.pile]


def test_a_bust_takes_the_earlier_cards_and_stays_as_the_new_pile():
    game = after([10, 4, 8])
    assert (game.total, game.judge(3, Play(5))) == (22, "error")
    game = after([5], game)
    assert (game.scores, game.total, pile(game), game.turn) == ((0, 0, 0, 3), 5, [5], 0)


def test_wrap_keeps_one_card_equal_to_the_new_total():
    game = after([10, 4, 8, 4, 8], start(wrap=True))
    assert (game.total, pile(game), game.scores) == (4, [4], (0, 0, 0, 0))
    assert game.view(0)["last"]["wrap"] == {"reached": 34, "total": 4}


def test_wrap_without_such_a_card_leaves_an_empty_pile_with_a_total():
    game = after([10, 10, 9, 3], start(wrap=True))
    assert (game.total, pile(game), game.view(0)["carried"]) == (2, [], 2)
    assert after([1], game).scores == (0, 0, 0, 0)


def test_a_bust_past_the_wrap_is_a_bust():
    game = after([10, 10, 9, 4], start(wrap=True))
    assert (game.total, game.scores) == (4, (0, 0, 0, 3))


def test_opening_with_a_multiple_busts_for_nothing_and_leaves_no_card_safe():
    assert start().judge(0, Play(3)) == "error"
    game = after([3])
    assert (game.scores, pile(game)) == ((0, 0, 0, 0), [3])
    assert not safe_cards(game.total, [6], 3)
    assert game.judge(1, Play(6)) == "error"


def test_a_bust_is_forced_only_when_every_card_busts():
    game = replace(after([1]), hands=((2,), (2, 5), (2, 4), ()))
    assert game.judge(1, Play(2)) == "forced"
    assert replace(game, turn=2).judge(2, Play(2)) == "error"


def test_only_the_seat_that_bust_hears_whether_it_could_be_helped():
    game = after([10, 4, 8, 5])
    assert game.view(3)["last"]["bust"]["instead"] == [1, 3, 4, 6, 7, 9, 10]
    assert game.view(0)["last"]["bust"] == {"total_before": 22, "taken": 3}


def test_equal_scores_share_the_win_and_the_last_pile_is_nobodys():
    game = replace(start(7, seats=3), hands=((1,), (1,), (1,)), penalties=(2, 5, 2))
    assert game.winners == ()
    game = after([1, 1, 1], game)
    assert (game.finished, game.scores, game.winners) == (True, (2, 5, 2), (0, 2))


def test_a_hidden_total_is_not_in_the_view():
    assert after([10, 4], start(show_total=False)).view(2)["total"] is None


@pytest.mark.parametrize(
    ("seat", "card", "cause"), [(1, 1, "out of turn"), (0, 10, "not in the hand")]
)
def test_illegal_moves_name_their_cause(seat, card, cause):
    with pytest.raises(IllegalMove, match=cause):
        after([10, 1, 2, 3]).apply(seat, Play(card))


@pytest.mark.parametrize(("multiple", "seats"), [(1, 4), (21, 4), (True, 4), (3, 1), (3, 41)])
def test_multiples_and_table_sizes_have_limits(multiple, seats):
    with pytest.raises(Unreadable):
        start(multiple, seats)


@st.composite
def games(draw):
    """Every moment of a game of random legal moves."""
    rng = Random(draw(st.integers(0, 10**6)))
    seats = draw(st.sampled_from([2, 3, 4, 5, 9, 40]))
    moments = [start(draw(st.integers(2, 20)), seats, wrap=draw(st.booleans()))]
    while not (game := moments[-1]).finished:
        moments.append(played(game, rng.choice(game.hands[game.turn])))
    return moments


@given(games())
def test_cards_are_conserved_over_ten_rounds(moments):
    seats = len(moments[0].hands)
    assert len(moments) == 10 * seats + 1
    for game in moments:
        held = sum(map(len, game.hands))
        assert held + len(game.pile) + sum(game.penalties) + game.removed == 10 * seats
        assert (
            game.total <= 10 * game.multiple if game.wraps_after else game.total == sum(pile(game))
        )


@given(games())
def test_a_stored_game_loads_as_it_was(moments):
    for game in moments[::7]:
        assert Multiples.load(json.loads(json.dumps(game.dump()))) == game


@given(games(), st.randoms(use_true_random=False))
def test_a_view_does_not_change_when_unseen_cards_do(moments, rng):
    game = rng.choice(moments)
    seat = rng.choice([None, *range(len(game.hands))])
    hands = tuple(
        hand if holder == seat else tuple(rng.sample(CARDS, len(hand)))
        for holder, hand in enumerate(game.hands)
    )
    last = game.last
    if last and last.seat != seat and last.verdict != "ok":
        last = replace(last, verdict=rng.choice(["error", "forced"]))
    assert replace(game, hands=hands, last=last).view(seat) == game.view(seat)
