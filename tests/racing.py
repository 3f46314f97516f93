"""Actions at one moment, on threads with connections of their own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(*actions):
    """Their results, in order. An action that raises fails the test."""
    start = Barrier(len(actions))

    def run(action):
        start.wait(20)
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
