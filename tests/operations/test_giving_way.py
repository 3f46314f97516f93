"""A page lets moves go first, but not for ever."""

from unittest.mock import Mock

import pytest
from django.db import connection, transaction

from accounts.models import School
from schoolgames.common.threads import Threads

pytestmark = pytest.mark.django_db(transaction=True)


def waits_in_a_page(moves, queries=3):
    moves.idle.wait.reset_mock()
    with connection.execute_wrapper(moves.giving_way()):
        assert [School.objects.count() for _ in range(queries)] == [0] * queries
    return moves.idle.wait.call_count


def moves_that(*, let_up):
    moves = Threads("moves", 1)
    moves.idle = Mock(**{"wait.return_value": let_up})
    return moves


def test_a_page_waits_for_a_gap_before_each_query():
    assert waits_in_a_page(moves_that(let_up=True)) == 3


def test_each_page_waits_only_once_when_moves_never_let_up():
    moves = moves_that(let_up=False)
    assert [waits_in_a_page(moves), waits_in_a_page(moves)] == [1, 1]


def test_a_page_that_holds_locks_does_not_wait():
    with transaction.atomic():
        assert waits_in_a_page(moves_that(let_up=True)) == 0
