import pytest
from django.urls import reverse

from games.progress.models import Summary
from tests.helpers import play_out, run_jobs


@pytest.fixture
def figures(players, ana):
    play_out(players)
    run_jobs()
    return Summary.objects.get(pupil=ana).figures


def test_the_grid_shows_errors_beside_chance_with_the_count(teacher, school_class, figures):
    page = teacher.get(reverse("teacher:class", args=[school_class.id]), {"show": "errors"}).text
    assert f"<b>0%</b> · by chance {figures['chance_rate']:.0%}" in page
    assert f"0 of {figures['choices']} choices" in page


def test_the_childs_page_shows_skill_with_its_interval(teacher, ana, figures):
    page = teacher.get(reverse("teacher:pupil", args=[ana.id])).text
    assert "likely {low:.0%} to {high:.0%}".format(**figures["skill"]) in page
    assert "Not enough play yet" in page
    assert "Quick checks right: 3 of 3" in page


def test_polling_returns_a_page_only_when_there_is_news(teacher, school_class, players):
    url = reverse("teacher:class", args=[school_class.id])
    since = {"since": teacher.get(url).context["revision"]}
    assert teacher.get(url, since).status_code == 204
    play_out(players)
    run_jobs()
    assert teacher.get(url, since).status_code == 200


def test_the_api_serves_the_same_figures(teacher, school_class, ana, figures):
    listed = teacher.get("/api/v1/classes/").json()["results"]
    assert listed == [{"id": school_class.id, "name": "5a"}]
    first = teacher.get(f"/api/v1/classes/{school_class.id}/metrics/").json()["pupils"][0]
    assert first["id"] == ana.id
    assert first["multiples"]["3"] == {key: figures[key] for key in figures if key != "level_days"}


def test_the_api_schema_is_open_to_all(client, db):
    assert "/api/v1/classes/{class_id}/metrics/" in client.get("/api/v1/schema/").text
