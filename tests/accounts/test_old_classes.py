"""What release 1.0.0 could store, and the migrations must mend."""

from datetime import date

import pytest
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import Pupil, SchoolClass, Staff
from schoolgames.operations.backups import copying

RELEASED = [("accounts", "0001_initial"), ("games", "0001_initial")]


@pytest.fixture
def empty_database(transactional_db, tmp_path):
    if connection.vendor == "postgresql":
        connection.cursor().execute("CREATE SCHEMA released; SET search_path TO released")
        yield
        connection.cursor().execute("RESET search_path; DROP SCHEMA released CASCADE")
    else:
        with copying.opened(tmp_path / "released.sqlite3", DEFAULT_DB_ALIAS):
            yield


@pytest.mark.slow
def test_doubled_class_names_namesakes_and_leavers_are_mended(empty_database):
    executor = MigrationExecutor(connection)
    executor.migrate(RELEASED)
    old = executor.loader.project_state(RELEASED).apps
    school = old.get_model("accounts.School").objects.create(name="Oak", time_zone="UTC")
    small, large, third = (school.classes.create(name=n) for n in ("5A", "5a", "5a (2)"))
    for name, taught in (("early", large), ("last", third)):
        taught.teachers.add(school.staff.create(email=f"{name}@oak.example", name=name))
    for number, given in enumerate(("Jan", "jan", "Eva")):
        pupil = school.pupils.create(given=given, card_digest=number)
        pupil.enrolments.create(school_class=large, started_on=date(2024, 9, 1))
    pupil.enrolments.update(ended_on=date(2025, 7, 1))
    pupil.enrolments.create(
        school_class=third, started_on=date(2025, 7, 1), ended_on=date(2025, 7, 1)
    )

    copying.migrate(DEFAULT_DB_ALIAS)
    names = dict(SchoolClass.objects.values_list("id", "name"))
    assert names == {large.id: "5a", third.id: "5a (2)", small.id: "5A (3)"}
    assert {
        staff.name: sorted(pupil.full_name for pupil in Pupil.objects.in_the_care_of(staff))
        for staff in Staff.objects.all()
    } == {"early": ["Jan", "jan (2)"], "last": ["Eva"]}
