"""Which key the data goes with, and going on with another. A key that was given up stays so."""

from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import restore_journal
from accounts.classes.actions import set_card
from accounts.models import ApiToken, Pupil, School, Staff
from accounts.restore_journal import Change
from schoolgames.common.digests import key_digest, keyed_with
from schoolgames.models import Installation
from schoolgames.operations.backups import archive, recovery


class Mark(NamedTuple):
    """What tells one database from another."""

    key_digest: str  # empty if it has never been served
    schools: set[str]


def stored_mark() -> Mark:
    stored = Installation.objects.values_list("key_digest", flat=True).first()
    return Mark(stored or "", set(School.objects.values_list("id", flat=True)))


def _digest_of(key: str) -> str:
    with keyed_with(key):
        return key_digest()


def require_own() -> None:
    if not School.objects.exists():  # nothing derives from the key yet
        Installation.objects.update(key_digest=key_digest())
    installation, _new = Installation.objects.get_or_create(
        id=1, defaults={"key_digest": key_digest()}
    )
    if installation.key_digest != key_digest():
        raise CommandError(
            _(
                "This data was made with another key, so no login card would work. Bring back "
                "its secret-key file or SCHOOLGAMES_SECRET_KEY, or restore a backup that holds it. "
                "If that is lost too, run accept_key."
            )
        )


@transaction.atomic
def accept() -> bool:
    """Gives up the data's key for the one that is in use. Returns whether they differed."""
    installation = Installation.objects.select_for_update().exclude(key_digest=key_digest()).first()
    if installation:
        restore_journal.note(Change.KEY, installation.key_digest, key_digest())
        derive_again()
        recovery.path().unlink(missing_ok=True)  # it lay beside the key
    return installation is not None


@transaction.atomic
def derive_again() -> None:
    Installation.objects.update(key_digest=key_digest())
    for pupil in Pupil.objects.all():
        set_card(pupil, pupil.card_version)
    Staff.objects.update(factor_seed="")
    ApiToken.objects.all().delete()


def for_restoring(
    backup: archive.Contents, then: Mark, present: Mark | None, *, accept_key: bool
) -> str:
    """The key that a backup's data is to go on with."""
    given_up = _given_up(backup.withdrawals)
    if present and _has_replaced_key(then, present):
        given_up.add(then.key_digest)
    if accept_key or then.key_digest in given_up:
        if key_digest() in given_up:
            raise CommandError(
                _(
                    "The key here is one that was given up. Bring back the newer secret-key file "
                    "or SCHOOLGAMES_SECRET_KEY, or remove this one to get a new key."
                )
            )
        return str(settings.SECRET_KEY)
    if backup.key and then.key_digest in ("", _digest_of(backup.key)):
        if settings.KEY_FROM_ENVIRONMENT and backup.key != settings.SECRET_KEY:
            raise CommandError(_("That backup has another key. Unset SCHOOLGAMES_SECRET_KEY."))
        return backup.key
    if then.key_digest in ("", key_digest()):
        return str(settings.SECRET_KEY)
    raise CommandError(
        _(
            "That backup does not hold its key, and the key here is another. Set "
            "SCHOOLGAMES_SECRET_KEY as it was when the backup was made. If that key is lost, add "
            "--accept-key and print new cards. Nothing was changed."
        )
    )


def _given_up(backups_list: str) -> set[str]:
    found = set()
    for line in restore_journal.joined_to(backups_list):
        if line.kind is Change.KEY:
            old, new = line.subject
            found.add(old)
            found.discard(new)  # a lost key can turn up again
    return found


def _has_replaced_key(then: Mark, present: Mark) -> bool:
    """For when the journal is lost, or 1.1.0 made the change, which it did not list."""
    if not then.schools & present.schools or present.key_digest in ("", then.key_digest):
        return False
    first, second = (restore_journal.kept_since(mark.key_digest) for mark in (then, present))
    return first is None or second is None or first < second
