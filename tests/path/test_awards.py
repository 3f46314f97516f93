import json
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest
from django.db import DEFAULT_DB_ALIAS, connection
from django.urls import reverse
from pypdf import PdfReader

from accounts.models import Pupil
from games.path.awards import Metal, Shelf, medal_name
from games.path.earning import hand_out_awards
from games.path.models import Award, Favourite
from games.path.stops import Stop, table_stops
from games.personal_data import erasure, export, merging
from games.play.models import StoredRecord
from schoolgames.operations.backups import copying
from tests.helpers import Player, play_out, run_jobs, seat_together
from tests.path.conftest import days_pass, knows

SEVENS = Stop("multiples", 7)
EASY_SEVENS = reverse("pupil:practise", args=["multiples", 7], query={"rung": "duel"})


@pytest.mark.parametrize(
    ("level", "known", "recall", "metal"),
    [
        ("needs_help", 5, None, None),
        ("needs_help", 6, None, Metal.BRONZE),
        ("developing", 8, None, Metal.BRONZE),
        ("secure", 9, None, Metal.SILVER),
        ("secure", 10, "worked_out", Metal.SILVER),
        ("secure", 10, "by_heart", Metal.GOLD),
    ],
)
def test_what_earns_a_medal_once_it_is_proven(ana, level, known, recall, metal):
    knows(ana, 7, level, known, recall=recall, is_proven=False)
    assert not ana.awards.exists()
    knows(ana, 7, level, known, recall=recall)
    assert Shelf(ana).best_medal(SEVENS) is metal


@pytest.mark.parametrize(("counts", "metal"), [(True, Metal.SILVER), (False, Metal.GOLD)])
def test_a_medal_takes_two_days_and_gold_takes_more_than_counting(child, ana, counts, metal):
    def rounds():
        for table in (10, 7, 7, 7):
            child.start(reverse("pupil:round"), table=table)
            child.answer(counts=counts)

    rounds()
    assert Shelf(ana).best_medal(SEVENS) is None
    days_pass(1)
    rounds()
    assert Shelf(ana).best_medal(SEVENS) is metal


@pytest.mark.parametrize("route", ["home", "facts", "presents"])
def test_opening_a_page_neither_gives_nor_celebrates_an_award(child, ana, route):
    Shelf(ana).add([medal_name(SEVENS, Metal.BRONZE)])  # which is worth a present
    before = list(ana.awards.values())
    for url in (reverse(f"pupil:{route}"), EASY_SEVENS):
        assert child.client.get(url).status_code == 200
    assert list(ana.awards.values()) == before


def test_a_child_celebrates_only_their_own_awards(child, pupils):
    knows(pupils[1], 7)
    names = [medal_name(SEVENS, Metal.SILVER), "\0"]
    assert child.client.post(reverse("pupil:celebrated"), {"award": names}).status_code == 204
    assert not Award.objects.filter(is_celebrated=True).exists()


def test_a_medal_is_celebrated_once_and_never_taken_back(child, ana):
    knows(ana, 7)
    knows(ana, 7, "needs_help", known=2)
    first, second = child.home(), child.home()
    assert first.context["today"].news.medals == [(SEVENS, Metal.SILVER)]
    assert ("Silver!" in first.text, "Silver!" in second.text) == (True, False)
    assert "The 7 times table: Silver" in second.text
    assert "help" not in second.text.lower()


def test_a_medal_for_a_table_that_the_school_does_not_list_is_still_shown(child, ana):
    knows(ana, 15)
    assert child.home().context["map"][-1][:3] == (Stop("multiples", 15), Metal.SILVER, False)


def test_a_child_chooses_only_among_their_own_presents_and_keeps_their_avatar(child, ana):
    Shelf(ana).add(["present/duckling", "present/turtle"])
    assert child.home().context["today"].outfit.animal.name == "turtle"
    for name in ("duckling", "dragon", "x" * 5000, "\n\0"):
        assert child.client.post(reverse("pupil:presents"), {"present": name}).status_code == 302
    assert child.client.get(reverse("pupil:presents")).context["outfit"].animal.name == "duckling"
    assert Pupil.objects.get(id=ana.id).avatar == ana.avatar


def test_gold_on_all_tables_prints_a_diploma(child, ana, teacher):
    *others, last = table_stops(ana.school.table_order)
    Shelf(ana).add(medal_name(stop, Metal.GOLD) for stop in others)
    hand_out_awards(ana)
    assert "diploma" not in child.home().text
    ana.awards.update(is_celebrated=True)
    assert child.client.get(reverse("pupil:diploma")).status_code == 302
    Shelf(ana).add([medal_name(last, Metal.GOLD)])
    hand_out_awards(ana)
    assert "Your diploma is ready" in child.home().text
    (page,) = PdfReader(BytesIO(child.client.get(reverse("pupil:diploma")).content)).pages
    assert all(words in page.extract_text() for words in ("Ana Novak", "×12", "Oak School"))
    for_teacher = reverse("teacher:diploma", args=[ana.id])
    assert for_teacher in teacher.get(reverse("teacher:pupil", args=[ana.id])).text
    assert teacher.get(for_teacher).content.startswith(b"%PDF")


