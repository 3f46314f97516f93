"""Erasures and revocations, listed outside the database so that a restore cannot undo them.

The list holds opaque ids and no names. A line is written before the change that it tells of.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

FILE_NAME = "withdrawals.jsonl"


class Withdrawal(StrEnum):
    """Each with what its line holds."""

    ERASED = "erased"  # pupil
    MERGED = "merged"  # the record that went, the record that stayed
    CARD = "card"  # pupil, the new card's version
    SECRET = "secret"  # the digest of a token, a pass or a parent's link
    RIGHT = "right"  # staff, field, value; also when given back
    TEACHER = "teacher"  # class, staff
    PASSWORD = "password"  # staff
    SECOND_FACTOR = "second_factor"  # staff
    IDENTITY = "identity"  # staff


class Line(NamedTuple):
    at: datetime
    kind: Withdrawal
    subject: list[Any]


def path() -> Path:
    return Path(settings.DATA_DIR) / FILE_NAME


def note(kind: Withdrawal, *subject: str | int | bool) -> None:
    with path().open("a") as file:
        # Starting on a new line keeps this one whole after one that a full disk cut short.
        file.write("\n" + json.dumps([timezone.now().isoformat(), kind, *subject]))
        file.flush()
        os.fsync(file.fileno())


def read(text: str) -> Iterator[Line]:
    for line in text.splitlines():
        with suppress(ValueError):  # cut short, so its change was not made either
            at, kind, *subject = json.loads(line)
            yield Line(datetime.fromisoformat(at), Withdrawal(kind), subject)


def revoke(rows: Any) -> None:
    """Deletes rows that stand for a secret."""
    for digest in rows.values_list("digest", flat=True):
        note(Withdrawal.SECRET, digest)
    rows.delete()
