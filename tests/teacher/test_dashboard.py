from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.classes.actions import add_pupils
from accounts.classes.rosters.roster import Entry
from games.analysis import steps
from games.analysis.games import analyse_tables
from games.assignments.models import Assignment
from games.catalogue.tens.metrics import METRICS as TENS
from games.facts.knowledge import Knowledge, Level, Skill
from games.play import learners
from games.progress.levels import LABELS
from games.progress.models import Figures
from schoolgames.common.dataclass_json import to_json
from tests.helpers import play_out, run_jobs, seat_together
from tests.teacher.knowing import (
    ORDER,
    child_page,
    class_page,
    knows,
    knows_all_before,
    set_work,
    store_record,
    words_of,
)


def column(page, table):
    """Each child's entry, from the top down."""
    grid = page.context["grid"]
    at = [each.code for each in grid.columns].index(f"multiples/{table}")
    return {row.child.name: row.entries[at] for row in grid.rows}


def test_the_grid_shows_errors_beside_chance_with_the_count(teacher, school_class, figures):
    page = class_page(teacher, school_class, show="errors").text
    assert f"0%, by chance {figures['chance_rate']:.0%}" in page
    assert f"0 of {figures['choices']} choices" in page


def test_class_and_home_play_can_be_told_apart(teacher, school_class, figures):
    for setting, played in (("class", 4), ("home", 0)):
        page = class_page(teacher, school_class, show="errors", setting=setting, period="7d")
        assert sum("by chance" in entry.label for entry in column(page, 3).values()) == played


def test_the_childs_page_shows_skill_with_its_interval(teacher, ana, figures):
    page = teacher.get(reverse("teacher:pupil", args=[ana.id])).text
    assert "likely {low:.0%} to {high:.0%}".format(**figures["skill"]) in page
    assert str(LABELS[figures["level"]]) in page
    assert "Quick checks" not in page  # only old games have them


def test_the_child_s_page_opens_with_what_they_know_lack_and_do_next(teacher, ana):
    knows_all_before(ana, 5)
    knows(ana, 5, (7, 8))
    page = words_of(teacher.get(reverse("teacher:pupil", args=[ana.id])))
    parts = ("The 2 and 10 times tables", ">7 × 5<", "Set the 5 times table", "Statistics")
    assert sorted(parts, key=page.index) == list(parts)


def test_the_columns_follow_the_school_s_order_and_include_tens(teacher, school_class, ana):
    set_work(teacher, school_class, work="tens/5", pupil=ana.id)
    columns = class_page(teacher, school_class).context["grid"].columns
    assert [each.heading for each in columns] == [*map(str, ORDER), "Tens"]


def test_the_grid_sorts_with_the_furthest_behind_on_top(teacher, school_class, pupils):
    for pupil, lacks in zip(pupils[1:], ((), (6, 7, 8), (8,)), strict=True):
        knows(pupil, 2, lacks)
    for sort, expected in (
        ("multiples/2", "Cy Di Bo Ana"),
        ("next", "Ana Cy Di Bo"),
        ("nonsense", "Di Ana Cy Bo"),
    ):
        assert " ".join(column(class_page(teacher, school_class, sort=sort), 2)) == expected


def test_the_grid_marks_change_since_last_week_and_work_that_is_set(teacher, school_class, pupils):
    knows(pupils[0], 7, week_ago="developing")
    knows(pupils[1], 7, (7, 8), week_ago="secure")
    knows(pupils[2], 7)
    for pupil in (pupils[1], pupils[3]):
        set_work(teacher, school_class, work="multiples/7", pupil=pupil.id)
    marks = {name: e.classes for name, e in column(class_page(teacher, school_class), 7).items()}
    assert marks == {"Ana": "secure up", "Bo": "developing set down", "Cy": "secure", "Di": "set"}


def test_errors_and_hesitation_say_what_follows_and_for_whom(teacher, school_class, pupils):
    counts = {"choices": 40, "errors": 8, "error_rate": 0.2, "chance_rate": 0.2}
    knows(pupils[0], 7, range(3, 9), **counts)
    knows(pupils[1], 7, **counts, rushing=True)
    knows(pupils[2], 7, **counts | {"errors": 1, "error_rate": 0.025})

    def findings(show):
        found = class_page(teacher, school_class, show=show).context["grid"].findings
        return {words.split()[0]: names for words, names in found.items()}

    assert findings("errors") == {"Busts": ["Ana (7)"], "Gets": ["Bo (7)"]}
    assert findings("hesitation") == {"Rushes,": ["Bo (7)"]}


