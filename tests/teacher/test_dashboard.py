import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.classes.actions import add_pupils
from accounts.classes.rosters.roster import Entry
from games.assignments.models import Assignment
from games.progress import analysis
from tests.helpers import play_out, run_jobs, seat_together, store_figures


def class_page(teacher, school_class, **query):
    return teacher.get(reverse("teacher:class", args=[school_class.id]), query)


def at(figures, level, mean, **more):
    return figures | {"level": level, "skill": {"mean": mean, "low": 0.01, "high": 0.99}} | more


def test_the_grid_shows_errors_beside_chance_with_the_count(teacher, school_class, figures):
    page = class_page(teacher, school_class, show="errors").text
    assert f"0%, by chance {figures['chance_rate']:.0%}" in page
    assert f"0 of {figures['choices']} choices" in page


def test_class_and_home_play_can_be_told_apart(teacher, school_class, figures):
    assert "1 game" in class_page(teacher, school_class, setting="class", period="7d").text
    assert class_page(teacher, school_class, setting="home").text.count("Not played") == 4


def test_the_childs_page_shows_skill_with_its_interval(teacher, ana, figures):
    page = teacher.get(reverse("teacher:pupil", args=[ana.id])).text
    assert "likely {low:.0%} to {high:.0%}".format(**figures["skill"]) in page
    assert "Not enough play yet" in page
    assert "Quick checks right: 3 of 3" in page


@pytest.mark.parametrize(("certain", "shown"), [(0, 3), (1, 3), (4, 4), (7, 5)])
def test_three_to_five_children_are_named_weakest_first(
    teacher, school_class, figures, certain, shown
):
    pupils = add_pupils(school_class, [Entry(f"P{n}", "") for n in range(8)])
    for index, pupil in enumerate(pupils):
        level = "needs_help" if index < certain else "unclear"
        store_figures(pupil, 7, at(figures, level, 0.1 + index / 20, rushing=index == 0))
    needs = class_page(teacher, school_class).context["needs"]
    assert [need.pupil for need in needs] == pupils[:shown]
    assert needs[0].reason.startswith("Rushes on multiples of 7")
    assert ("not certain" in needs[-1].reason) is (certain < 3)


def test_work_is_set_from_a_column_or_a_cell_in_one_step(teacher, school_class, pupils, figures):
    for pupil, level in zip(pupils, ("needs_help", "developing", "secure", "unclear"), strict=True):
        store_figures(pupil, 7, at(figures, level, 0.5))
    url = reverse("teacher:set_work", args=[school_class.id])
    for work, expected in (("multiples/7", pupils[:2]), (f"7:{pupils[2].id}", [pupils[2]])):
        teacher.post(url, {"work": work})
        newest = Assignment.objects.first()
        assert (newest.topic, list(newest.chosen.order_by("given"))) == (7, expected)


def test_a_double_tap_sets_work_once(teacher, school_class, ana):
    for _ in range(2):
        url, work = reverse("teacher:set_work", args=[school_class.id]), f"tens/5:{ana.id}"
        assert "due in a week, for Ana." in teacher.post(url, {"work": work}, follow=True).text
    assert [str(each) for each in Assignment.objects.all()] == ["Tens with 5 cards"]


@pytest.mark.parametrize("work", ["", "1", "seven", "chess/7", "tens/9", "7" * 5000])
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
    assert len(page.context["moments"]) == 10 + 3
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
    list(analysis.catch_up())
    assert "Adding up" not in class_page(teacher, school_class).text


def test_the_number_of_queries_does_not_grow(
    teacher, school_class, assignment, players, ana, figures
):
    def queries():
        with CaptureQueriesContext(connection) as made:
            class_page(teacher, school_class)
            teacher.get(reverse("teacher:pupil", args=[ana.id]))
        return len(made)

    before = queries()
    play_out(seat_together(assignment, players))
    run_jobs()
    for pupil in (ana, *add_pupils(school_class, [Entry("Ed", ""), Entry("Flo", "")])):
        store_figures(pupil, 7, at(figures, "needs_help", 0.1))
    assert queries() == before


def test_the_api_serves_the_same_figures(teacher, school_class, ana, figures):
    listed = teacher.get("/api/v1/classes/").json()["results"]
    assert listed == [{"id": school_class.id, "name": "5a"}]
    url = f"/api/v1/classes/{school_class.id}/metrics/"
    first = next(each for each in teacher.get(url).json()["pupils"] if each["given"] == "Ana")
    served = first["multiples"]["3"]
    assert (first["id"], served) == (ana.id, {key: figures[key] for key in served})
    assert {"error_rate", "chance_rate", "skill", "level", "hesitation"} <= set(served)
    assert teacher.get(url, {"setting": "home"}).json()["pupils"][0]["multiples"] == {}
    assert teacher.get(url, {"period": "soon"}).status_code == 400


def test_the_api_schema_is_open_to_all(client, db):
    assert "/api/v1/classes/{id}/metrics/" in client.get("/api/v1/schema/").text
