import csv
import os
import tempfile
import time
from io import BytesIO, StringIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from games.facts.knowledge import FactState, Forecast, Knowledge, Mastery, Recall
from games.reports import spreadsheets
from games.retention import expiry
from tests.helpers import figures_for, play_out, run_jobs
from tests.path.conftest import knows
from tests.reports.playing import printed
from tests.reports.test_parents import order
from tests.teacher.knowing import store_record


def read(form, content):
    if form == "xlsx":
        header, *rows = load_workbook(BytesIO(content)).active.values
    else:
        text = StringIO(content.decode("utf-8-sig"))
        header, *rows = csv.reader(text, delimiter=";" if form == "csv_semicolon" else ",")
    return [dict(zip(header, row, strict=True)) for row in rows]


def number(cell):
    return float(str(cell).replace(",", "."))


def metrics(teacher, school_class, form):
    return teacher.get(reverse("teacher:export_metrics", args=[school_class.id]), {"form": form})


@pytest.mark.parametrize("form", spreadsheets.EXTENSIONS)
def test_screen_pdf_and_spreadsheets_agree(teacher, school_class, players, form):
    for player, card in zip(players, (10, 4, 8, 5), strict=True):
        player.play(card)
    play_out(players)
    moves_page = order(teacher, school_class, f"moves_{form}")
    run_jobs()
    pupil = players[3].pupil

    rows = read(form, metrics(teacher, school_class, form).content)
    (row,) = (row for row in rows if row["given"] == pupil.given and int(row["games"]))
    errors, choices = int(row["errors"]), int(row["choices"])
    played = {"game": row["game"], "topic": row["topic"]}
    screen = teacher.get(reverse("teacher:pupil", args=[pupil.id]), played).text
    assert (errors, choices) == (1, figures_for(pupil)["choices"])
    assert f"1 of {choices} choices" in screen
    for column in ("error_rate", "chance_rate"):
        assert f"{number(row[column]):.0%}" in screen
    known = list(row.values()).count("known")
    assert f"Now {known} known" in printed(teacher, pupil)

    moves = read(form, teacher.get(f"{moves_page}?download").content)
    (error,) = (move for move in moves if move["verdict"] == "error")
    cards = sum(move["type"] == "play" for move in moves)
    assert (cards, error["given"], int(error["total"])) == (40, pupil.given, 22)
    assert (error["cards"], error["hand"]) == ("[5]", "[1 2 3 4 5 6 7 8 9 10]")


def test_a_child_who_never_played_has_blanks_not_zeros(teacher, school_class):
    rows = read("csv", metrics(teacher, school_class, "csv").content)
    assert [(row["games"], row["error_rate"]) for row in rows] == [("", "")] * 4


def test_recall_the_forecast_and_the_next_table_follow_the_old_columns(teacher, school_class, ana):
    knows(ana, 2, recall="by_heart")
    three = Mastery(FactState.KNOWN, 0.9, Recall.WORKED_OUT, 9.4, met=2, right=2)
    store_record(ana, tables={7: Knowledge({3: three})}, check=Forecast(17.2, 14, 21, ()))
    rows = read("xlsx", metrics(teacher, school_class, "xlsx").content)
    twos, sevens = (row for row in rows if row["given"] == ana.given)
    columns = list(twos)
    assert (columns.index("facts_12_right"), columns.index("by_heart")) == (73, 74)
    assert (twos["by_heart"], twos["facts_3_recall"]) == (True, "by_heart")
    assert (sevens["facts_3_recall"], sevens["facts_3_seconds"]) == ("worked_out", 9.4)
    assert {name: sevens[name] for name in columns[-5:]} == {
        **{"facts_by_heart": 10, "next_table": 10},
        **{"check_expected": 17.2, "check_low": 14, "check_high": 21},
    }


def test_european_excel_gets_decimal_commas_and_czech_letters():
    written = spreadsheets.write("csv_semicolon", "x", [["Řehoř", 1.33, 1400.0, 0.0]])
    assert written == "\ufeffŘehoř;1,33;1400;0\r\n".encode()


@pytest.mark.parametrize("name", ["=1+1", "+Ana", "-Bo", "@SUM(A1)", "7/10"])
def test_a_name_is_never_a_formula_or_a_date(name):
    rows = [["given"], [name]]
    assert read("csv", spreadsheets.write("csv", "x", rows)) == [{"given": f"'{name}"}]
    cell = load_workbook(BytesIO(spreadsheets.write("xlsx", "x", rows))).active["A2"]
    assert (cell.value, cell.data_type) == (name, "s")


@pytest.mark.parametrize("name", ["Groep 1/2", "'[5]: *?\\'", "History", "x" * 60])
def test_no_class_name_breaks_a_sheet_or_file_name(teacher, school_class, name):
    school_class.name = name
    school_class.save()
    response = metrics(teacher, school_class, "xlsx")
    assert len(read("xlsx", response.content)) == 4
    assert not set("/\\:*?") & set(response["Content-Disposition"])


@pytest.fixture
def folders(settings, tmp_path_factory, monkeypatch):
    settings.DATA_DIR, system = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("system")
    monkeypatch.setattr(tempfile, "tempdir", str(system))
    return settings.DATA_DIR, system


def test_an_interrupted_workbook_never_touches_the_temporary_folder_and_leaves_nothing(folders):
    data, system = folders

    def rows():
        yield from [["Ana Novak"]] * 2000
        spreadsheets.delete_abandoned_drafts()  # which this one is not
        assert any(b"Novak" in file.read_bytes() for file in data.glob("*/*"))
        assert not list(system.iterdir())
        raise ConnectionError

    with pytest.raises(ConnectionError):
        spreadsheets.write("xlsx", "5a", rows())
    assert [*data.iterdir(), *system.iterdir()] == []


def test_the_draft_of_a_killed_process_is_purged(folders, db):
    draft = folders[0] / f"{spreadsheets.DRAFT_PREFIX}x"
    draft.mkdir()
    (draft / "rows").write_text("Ana Novak")
    for path in (draft, draft / "rows"):
        os.utime(path, (0, time.time() - 3600))
    expiry.delete_expired()
    assert not draft.exists()