def test_own_dates_choose_the_games_and_store_nothing(teacher, school_class, ana, figures):
    today = school_class.school.today()
    for day, is_played in ((today, True), (today - timedelta(days=1), False)):
        with CaptureQueriesContext(connection) as made:
            page = class_page(teacher, school_class, show="errors", **{"from": day, "to": day})
        assert ("by chance" in column(page, 3)["Ana"].label) is is_played
        assert all(query["sql"].startswith("SELECT") for query in made)


def test_a_period_says_that_it_leaves_levels_as_they_are(teacher, school_class, figures):
    note = "This rests on all of a child’s play."
    assert note in class_page(teacher, school_class, period="7d").text
    assert note not in class_page(teacher, school_class, period="7d", show="errors").text
    assert note not in class_page(teacher, school_class).text


def test_a_child_who_counts_is_not_plainly_secure(teacher, school_class, pupils):
    knows(pupils[0], 7, works_out=range(3, 10))
    knows(pupils[1], 7, works_out=())
    knows(pupils[2], 7)
    knows(pupils[3], 7, sure=False)
    entries = column(class_page(teacher, school_class), 7)
    assert {name: (each.classes, each.main) for name, each in entries.items()} == {
        "Ana": ("worked_out", "98"),
        "Bo": ("by_heart", "98"),
        "Cy": ("secure", "98"),
        "Di": ("secure provisional", "98?"),
    }
    assert entries["Ana"].label == (
        "Right, but not yet by heart · gets 98% right, 3 of 10 facts by heart, usually in 9.4 s"
    )
    slow = column(class_page(teacher, school_class, show="recall"), 7)["Ana"]
    assert (slow.main, slow.aside) == ("3/10", "9.4 s")


def test_a_child_s_page_says_knows_only_of_what_is_proven(teacher, ana):
    knows(ana, 2, works_out=())
    knows(ana, 10, sure=False)
    knows(ana, 5, works_out=(7, 8))
    summary = child_page(teacher, ana).context["summary"]
    assert summary.knows == [
        "The 2 times table: by heart.",
        "The 5 times table: right, but not yet by heart.",
        "The 10 times table: perhaps, but it is too early to say.",
    ]
    assert [(each.name, each.time) for each in summary.worked_out] == [
        ("7 × 5", "9.4 s"),
        ("8 × 5", "9.4 s"),
    ]


def test_a_fact_is_lacked_once_whichever_way_round(teacher, ana):
    knows(ana, 7, (8,))
    knows(ana, 8, (7,))
    assert len(child_page(teacher, ana).context["summary"].lacks) == 1


def test_tens_has_one_level_and_errors_for_each_size_of_hand(teacher, school_class, ana):
    knows(ana, 2)
    store_record(ana, games={"tens": Knowledge(skill=Skill(0.7, 0.6, 0.8), level=Level.DEVELOPING)})
    row = Figures.objects.get()
    row.content["tens"] = {str(size): to_json(TENS.count(size, [], 10)) for size in (4, 6)}
    row.save()

    def headings(show):
        columns = class_page(teacher, school_class, show=show).context["grid"].columns
        return [each.heading for each in columns[len(ORDER) :]]

    assert (headings("level"), headings("errors")) == (["Tens"], ["Tens 4", "Tens 6"])


def test_the_class_page_reads_a_record_once(teacher, school_class, ana, monkeypatch):
    knows(ana, 7, week_ago="developing")
    read, unpack = [], learners.unpack
    monkeypatch.setattr(learners, "unpack", lambda packed: read.append(packed) or unpack(packed))
    class_page(teacher, school_class)
    assert len(read) == len(set(map(bytes, read))) == 2  # today's and last week's


def test_half_a_pair_of_dates_is_pointed_out(teacher, school_class, figures):
    page = class_page(teacher, school_class, **{"from": "2026-02-30", "to": "2026-03-01"})
    assert "Give both a first and a last day." in page.text
    assert column(page, 3)["Ana"].query


def test_a_double_tap_sets_work_once(teacher, school_class, ana):
    for said in ("due in a week, for Ana.", "already set for Ana."):
        assert said in set_work(teacher, school_class, work="tens/5", pupil=ana.id).text
    assert [str(each) for each in Assignment.objects.all()] == ["Tens with 5 cards"]


