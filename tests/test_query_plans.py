"""Pages must not slow down with other classes' history, so none may read through it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

READS_THROUGH_HISTORY = r"SCAN (games_(table|event|place)|U\d)$|games_table_school_id"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by the tables' sizes")
def test_no_everyday_page_reads_all_of_a_schools_games(
    teacher, school_class, ana, players, figures
):
    own = f"/classes/{school_class.id}/"
    pages = [
        (teacher, url) for url in (own, f"{own}assignments/", f"/pupils/{ana.id}/", "/healthz")
    ]
    for browser, url in [*pages, (players[0].client, "/play/")]:
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(url).status_code == 200
        for query in list(queries):
            plan = connection.connection.execute(f"EXPLAIN QUERY PLAN {query['sql']}")
            assert [step for *_ids, step in plan if re.search(READS_THROUGH_HISTORY, step)] == [], (
                url
            )
