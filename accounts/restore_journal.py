"""Erasures and revocations, listed outside the database so that a restore cannot undo them.

The list holds opaque ids and no names. A line is written before the change that it tells of.
The lines' order is that of the changes; their dates are only as good as the server's clock.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from schoolgames.common.disk import flush_to_disk, replacing

FILE_NAME = "withdrawals.jsonl"


class Change(StrEnum):
    """Each with what its line holds."""

    BEGUN = "begun"  # the digest of the key of the installation whose list this is
    ERASED = "erased"  # pupil
    PURGED = "purged"  # pupil, erased by age
    MERGED = "merged"  # the record that went, the record that stayed
    UNMERGED = "unmerged"  # the record that came back, the record that had stayed
    CARD = "card"  # pupil, the new card's version
    SECRET = "secret"  # the digest of a token, a pass, a parent's link or a recovery code
    RIGHT = "right"  # staff, field, value; also when given back
    TEACHER = "teacher"  # class, staff
    SHARED = "shared"  # class, whether coordinators see its names; also when shared again
    PASSWORD = "password"  # staff
    SECOND_FACTOR = "second_factor"  # staff
    IDENTITY = "identity"  # staff
    EMAIL = "email"  # staff


class Line(NamedTuple):
    at: datetime
    kind: Change
    subject: tuple[Any, ...]

    def written(self) -> str:
        # Starting on a new line keeps this one whole after one that a full disk cut short.
        return "\n" + json.dumps([self.at.isoformat(), self.kind, *self.subject])


def path() -> Path:
    return Path(settings.DATA_DIR) / FILE_NAME


def note(kind: Change, *subject: str | int | bool) -> None:
    with path().open("a") as file:
        file.write(Line(timezone.now(), kind, subject).written())
        flush_to_disk(file)


def text() -> str:
    return path().read_text() if path().exists() else ""


def kept_since(key_digest: str) -> datetime | None:
    """From when the list in this data folder has all of an installation's withdrawals."""
    begun = (line for line in read(text()) if line[1:] == (Change.BEGUN, (key_digest,)))
    return min((line.at for line in begun), default=None)


def joined_to(backups_list: str) -> list[Line]:
    """A backup's lines, and then those that only this data folder has.

    The backup's beginning is left out, since what came after its end is unknown.
    """
    earlier = (line for line in read(backups_list) if line.kind is not Change.BEGUN)
    return list(dict.fromkeys([*earlier, *read(text())]))


def take_over(backups_list: str) -> None:
    with replacing(path()) as file:
        file.writelines(line.written() for line in joined_to(backups_list))


def read(text: str) -> Iterator[Line]:
    for line in text.splitlines():
        with suppress(ValueError):  # cut short, so its change was not made either
            at, kind, *subject = json.loads(line)
            yield Line(datetime.fromisoformat(at), Change(kind), tuple(subject))


def revoke(rows: Any) -> None:
    """Deletes rows that stand for a secret."""
    for digest in rows.values_list("digest", flat=True):
        note(Change.SECRET, digest)
    rows.delete()