@pytest.mark.parametrize(
    "work", ["", "1", "seven", "7", "multiples/7:ana", "rounds/7", "chess/7", "tens/9", "7" * 5000]
)
def test_work_on_no_topic_is_refused(teacher, school_class, work):
    url = reverse("teacher:set_work", args=[school_class.id])
    assert teacher.post(url, {"work": work}).status_code == 400


@pytest.fixture
def one_error(players):
    for player, card in zip(players, (10, 4, 8, 5), strict=True):
        player.play(card)
    play_out(players)
    run_jobs()
    return players[3]


def test_the_most_missed_position_has_no_name(teacher, school_class, pupils, one_error):
    page = teacher.get(reverse("teacher:positions", args=[school_class.id])).text
    assert "22 + 5 = 27 = 9 × 3" in page
    assert not any(pupil.id in page or pupil.full_name in page for pupil in pupils)


def test_a_cell_leads_to_its_games_and_a_game_to_its_moves(teacher, one_error):
    url = reverse("teacher:pupil", args=[one_error.pupil.id])
    replay = reverse("teacher:replay", args=[one_error.pupil.id, one_error.table_id])
    assert replay in teacher.get(url, {"game": "multiples", "topic": 3}).text
    assert replay not in teacher.get(url, {"game": "multiples", "topic": 7}).text
    page = teacher.get(replay)
    assert sum(each.step.move.takes_turn for each in page.context["moments"]) == 10
    assert "On the pile: 10 + 4 + 8" in page.text


def test_polling_returns_a_page_only_when_there_is_news(teacher, school_class, players):
    since = class_page(teacher, school_class).context["revision"]
    assert class_page(teacher, school_class, since=since).status_code == 204
    play_out(players)
    run_jobs()
    assert class_page(teacher, school_class, since=since).status_code == 200


def test_recalculating_shows_its_progress(teacher, school_class, figures, monkeypatch):
    monkeypatch.setattr("games.teacher.dashboard.BACKLOG_WORTH_SHOWING", 1)
    page = teacher.post(reverse("teacher:recalculate", args=[school_class.id]), follow=True)
    assert "Adding up the games: 0 of 1" in page.text
    list(steps.catch_up())
    assert "Adding up" not in class_page(teacher, school_class).text


def test_the_page_says_so_until_each_childs_figures_are_made(teacher, school_class, players):
    play_out(players)
    analyse_tables([players[0].table_id])
    assert "Adding up the games: 0 of 1" in class_page(teacher, school_class).text
    run_jobs()
    assert "Adding up" not in class_page(teacher, school_class).text


def test_the_number_of_queries_does_not_grow(
    teacher, school_class, assignment, players, ana, figures
):
    def queries():
        with CaptureQueriesContext(connection) as made:
            class_page(teacher, school_class)
            teacher.get(reverse("teacher:pupil", args=[ana.id]))
            teacher.get(reverse("teacher:facts", args=[school_class.id, "multiples", 7]))
        return len(made)

    set_work(teacher, school_class, work="multiples/9", pupil=ana.id)
    before = queries()
    play_out(seat_together(assignment, players))
    run_jobs()
    for pupil in (ana, *add_pupils(school_class, [Entry("Ed", ""), Entry("Flo", "")])):
        knows(pupil, 7, (6, 7, 8))
        knows(pupil, 8)
        set_work(teacher, school_class, work="multiples/7", pupil=pupil.id)
    assert queries() == before


def test_the_api_serves_the_same_figures(teacher, school_class, ana, figures):
    listed = teacher.get("/api/v1/classes/").json()["results"]
    assert listed == [{"id": school_class.id, "name": "5a"}]
    url = f"/api/v1/classes/{school_class.id}/metrics/"
    first = next(each for each in teacher.get(url).json()["pupils"] if each["given"] == "Ana")
    served = first["multiples"]["3"]
    for times, fact in served.pop("facts").items():
        assert fact.items() <= figures["facts"][times].items()
    assert (first["id"], served) == (ana.id, {key: figures[key] for key in served})
    assert {"error_rate", "chance_rate", "skill", "level", "hesitation"} <= set(served)
    at_home = teacher.get(url, {"setting": "home"}).json()["pupils"][0]["multiples"]
    assert not any(each["games"] for each in at_home.values())
    assert teacher.get(url, {"period": "soon"}).status_code == 400


def test_the_api_schema_is_open_to_all(client, db):
    assert "/api/v1/classes/{id}/metrics/" in client.get("/api/v1/schema/").text
