from collections import Counter
from random import Random

import pytest

from games.catalogue.multiples.rules import Multiples
from games.catalogue.tens.rules import Tens
from games.rules.bots import BotLevel
from games.spec.registry import GAMES


def tournament(options, games, rules=Multiples):
    options = rules.read_options(options, 3)
    rng, verdicts, penalties = Random(7), Counter(), Counter()
    for _ in range(games):
        levels = rng.sample(list(BotLevel), 3)
        game = rules.start(options, 3, rules.shuffle(options, rng))
        while game.turn is not None:
            seat = game.turn
            move = GAMES[rules.name].bot(game.view(seat), levels[seat], rng)
            verdicts[levels[seat], game.judge(seat, move)] += 1
            game = game.apply(seat, move)
        penalties.update(dict(zip(levels, game.scores, strict=True)))
    return verdicts, penalties


@pytest.mark.parametrize("multiple", [3, 4, 7])
def test_each_level_beats_the_one_below(multiple):
    _, penalties = tournament({"multiple": multiple}, games=400)
    assert penalties["sharp"] < penalties["steady"] < penalties["easy"]


@pytest.mark.parametrize("multiple", [2, 3, 20])
def test_only_the_easy_bot_slips_even_with_the_total_hidden(multiple):
    verdicts, _ = tournament({"multiple": multiple, "wrap": True, "show_total": False}, games=40)
    assert verdicts["easy", "error"] > 0
    assert verdicts["steady", "error"] == verdicts["sharp", "error"] == 0


def test_in_tens_too_each_level_beats_the_one_below():
    verdicts, points = tournament({}, games=200, rules=Tens)
    assert points["sharp"] > points["steady"] > points["easy"]
    assert verdicts["easy", "missed"] > verdicts["steady", "missed"] == 0
