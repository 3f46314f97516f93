from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.errors import RuleError
from games.rules.records import outcome
from games.spec.registry import replay
from tests.helpers import read_lines

EXAMPLES = read_lines("examples.jsonl")
FINISHED_MULTIPLES, FINISHED_TENS = EXAMPLES[3], EXAMPLES[4]


def test_the_examples_replay_as_expected():
    assert [outcome(replay(record)) for record in EXAMPLES] == read_lines("examples.replay.jsonl")


def with_event(record, **event):
    return {**record, "events": [*record["events"], {"seat": 0, "by": "solo", **event}]}


def test_a_check_may_stand_after_the_end_but_a_move_may_not():
    checked = with_event(FINISHED_MULTIPLES, type="check", total=700, picked=[7])
    assert outcome(replay(checked))["verdicts"][-1] == "right"
    with pytest.raises(RuleError, match="over"):
        replay(with_event(FINISHED_MULTIPLES, type="play", card=1))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format"),
        ({"rules_version": 2}, "rules_version"),
        ({"game": "snap"}, "game"),
        ({"started": "2026-09-14T09:05:00"}, "offset"),
        ({"seats": [["ana"]]}, "2 to 8 seats"),
        ({"seats": ["ana", "bo"]}, "seats"),
        ({"stocks": FINISHED_TENS["stocks"][:1]}, "stocks"),
        ({"stocks": [[1] * 36] * 2}, "stocks"),
    ],
)
def test_a_bad_record_names_its_cause(change, cause):
    with pytest.raises(RuleError, match=cause):
        replay(FINISHED_TENS | change)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.sampled_from([FINISHED_MULTIPLES, FINISHED_TENS]), st.data())
def test_any_damage_gives_a_replay_or_a_rule_error(original, data):
    record = deepcopy(original)
    part = data.draw(st.sampled_from([record, record["options"], *record["events"][:3]]))
    part[data.draw(st.sampled_from([*part, "member", "flags"]))] = data.draw(JSON)
    try:
        played = replay(record)
    except RuleError:
        return
    assert len(played.steps) == len(record["events"])
