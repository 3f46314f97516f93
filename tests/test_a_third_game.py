"""A game in one folder reaches every part of the product, and its rules can change version."""

import json
import re
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse
from pypdf import PdfReader

from games.assignments.models import Assignment
from games.play.export import record_of
from games.play.models import Table
from games.progress.scope import EVERYTHING
from games.reports import exports
from games.spec.registry import GAMES, discover
from tests.helpers import LESSON, Player, play_out, run_jobs
from tests.toy.rules import Doubles, Verdict

ROOT = Path(__file__).parent.parent


@pytest.fixture
def set_work(toy, teacher, school_class):
    def set_work(**options):
        form = {"game": "doubles", "up_to": 12, "games": 2, "who": "class", "seats": 3}
        form["counts"] = "games"
        teacher.post(reverse("teacher:new_assignment", args=[school_class.id]), form | options)
        return Assignment.objects.first()

    return set_work


def play(pupil, work):
    player = Player(pupil).sit("pupil:bots", work)
    play_out([player])
    run_jobs()
    return player


def printed(command, file):
    call_command(command, file, "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def test_it_is_assigned_played_shown_reported_and_exported(set_work, teacher, school_class, ana):
    player = play(ana, set_work())
    play(ana, set_work(plus_one="on"))
    assert "Doubles up to 12" in player.client.get(reverse("pupil:home")).text
    assert "Double " in player.client.get(reverse("pupil:review", args=[player.table_id])).text

    for page in (f"/classes/{school_class.id}/", f"/pupils/{ana.id}/"):
        assert "8 of 8 doubled" in teacher.get(page).text
    assert "Double " in teacher.get(f"/pupils/{ana.id}/games/{player.table_id}/").text
    report = PdfReader(BytesIO(teacher.get(f"/pupils/{ana.id}/report.pdf").content))
    assert "Doubles up to 12" in report.pages[0].extract_text()

    served = {"12": {"games": 2, "doubled": 8}}
    assert teacher.get(f"/api/v1/pupils/{ana.id}/metrics/").json()["doubles"] == served
    header, *rows = exports.metric_rows(school_class, EVERYTHING)
    assert [row[header.index("doubled")] for row in rows if row[2] == "doubles"] == [8]
    assert len(list(exports.move_rows(school_class, EVERYTHING, lambda share: None))) == 1 + 8
    assert len(teacher.get(f"/api/v1/pupils/{ana.id}/export/").json()["games"]) == 2


def test_its_records_are_replayed_and_analysed(set_work, ana, tmp_path):
    table = play(ana, set_work()).table
    (file := tmp_path / "game.jsonl").write_text(json.dumps(record_of(table)))
    assert printed("replay", file)["scores"][table.places.get().seat] == 4
    assert printed("analyse", file)["pupils"][ana.id]["doubles"]["12"] == {"games": 1, "doubled": 4}


def test_it_is_played_in_a_lesson_and_set_through_the_api(toy, teacher, school_class, pupils):
    work = {"school_class": school_class.id, "game": "doubles", "options": {"plus_one": True}}
    made = teacher.post("/api/v1/assignments/", work, content_type="application/json").json()
    assert made["options"] == {"up_to": 10, "plus_one": True}
    assert "muddled" in teacher.get("/api/v1/schema/").text

    teacher.post(
        reverse("teacher:new_lesson", args=[school_class.id]), LESSON | {"game": "doubles"}
    )
    players = [Player(pupil).check_in() for pupil in pupils]
    teacher.post(reverse("teacher:control", args=[school_class.lessons.get().id]), {"do": "deal"})
    play_out([player.check_in() for player in players])
    assert players[0].snapshot()["scores"] == [4, 4, 4, 4]


class Trebles(Doubles, frozen=True):
    version = 2

    def judge(self, seat, move):
        self.require_turn(seat)
        return Verdict.DOUBLED if move.number == 3 * self.numbers[0] else Verdict.MUDDLED


def test_old_games_replay_show_and_count_under_new_rules_and_metrics(
    toy, set_work, teacher, school_class, pupils
):
    work = set_work()
    finished = play(pupils[0], work)
    under_way = Player(pupils[1]).sit("pupil:bots", work)

    def in_tenths(*given):
        figures = toy.metrics.count(*given)
        return replace(figures, doubled=10 * figures.doubled)

    metrics = replace(toy.metrics, version=2, count=in_tenths)
    GAMES["doubles"] = replace(toy, all_rules=(Doubles, Trebles), metrics=metrics)
    play_out([under_way])
    new = play(pupils[2], work)  # who still doubles
    teacher.post(reverse("teacher:recalculate", args=[school_class.id]))
    run_jobs()

    children = teacher.get(f"/api/v1/classes/{school_class.id}/metrics/").json()["pupils"]
    doubled = {c["given"]: c["doubles"]["12"]["doubled"] for c in children if c["doubles"]}
    assert doubled == {"Ana": 40, "Bo": 40, "Cy": 0}
    games = teacher.get("/api/v1/games/").json()["results"]
    assert [game["rules_version"] for game in games] == [1, 1, 2]
    for player in (finished, under_way, new):
        assert player.client.get(reverse("pupil:review", args=[player.table_id])).status_code == 200
        assert teacher.get(f"/pupils/{player.pupil.id}/games/{player.table_id}/").status_code == 200


def test_once_it_is_uninstalled_its_games_are_kept_and_break_no_page(
    set_work, teacher, school_class, ana
):
    player = play(ana, set_work())
    Player(ana).sit("pupil:bots", Assignment.objects.get())
    teacher.post(
        reverse("teacher:new_lesson", args=[school_class.id]), LESSON | {"game": "doubles"}
    )
    teacher.post(reverse("teacher:control", args=[school_class.lessons.get().id]), {"do": "end"})
    del GAMES["doubles"]
    run_jobs()
    of_class = ("", "assignments/", "positions/", "lessons/new/", "metrics/")
    of_api = ("games/", "assignments/", "lessons/", f"pupils/{ana.id}/export/")
    for page in (
        *(f"/classes/{school_class.id}/{path}" for path in of_class),
        *(f"/pupils/{ana.id}/{path}" for path in ("", "report.pdf")),
        *(f"/api/v1/{path}" for path in of_api),
    ):
        assert teacher.get(page).status_code == 200, page
    assert player.client.get(reverse("pupil:home")).status_code == 200
    assert player.client.get(reverse("pupil:table", args=[player.table_id])).status_code == 404
    for route in ("pupil:bots", "pupil:classmates"):  # from a page that was left open
        url = reverse(route, args=[Assignment.objects.get().id])
        assert player.client.post(url).status_code == 404
    assert Table.objects.count() == 2
    discover()


MAY_NAME_A_GAME = (
    r"games/catalogue/|games/facts/|.*/migrations/|schoolgames/settings.py"
    # The column check compares the two games.
    r"|games/column_study/|games/teacher/columns.py|templates/teacher/(columns|gains.*).html"
)


def test_outside_their_folders_the_games_are_not_named():
    naming = [
        name
        for folder in ("accounts", "games", "schoolgames", "templates")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css", ".typ")
        and not re.match(MAY_NAME_A_GAME, name := path.relative_to(ROOT).as_posix())
        and re.search(r"\b(multiples|tens)\b", path.read_text(encoding="utf-8"), re.IGNORECASE)
    ]
    assert naming == []
