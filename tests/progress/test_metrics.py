import json
from copy import deepcopy
from math import exp, log, log2

import pytest

from games.progress.metrics import analyse
from games.progress.metrics.hesitation import TimedMove, hesitation
from games.progress.metrics.skill import Skill, Trial
from games.rules.records import replay
from tests.helpers import RECORDS, read_lines

FOUR_PUPILS = read_lines("four-pupils.jsonl")


def analysed(*records):
    return analyse(map(replay, records))["pupils"]


def checks_game(number, *, right, count=3, multiple=7, **event):
    check = {"seat": 0, "type": "check", "total": multiple - 1, "by": "solo", **event}
    picked = list(range(1, 11, multiple)) if right else [2]
    return FOUR_PUPILS[0] | {
        "id": f"game{number}",
        "started": f"2026-09-{number + 1:02}T09:00:00+02:00",
        "options": {"multiple": multiple},
        "events": [{"picked": picked} | check] * count,
    }


def test_the_example_records_give_the_expected_figures():
    expected = json.loads((RECORDS / "four-pupils.analyse.json").read_text())
    assert analysed(*FOUR_PUPILS) == expected["pupils"]


def test_the_worked_example_of_skill():
    moves = [Trial(1 / 4, False), Trial(1 / 3, True), Trial(1 / 5, False)]
    checks = [Trial(6 / 7, False), Trial(6 / 7, False), Trial(6 / 7, True)]
    assert Skill(moves + checks).estimate() == {"mean": 0.4507, "low": 0.17, "high": 0.73}


def test_a_game_with_two_counting_events_is_left_out():
    assert analysed(checks_game(0, right=True, count=2)) == {}


@pytest.mark.parametrize(
    "event", [{"flags": ["aided"]}, {"by": "team"}, {"by": "bot"}, {"picked": None}]
)
def test_aided_team_bot_and_skipped_events_are_nobodys(event):
    assert analysed(checks_game(0, right=True, **event)) == {}


def test_an_erased_pupils_events_are_nobodys():
    assert analysed(checks_game(0, right=True) | {"seats": [[None], ["bo"]]}) == {}


def test_skill_uses_the_last_ten_games_by_start_time():
    old = [checks_game(day, right=False) for day in range(5)]
    new = [checks_game(day, right=True) for day in range(5, 15)]
    found = analysed(*new, *old)["ana"]["multiples"]["7"]
    assert (found["games"], found["level"]) == (15, "secure")
    assert found["skill"] == analysed(*new)["ana"]["multiples"]["7"]["skill"]


@pytest.mark.parametrize(("games", "level"), [(2, "unclear"), (3, "needs_help")])
def test_a_level_needs_three_games(games, level):
    records = [checks_game(day, right=False, count=9) for day in range(games)]
    assert analysed(*records)["ana"]["multiples"]["7"]["level"] == level


def test_twos_earn_no_skill():
    records = [checks_game(day, right=True, multiple=2) for day in range(9)]
    found = analysed(*records)["ana"]["multiples"]["2"]
    assert (found["skill"], found["level"]) == (None, "unclear")


def test_a_repeated_id_counts_once_by_its_first_fullest_record():
    short, full = checks_game(0, right=False), checks_game(0, right=True, count=4)
    assert analysed(short, full, checks_game(0, right=False, count=4)) == analysed(full)


def test_a_tens_turn_counts_only_if_all_its_events_do():
    record = deepcopy(read_lines("examples.jsonl")[4])
    record["events"] = [event | {"by": "bot"} for event in record["events"]]
    for index in (1, 3, 4, 6, 8):  # Bo: right; wrong and wrong; right; a draw
        record["events"][index]["by"] = "solo"
    assert analysed(record)["bo"]["tens"]["5"]["wrong_sum_rate"] == 0.3333
    record["events"][4]["flags"] = ["aided"]
    assert analysed(record)["bo"]["tens"]["5"]["wrong_sum_rate"] == 0


def timed(safe, non_safe, ratio=2.0):
    moves = []
    for index in range(safe + non_safe):
        is_safe = index < safe
        hand, total = (2 + index % 2 if is_safe else 4 + index % 6), 1 + 7 * index % 50
        time = exp(6 + 0.8 * log(hand) + 0.1 * log2(total)) * (1 if is_safe else ratio)
        moves.append(TimedMove(time, is_safe, hand, total))
    return moves


def test_the_ratio_is_not_fooled_by_saving_safe_cards_for_a_small_hand():
    found = hesitation(timed(8, 15, ratio=1))
    assert found["non_safe_ms"] > 1.5 * found["safe_ms"]
    assert found["ratio"] == 1


@pytest.mark.parametrize(("safe", "non_safe", "ratio"), [(8, 15, 2), (7, 40, None), (40, 14, None)])
def test_the_ratio_needs_enough_moves_of_each_kind(safe, non_safe, ratio):
    assert hesitation(timed(safe, non_safe))["ratio"] == ratio


def test_a_singular_fit_gives_no_ratio():
    assert hesitation([move._replace(hand_size=5) for move in timed(8, 15)])["ratio"] is None
