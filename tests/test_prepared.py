from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.access import devices
from accounts.models import Pupil, SignIn
from schoolgames.common.prepared import prepared


def signed_in(pupil_ids, now):
    return SignIn.objects.valid(now).filter(pupil__in=pupil_ids).select_related("pupil__school")


def test_each_call_gets_what_the_queryset_would_find_for_its_own_arguments(pupils):
    for pupil in pupils:
        devices.sign_in(f"tablet of {pupil.id}", pupil)
    ids, now, quick = [pupil.id for pupil in pupils], timezone.now(), prepared(signed_in)
    for arguments, found in (
        ((ids[:1], now), 1),
        ((ids[1:2], now), 1),
        ((ids[:3], now), 3),
        ((ids[:3], now + timedelta(days=1)), 0),
        ((["stand-in 0"], now), 0),
        (([], now), 0),
    ):
        rows = quick(*arguments)
        assert (set(rows), len(rows)) == (set(signed_in(*arguments)), found)


def test_it_is_built_once_and_reads_the_database_each_time(ana, django_assert_num_queries):
    built, order = [], ana.school.table_order

    @prepared
    def pupil_with(pupil_id, card_version):
        built.append(pupil_id)
        return Pupil.objects.filter(id=pupil_id, card_version=card_version).select_related("school")

    assert pupil_with(ana.id, 1) == [ana]
    Pupil.objects.filter(id=ana.id).update(given="Anna", card_version=2)
    with django_assert_num_queries(2):
        assert pupil_with(ana.id, 1) == []
        (found,) = pupil_with(ana.id, 2)
        assert (found.given, found.school.table_order) == ("Anna", order)
    assert len(built) == 1


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda pupil_id: SignIn.objects.valid().filter(pupil=pupil_id), "the time"),
        (lambda given: Pupil.objects.filter(given=given.upper()), "changes an argument"),
        (lambda given: Pupil.objects.filter(given__startswith=given), "changes an argument"),
        (lambda given: Pupil.objects.all(), "unused"),
    ],
)
def test_a_query_that_would_go_stale_is_refused(db, build, cause):
    with pytest.raises(TypeError, match=cause):
        prepared(build)("Ana")


@pytest.mark.parametrize("odd", [None, [None, "x"], ["x", None, "y"], ("x",)])
def test_an_argument_of_another_kind_is_refused_and_shifts_no_other(db, odd):
    with pytest.raises(TypeError, match="cannot be an argument"):
        prepared(signed_in)(odd, timezone.now())


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_get_each_others_rows(pupils):
    pupil_with = prepared(lambda pupil_id: Pupil.objects.filter(id=pupil_id))

    def ask_often(pupil):
        try:
            return {found for _ in range(100) for found in pupil_with(pupil.id)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(pupils)) as threads:
        assert list(threads.map(ask_often, pupils)) == [{pupil} for pupil in pupils]
