import re

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient
from rest_framework.throttling import UserRateThrottle

from accounts.classes.actions import create_class, move_pupil
from accounts.classes.rosters.roster import Entry
from accounts.models import ApiToken, Disclosure, Pupil, Staff
from accounts.pupils import cards
from accounts.staff import tokens
from games.api.classes import Classes
from games.rules.records import outcome
from games.spec.registry import replay
from tests.helpers import Player, browser_of, run_jobs


class Program(APIClient):
    def __init__(self, token):
        super().__init__(enforce_csrf_checks=True)
        self.default_format = "json"
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")

    def generic(self, method, path, *args, **kwargs):
        return super().generic(method, f"/api/v1/{path}", *args, **kwargs)

    def ids(self, path, **filters):
        return [row["id"] for row in self.get(path, filters).json()["results"]]


@pytest.fixture
def api(owner):
    return Program(tokens.issue(owner, "script"))


def refusal(response):
    error = response.json()["error"]
    assert set(error) == {"code", "message", "fields"}
    assert error["message"]
    return response.status_code, error["code"], *error["fields"]


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(teacher):
    url = reverse("accounts:tokens")
    token = re.search(r"sg_[\w-]+", teacher.post(url, {"name": "MIS"}, follow=True).text)[0]
    assert token not in teacher.get(url).text + str(list(ApiToken.objects.values()))
    assert Program(token).get("classes/").status_code == 200
    teacher.post(url, {"revoke": ApiToken.objects.get().id})
    assert refusal(Program(token).get("classes/")) == (401, "authentication_failed")


def test_a_colleague_can_neither_see_nor_revoke_a_token(api, colleague):
    hers, url = browser_of(colleague), reverse("accounts:tokens")
    assert not hers.get(url).context["own"]
    hers.post(url, {"revoke": ApiToken.objects.get().id})
    assert api.get("classes/").status_code == 200


def test_a_blocked_teachers_token_is_dead_and_a_token_opens_no_page(api, owner):
    header = {"Authorization": f"Bearer {tokens.issue(owner, 'other')}"}
    assert Client().get("/classes/", headers=header).status_code == 302
    Staff.objects.update(is_active=False)
    assert api.get("classes/").status_code == 401


def test_every_refusal_has_one_shape(api, school_class, monkeypatch):
    def post(text):
        return api.post("classes/", text, content_type="application/json")

    assert refusal(api.post("classes/", {"name": "5A"})) == (400, "invalid", "name")
    for text in ("{", "[" * 100_000, '"' + "x" * 2_000_000 + '"'):
        assert refusal(post(text)) == (400, "parse_error")
    assert refusal(api.put("classes/")) == (405, "method_not_allowed")
    for missing in ("nothing/", "classes/aaaaaaaaaaaa/", "classes/?page=9"):
        assert refusal(api.get(missing)) == (404, "not_found")
    monkeypatch.setattr(Classes, "list", lambda *args: 1 / 0)
    api.raise_request_exception = False
    assert refusal(api.get("classes/")) == (500, "server_error")
    monkeypatch.setattr(UserRateThrottle, "THROTTLE_RATES", {"user": "1/minute"})
    cache.clear()
    assert api.get("pupils/").status_code == 200
    assert refusal(slowed := api.get("pupils/")) == (429, "throttled")
    assert int(slowed["Retry-After"]) > 0


def test_nothing_can_be_put_in_anothers_class(api, colleague, school_class, ana):
    hers = create_class(colleague, "6b", [Entry("Eva")])
    work = {"game": "tens", "options": {}, "topics": [5], "given": "Zed", "kind": "reports_pdf"}
    for path in ("pupils/", "assignments/", "lessons/", "reports/"):
        sent = work | {"school_class": hers.id}
        assert refusal(api.post(path, sent)) == (400, "invalid", "school_class")
    sent = work | {"school_class": school_class.id, "pupils": [hers.pupils.get().id]}
    assert refusal(api.post("assignments/", sent)) == (400, "invalid", "pupils.0")