def test_a_heap_of_awards_is_celebrated_a_few_at_a_time(child, ana):
    for table in (2, 3, 4, 5):
        knows(ana, table)
    news = [child.home().context["today"].news for _visit in range(4)]
    assert [(len(n.medals), len(n.presents)) for n in news] == [(2, 1), (2, 1), (0, 1), (0, 0)]


@pytest.mark.parametrize("route", ["home", "facts", "presents", "diploma", "play"])
def test_on_a_shared_tablet_nobody_opens_a_friend_s_path(pupils, route):
    knows(pupils[0], 7)
    tablet = Player(*pupils[:2]).client
    send = tablet.post if route == "play" else tablet.get
    assert send(reverse(f"pupil:{route}")).url == reverse("accounts:card")
    assert not Award.objects.filter(is_celebrated=True).exists()


def test_a_shared_tablet_s_ending_gives_each_child_their_own_and_no_next_step(assignment, pupils):
    ana, bo = pupils[:2]
    players = seat_together(assignment, [Player(ana), Player(bo)])
    play_out(players)
    knows(bo, 7)
    tablet, url = Player(ana, bo).client, reverse("pupil:ending", args=[players[0].table_id])
    shown = tablet.post(url).context
    assert [(child, news.medals) for child, news in shown["prizes"]] == [
        (bo, [(SEVENS, Metal.SILVER)])
    ]
    assert ("today" in shown, ana.awards.count()) == (False, 0)
    assert tablet.post(url).context["prizes"] == []
    table = reverse("pupil:table", args=[players[0].table_id])
    assert "back-stars" not in tablet.get(table).text
    assert "back-stars" in Player(bo).client.get(table).text


def test_awards_are_exported_merged_given_back_and_erased(owner, pupils):
    kept, double = pupils[:2]
    knows(kept, 2, "developing", known=7)
    knows(double, 2)
    Favourite.objects.create(pupil=double, kind="hat", name="no-hat")
    merging.merge(kept, double, owner)
    data = export.data_of(kept, owner)
    assert [each["name"] for each in data["awards"]] == [
        "medal/multiples/2/bronze",
        "present/back-stars",
        "medal/multiples/2/silver",
    ]
    assert data["favourites"] == [{"kind": "hat", "name": "no-hat"}]
    merging.undo(kept, double.id, owner)
    assert (kept.awards.count(), double.awards.count(), double.favourites.count()) == (2, 3, 1)
    erasure.erase(double, owner)
    assert (Award.objects.count(), Favourite.objects.count()) == (2, 0)


@pytest.mark.parametrize(("has_seen_it", "left"), [(True, Metal.SILVER), (False, None)])
def test_undoing_a_merge_takes_no_medal_that_the_child_has_seen(
    owner, child, pupils, has_seen_it, left
):
    kept, double = pupils[:2]
    merging.merge(kept, double, owner)
    knows(kept, 7)
    if has_seen_it:
        child.home()
    merging.undo(kept, double.id, owner)
    run_jobs()
    assert Shelf(kept).best_medal(SEVENS) is left


def stored_database(name, folder):
    with zipfile.ZipFile(Path(__file__).parents[1] / "stored" / name / "backup.zip") as backup:
        return Path(backup.extract("database.sqlite3", folder))


@pytest.mark.own_deployment
@pytest.mark.skipif(connection.vendor != "sqlite", reason="opens the stored SQLite file itself")
def test_the_medals_of_the_second_release_outlast_the_new_figures(transactional_db, tmp_path):
    database = stored_database("format-2", tmp_path)
    with closing(sqlite3.connect(database)) as stored:
        before = set(stored.execute("SELECT pupil_id, name FROM games_award"))
    with copying.opened(database, DEFAULT_DB_ALIAS):
        copying.migrate(DEFAULT_DB_ALIAS)
        run_jobs()
        assert StoredRecord.objects.exists()
        assert len(before) == 24
        assert before <= set(Award.objects.values_list("pupil", "name"))


@pytest.mark.own_deployment
@pytest.mark.skipif(connection.vendor != "sqlite", reason="opens the stored SQLite file itself")
def test_a_badge_of_the_first_release_becomes_silver(transactional_db, tmp_path):
    database = stored_database("format-1", tmp_path)
    # Nobody in the stored copy played enough for a badge. One went by all games in any setting.
    with closing(sqlite3.connect(database)) as stored, stored:
        rows = stored.execute(
            "SELECT figures.id, pupil_id, figures FROM games_figures figures"
            " JOIN games_summary summary ON summary.id = summary_id"
            " WHERE topic = 7 AND period = 'all' ORDER BY setting, pupil_id"
        ).fetchall()
        with_badge, secure_in_class_only = rows[0], rows[-1]
        for id_, _pupil, figures in (with_badge, secure_in_class_only):
            secure = json.dumps(json.loads(figures) | {"level": "secure"})
            stored.execute("UPDATE games_figures SET figures = ? WHERE id = ?", (secure, id_))

    with copying.opened(database, DEFAULT_DB_ALIAS):
        copying.migrate(DEFAULT_DB_ALIAS)
        assert set(Award.objects.values_list("pupil", "name")) == {
            (with_badge[1], medal_name(SEVENS, metal)) for metal in (Metal.BRONZE, Metal.SILVER)
        }
        run_jobs()
        assert Shelf(Pupil.objects.get(id=with_badge[1])).best_medal(SEVENS) is Metal.SILVER
