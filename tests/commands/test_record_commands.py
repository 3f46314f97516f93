import json
import os
import subprocess
import sys

import pytest

from tests.helpers import RECORDS, as_far_as_known, read_lines

GOOD = json.dumps(read_lines("examples.jsonl")[0])


@pytest.fixture
def run(tmp_path):
    def schoolgames(*arguments):
        env = os.environ | {"SCHOOLGAMES_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}
        env.pop("DJANGO_SETTINGS_MODULE")
        command = [sys.executable, "-m", "schoolgames", *map(str, arguments)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    return schoolgames


def test_replay_prints_a_line_a_game_and_needs_no_data_folder(run, tmp_path):
    printed = run("replay", RECORDS / "examples.jsonl", "--json").stdout
    assert list(map(json.loads, printed.splitlines())) == read_lines("examples.replay.jsonl")
    assert not (tmp_path / "data").exists()


def test_analyse_prints_the_expected_figures(run):
    printed = run("analyse", RECORDS / "four-pupils.jsonl", "--json").stdout
    expected = json.loads((RECORDS / "four-pupils.analyse.json").read_text())
    assert as_far_as_known(json.loads(printed), expected) == expected


def test_a_think_time_too_large_to_reckon_with_counts_as_none(run, tmp_path):
    def analysed(think_ms):
        games = [*read_lines("examples.jsonl"), *read_lines("four-pupils.jsonl")]
        for game in games:
            game["events"] = [event | {"think_ms": think_ms} for event in game["events"]]
        (tmp_path / "games").write_text("\n".join(map(json.dumps, games)))
        return run("analyse", tmp_path / "games", "--json")

    huge = analysed(10**400)
    assert (huge.returncode, huge.stdout) == (0, analysed(None).stdout)


@pytest.mark.parametrize(("command", "cell"), [("replay", "Winning seats"), ("analyse", "secure")])
def test_without_json_they_print_a_table(run, command, cell):
    assert cell in run(command, RECORDS / "four-pupils.jsonl").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GOOD.replace('"seat": 1', '"seat": 2').encode(), "line 3, event 2: Seat 2 moved out of"),
        (GOOD[:50].encode(), "line 3: It is not JSON"),
        (GOOD.replace("2000", "NaN").encode(), "line 3: It is not JSON"),
        (b"\xff\xfe", "line 3: It is not UTF-8"),
        (b"[" * 5_000_000, "line 3: It is longer than 4 MB"),
    ],
    ids=["turn", "cut", "nan", "binary", "long"],
)
def test_a_bad_record_exits_1_and_names_its_line(run, tmp_path, line, cause):
    (tmp_path / "games").write_bytes(b"\xef\xbb\xbf" + GOOD.encode() + b"\r\n\r\n" + line)
    result = run("replay", tmp_path / "games", "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "missing.jsonl"], "Cannot read missing.jsonl"),
        (["replay"], "required: file"),
        (["export_games"], "no data"),
        (["serve", "--workers", "2"], "needs PostgreSQL and Redis"),
        (["serve", "--port", "70000"], "--port must be"),
    ],
)
def test_bad_use_exits_1_without_a_traceback(run, arguments, cause):
    result = run(*arguments)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