def test_pupils_are_added_moved_archived_and_erased(api, school_class, pupils):
    other = api.post("classes/", {"name": "5b"}).json()["id"]
    made = api.post("pupils/", {"school_class": other, "given": " Eva\x00 ", "family": "Aa"}).json()
    path = f"pupils/{made['id']}/"
    assert (made["given"], api.ids("pupils/", school_class=other)) == ("Eva", [made["id"]])
    api.patch(path, {"school_class": school_class.id})
    assert api.ids("pupils/", school_class=school_class.id, page_size=1) == [made["id"]]

    old, new = (send(f"{path}card/").json()["code"] for send in (api.get, api.post))
    assert [bool(cards.holder_of(cards.as_typed(code))) for code in (old, new)] == [False, True]
    assert api.patch(path, {"school_class": None}).json()["school_class"] is None
    assert api.ids("pupils/", has_left=True) == [made["id"]]
    assert refusal(api.get(f"{path}report/")) == (409, "conflict")
    assert api.get(f"{path}export/").json()["family"] == "Aa"
    assert api.delete(path).status_code == 204
    assert (Pupil.objects.count(), Disclosure.objects.count()) == (4, 2)


def test_an_assignment_keeps_what_a_change_does_not_name(api, school_class, ana):
    sent = {"school_class": school_class.id, "game": "multiples", "pupils": [ana.id]}
    assert refusal(api.post("assignments/", sent | {"options": {}})) == (400, "invalid", "options")
    made = api.post("assignments/", sent | {"options": {"multiple": 7, "wrap": True}}).json()
    path = f"assignments/{made['id']}/"
    assert "The 7 times table" in Player(ana).client.get("/play/").text
    changed = api.patch(path, {"options": {"checks": False}, "is_open": False}).json()
    assert changed == made | {"is_open": False, "options": made["options"] | {"checks": False}}
    assert api.patch(path, {"options": {"multiple": 8}}).status_code == 400
    assert api.get(f"{path}progress/").json()["games_done"] == {ana.id: 0}
    assert api.ids("assignments/", is_open=True) == []


def test_a_lesson_is_run_from_start_to_end(api, school_class, ana):
    sent = {"school_class": school_class.id, "game": "tens", "topics": [5]}
    assert refusal(api.post("lessons/", sent | {"topics": [9]})) == (400, "invalid", "topics")
    lesson = api.post("lessons/", sent).json()
    path = f"lessons/{lesson['id']}/"
    assert "Ana" in Client().get(f"/join/{lesson['code']}/").text
    assert refusal(api.post("lessons/", sent)) == refusal(api.post(f"{path}deal/"))
    player = Player(ana).check_in()
    assert api.post(f"{path}deal/").json()["dealt"]
    api.patch(path, {"paused": True})
    assert player.check_in().snapshot()["paused"]
    assert api.post(f"{path}end/").json()["code"] is None
    assert api.ids("games/", lesson=lesson["id"], status="stopped") == [player.table_id]


def test_a_game_holds_its_moves_and_only_her_own_pupils(api, colleague, players, pupils, figures):
    ana, bo = pupils[:2]
    move_pupil(bo, create_class(colleague, "6b", []))
    (game,) = api.get("games/", {"pupil": ana.id}).json()["results"]
    assert game == api.get(f"games/{game['id']}/").json()
    assert outcome(replay(game))["verdicts"] == [event["verdict"] for event in game["events"]]
    cards = [event for event in game["events"] if event["type"] == "play"]
    assert (len(cards), [None] in game["seats"]) == (40, True)
    assert api.ids("games/", pupil=bo.id) == api.ids("games/", game="tens") == []
    assert api.ids("games/", school_class=ana.current_class.id) == [game["id"]]
    assert api.get(f"pupils/{ana.id}/metrics/").json()["multiples"]["3"]["games"] == 1


def test_a_class_file_is_ordered_and_fetched(api, school_class, figures):
    job = api.post("reports/", {"school_class": school_class.id, "kind": "reports_pdf"}).json()
    path = f"reports/{job['id']}/"
    assert (job["status"], api.get(f"{path}file/").status_code) == ("working", 409)
    run_jobs()
    assert api.get(path).json()["status"] == "ready"
    assert api.get(f"{path}file/", HTTP_ACCEPT="application/pdf").content.startswith(b"%PDF")


def test_the_openapi_document_is_valid_and_complete(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/games/{id}/" in (tmp_path / "schema.yml").read_text()
