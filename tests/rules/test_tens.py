import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.catalogue.tens.options import DECK
from games.catalogue.tens.rules import (
    Draw,
    Lay,
    Tens,
    best_set,
    holds_set,
    most_points,
    smallest_set,
)
from games.rules.errors import IllegalMove, Unreadable
from games.rules.game import replace


def start(seats=2, seed=0, **options):
    options = Tens.read_options(options, seats)
    return Tens.start(options, seats, Tens.shuffle(options, Random(seed)))


def position(*hands, stock=(), **options):
    return replace(start(len(hands), **options), hands=hands, stock=stock)


def sets_in(hand):
    groups = (group for size in range(2, 6) for group in combinations(hand, size))
    return [group for group in groups if sum(group) % 10 == 0]


def test_a_set_is_laid_and_the_hand_refilled():
    game = position((3, 6, 5, 7, 7), (1,), stock=(1, 2, 4, 9)).apply(0, Lay((6, 7, 7)))
    assert (game.hands[0], game.stock, game.turn) == ((3, 5, 1, 2, 4), (9,), 1)


def test_a_hand_still_large_enough_draws_nothing():
    game = position((3, 7, 1, 1, 1, 1, 2, 2), (1,), stock=(9,)).apply(0, Lay((3, 7)))
    assert (len(game.hands[0]), game.stock) == (6, (9,))


def test_the_second_wrong_sum_acts_as_a_draw():
    game = position((3, 6, 7), (1,), stock=(9,)).apply(0, Lay((3, 6)))
    assert (game.turn, game.hands[0]) == (0, (3, 6, 7))
    game = game.apply(0, Lay((6, 7)))
    assert (game.turn, game.hands[0], game.second_try) == (1, (3, 6, 7, 9), False)


def test_a_draw_is_missed_only_with_a_set_in_hand():
    assert position((3, 7), (1,)).judge(0, Draw()) == "missed"
    assert position((3, 6), (1,)).judge(0, Draw()) == "no_set"


def test_the_score_is_face_up_cards_less_the_hand():
    game = replace(position((3, 5), (9,)), face_up=(((1, 9), (2, 8), (5, 5), (1, 2, 7)), ()))
    game = game.apply(0, Draw())
    assert (game.out, game.scores) == ((True, False), (0, 0))
    game = game.apply(1, Draw())
    assert (game.scores, game.winners) == ((32, -9), (0,))


def test_each_deal_is_opened_by_the_next_seat_who_gets_the_first_card():
    game = position((1,), (1,), (1,), deals=2, hand_size=3)
    stock = game.later_stocks[0]
    for seat in range(3):
        game = game.apply(seat, Draw())
    assert (game.turn, game.hands[1], game.hands[0]) == (1, stock[0:9:3], stock[2:9:3])


@pytest.mark.parametrize(("cards", "cause"), [((5,), "two cards"), ((5, 5), "not in the hand")])
def test_illegal_lays_name_their_cause(cards, cause):
    with pytest.raises(IllegalMove, match=cause):
        position((5, 3), (1,)).apply(0, Lay(cards))


def test_decks_default_to_one_for_two_seats_and_must_fill_the_hands():
    assert Tens.read_options({}, 5).dump() == {"hand_size": 5, "decks": 3, "deals": 1}
    with pytest.raises(Unreadable, match="too few decks"):
        Tens.read_options({"decks": 1}, 8)


@given(st.lists(st.integers(1, 9), max_size=5))
def test_holding_a_set_agrees_with_trying_every_group(hand):
    assert holds_set(hand) == bool(sets_in(hand))
    assert most_points(hand) == sum(best_set(hand)) == max(map(sum, sets_in(hand)), default=0)
    assert len(smallest_set(hand)) == min(map(len, sets_in(hand)), default=0)


def test_a_wrong_sum_and_a_missed_set_are_the_seats_own_secret():
    game = position((3, 6, 7), (1,), stock=(9,)).apply(0, Lay((3, 6)))
    assert (game.view(0)["last"]["wrong"], game.view(1)["last"]["wrong"]) == ((3, 6), ())
    game = game.apply(0, Draw())
    assert game.view(0)["tally"] is None
    game = game.apply(1, Draw()).apply(0, Lay((3, 7))).apply(0, Draw())
    assert game.view(0)["tally"] == {"face_up": ((3, 7),), "hand": (6, 9), "missed": ((3, 7),)}
    assert game.view(1)["tally"] == {"face_up": (), "hand": (1,), "missed": ()}


@given(st.integers(2, 8), st.integers(3, 7), st.integers(1, 2), st.integers(0, 10**6))
def test_random_games_end_conserve_cards_and_keep_secrets(seats, hand_size, deals, seed):
    game, rng = start(seats, seed, hand_size=hand_size, deals=deals), Random(seed)
    while not game.finished:
        laid = [card for sets in game.face_up for cards in sets for card in cards]
        everywhere = Counter([*game.stock, *laid, *(card for hand in game.hands for card in hand)])
        assert everywhere == Counter(DECK * ((seats + 1) // 2))
        assert Tens.load(json.loads(json.dumps(game.dump()))) == game
        unseen = replace(
            game,
            stock=(1,) * len(game.stock),
            later_stocks=((),) * len(game.later_stocks),
            hands=(game.hands[0], *((1,) * len(hand) for hand in game.hands[1:])),
        )
        assert unseen.view(0) == game.view(0)

        hand = game.hands[game.turn]
        moves = [Draw(), *map(Lay, sets_in(hand[:7])), *([Lay(hand[:2])] if hand[1:] else [])]
        game = game.apply(game.turn, rng.choice(moves))
    assert game.winners


@pytest.mark.parametrize("moves", [[Draw()], [Lay((3, 6)), Lay((6, 7))]])
def test_a_set_that_was_not_laid_is_shown_to_its_holder_alone_until_their_next_lay(moves):
    game = position((3, 6, 7), (1,), stock=(9, 2, 2))
    for move in moves:
        assert game.view(0)["overlooked"] == ()
        game = game.apply(0, move)
    assert [game.view(seat)["overlooked"] for seat in (0, 1, None)] == [(3, 7), (), ()]
    assert game.apply(1, Draw()).apply(0, Lay((3, 7))).view(0)["overlooked"] == ()


def test_a_game_under_way_in_the_first_release_goes_on():
    stored = start().dump()
    del stored["overlooked"]
    assert Tens.load(stored) == start()
