"""Walks every real route as every role. A new route is in the walk as soon as it exists."""

import re

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.test import Client
from django.urls import path

from accounts.access import passes
from accounts.access.audience import Audience, audience_of, require_audiences, routes
from accounts.classes.actions import create_class
from accounts.classes.rosters.roster import Entry
from accounts.ids import random_id
from games.assignments.actions import Terms, assign
from games.groups.actions import create_group
from games.lessons.actions import open_lesson
from games.plans.actions import save_plan
from schoolgames.asgi import application
from schoolgames.urls import socket_urlpatterns, urlpatterns
from tests.helpers import Player

PARAMETER = re.compile(r"<\w+:(\w+)>")
ROUTES = {route: audience_of(pattern) for route, pattern in routes(urlpatterns)}
NEED_NO_SIGN_IN = (Audience.PUBLIC, Audience.SECRET_HOLDERS)
STAFF_ROLES = {"owner", "colleague", "outsider"}
LEADER_ROLES = STAFF_ROLES | {"substitute", "other substitute"}
API_IDS = {
    "classes": "class_id",
    "pupils": "pupil_id",
    "assignments": "assignment_id",
    "groups": "group_id",
    "sheets": "sheet_id",
    "plans": "plan_id",
    "lessons": "lesson_id",
    "games": "table_id",
    "reports": "file_id",
}
PUPIL_ROLES = {"ana", "classmate", "stranger"}


@pytest.fixture
def world(school_class, pupils, owner, colleague, outsider):
    """Ids of things that are the owner's and Ana's alone, and a browser for each role."""
    ana = pupils[0]
    work = assign(school_class, "multiples", Terms(options={"multiple": 3}, games=1, pupils=[ana]))
    player = Player(ana).sit("pupil:bots", work)
    lesson = open_lesson(school_class, game="multiples", options={}, topics=[3], layout="projector")
    stranger = create_class(outsider, "1b", [Entry("Zed", "")]).pupils.get()
    owner.is_coordinator = school_class.is_shared = True
    owner.save()
    school_class.save()
    browsers = {
        "nobody": Client(),
        "ana": player.client,
        "classmate": Player(pupils[1]).client,
        "stranger": Player(stranger).client,
    }
    for role, staff in (("owner", owner), ("colleague", colleague), ("outsider", outsider)):
        browsers[role] = Client()
        browsers[role].force_login(staff)
    for role, taught in (
        ("substitute", school_class),
        ("other substitute", create_class(colleague, "6b", [])),
    ):
        browsers[role] = Client()
        browsers[role].post(passes.issue(taught, 1, by=taught.teachers.first()))
    ids = {
        "class_id": school_class.id,
        "pupil_id": ana.id,
        "assignment_id": work.id,
        "group_id": create_group(school_class, "Owls").id,
        "plan_id": save_plan(school_class, starts_on=owner.school.today(), weeks=[]).id,
        "table_id": player.table_id,
        "lesson_id": lesson.id,
        "lesson_table_id": lesson.tables.get().id,
        "file_id": school_class.files.create(teacher=owner, kind="reports_pdf", scope={}).id,
        "sheet_id": ana.sheets.create(
            week=owner.school.today(), game="tens", topic=5, asked=[], words={}
        ).id,
        "staff_id": colleague.id,
        "knock_id": random_id(),
    }
    return ids, browsers


def address(route, ids):
    if route.startswith("lessons/"):
        ids = ids | {"table_id": ids["lesson_table_id"]}
    if route.startswith("api/"):
        ids = ids | {"id": ids[API_IDS[route.split("/")[2]]]}
    ids = ids | {"game": "tens", "topic": 5, "turn": 0}
    return "/" + PARAMETER.sub(lambda match: str(ids[match[1]]), route)


def try_out(browser, url):
    for method in (browser.get, browser.post, browser.patch, browser.delete):
        with transaction.atomic():
            yield method(url)
            transaction.set_rollback(True)


def turned_away(response):
    to_sign_in = response.status_code == 302 and re.match(r"/(sign-in|card)/(\?|$)", response.url)
    return bool(to_sign_in) or response.status_code in (401, 403)


def test_these_routes_and_no_others_are_public():
    assert {route for route, audience in ROUTES.items() if audience is Audience.PUBLIC} == {
        *("", "healthz", "messages.js", "privacy/", "api/v1/", "api/v1/schema/"),
        *("family/<id:pupil_id>/", "card/", "card/sign-out/"),
        *(f"join/<slug:code>/{more}" for more in ("", "<id:pupil_id>/", "<id:pupil_id>/knock/")),
    }


def test_these_routes_and_no_others_check_a_secret_themselves():
    assert {r for r, audience in ROUTES.items() if audience is Audience.SECRET_HOLDERS} == {
        *(f"sign-in/{more}/" for more in ("code", "forgotten", "school", "school/done")),
        *(f"set-up/<slug:token>/{more}" for more in ("", "restore/")),
        *("pass/<slug:token>/", "sign-in/", "sign-out/"),
        *(f"reports/{kind}<slug:token>/" for kind in ("", "mailed/", "confirm/", "stop/")),
    }


def test_a_substitute_reaches_lessons_and_nothing_else():
    open_to_them = {r for r, audience in ROUTES.items() if audience is Audience.LESSON_LEADERS}
    of_lessons = {r for r in ROUTES if "lessons/" in r and not r.startswith("api/")}
    assert open_to_them == of_lessons - {"lessons/<id:lesson_id>/help/<id:pupil_id>/"}


@pytest.mark.parametrize("route", [r for r in ROUTES if ROUTES[r] not in NEED_NO_SIGN_IN])
def test_each_role_gets_only_what_is_theirs(route, world):
    ids, browsers = world
    audience, rightful = (STAFF_ROLES, {"owner"})
    if ROUTES[route] is Audience.LESSON_LEADERS:
        audience, rightful = (LEADER_ROLES, {"owner", "substitute"})
    if ROUTES[route] is Audience.PUPILS:
        audience, rightful = (PUPIL_ROLES, {"ana"})
    if ROUTES[route] is Audience.COORDINATORS:
        audience = {"owner"}

    for role, browser in browsers.items():
        responses = list(try_out(browser, address(route, ids)))
        statuses = {response.status_code for response in responses} - {405}
        if role not in audience:
            assert all(map(turned_away, responses)), role
        elif role in rightful:
            assert statuses, role
            assert statuses <= {200, 201, 204, 302, 400, 409, 415}, role
            assert not any(map(turned_away, responses)), role
        elif "<id:" in route:
            assert statuses == {404}, role
        for response in responses:
            assert "no-store" in response["Cache-Control"]
            if role not in rightful:
                assert not re.search("|".join(["Novak", *ids.values()]), str(response.content)), (
                    role
                )


@pytest.mark.django_db(transaction=True)
def test_only_those_whose_table_or_lesson_it_is_may_open_a_socket(world):
    ids, browsers = world

    async def accepted(browser, route):
        cookie = "; ".join(f"{name}={c.value}" for name, c in browser.cookies.items())
        headers = [(b"host", b"x"), (b"origin", b"http://x"), (b"cookie", cookie.encode())]
        socket = WebsocketCommunicator(application, address(route, ids), headers)
        connected, _ = await socket.connect(timeout=20)
        await socket.disconnect(timeout=20)
        return connected

    for route, pattern in routes(socket_urlpatterns):
        let_in = {role for role in browsers if async_to_sync(accepted)(browsers[role], route)}
        expected = {Audience.PUPILS: {"ana"}, Audience.LESSON_LEADERS: {"owner", "substitute"}}
        if route == "play/lesson/where/socket/":  # it tells each pupil only where they should be
            assert let_in == PUPIL_ROLES
        else:
            assert let_in == expected.get(audience_of(pattern), set())


def test_a_route_without_an_audience_stops_the_start():
    with pytest.raises(ImproperlyConfigured, match="forgotten/"):
        require_audiences([*urlpatterns, path("forgotten/", lambda request: None)])
