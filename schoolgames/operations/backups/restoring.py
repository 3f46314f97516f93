"""The way back from a backup. All is made ready on the side, and only then put in place."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils.translation import gettext as _

from accounts import restore_journal
from accounts.models import Invitation, School
from accounts.restore_journal import Change
from games.personal_data.reapplying import reapply
from schoolgames.common import damage, data_folder
from schoolgames.common.digests import key_digest, keyed_with
from schoolgames.common.disk import flush_to_disk, replacing
from schoolgames.common.schema import has_table, needs_migrating
from schoolgames.operations import readiness, starting
from schoolgames.operations.backups import archive, backups, copying, elsewhere, keys, recovery


class Prepared(NamedTuple):
    """A backup's data, upgraded, and with what was erased and revoked since taken out again."""

    contents: archive.Contents
    key: str
    old_digest: str
    new_digest: str
    schools: set[str]


def restore(
    source: IO[bytes], code: str, *, force: bool, accept_key: bool, warn: Callable[[str], None]
) -> bool:
    """With the server stopped. Returns whether the data has kept the key that it had."""
    starting.require_usable_journal()
    code = code if recovery.is_encrypted(source) else ""
    with _unpacked(source, code) as contents, readiness.sole_use_of_data():
        _require_nobody_connected()
        if (has_data := _has_data()) and not force:
            raise CommandError(_("There is data here already. Add --force to replace it."))
        present = _consult_present_data()
        prepared = _prepare(contents, present, accept_key=accept_key)
        warnings = list(_warnings(contents, prepared.old_digest, has_consulted=bool(present)))
        if has_data:
            _keep_what_is_there(warn)
        _put_in_place(prepared, _replace_file)
        if present and not present.schools & prepared.schools:
            elsewhere.start_afresh()
        _go_on_with_sheet(code, prepared)
    for warning in warnings:
        warn(warning)
    return prepared.new_digest == prepared.old_digest


def restore_while_serving(source: IO[bytes], code: str, invitation: Invitation) -> datetime:
    """In place of the first school, and so by its link. Returns when the backup was made."""
    code = code if recovery.is_encrypted(source) else ""
    with _unpacked(source, code) as contents:
        prepared = _prepare(contents, None, accept_key=False)
        if not prepared.schools:
            raise CommandError(_("That backup is from before there was a school."))
        deleted, _by_model = Invitation.objects.filter(id=invitation.id).delete()
        if not deleted or School.objects.exists():
            raise CommandError(_("There is a school here already. Nothing was changed."))
        _put_in_place(prepared, _overwrite_pages)
    elsewhere.start_afresh()
    _go_on_with_sheet(code, prepared)
    keys.require_own()
    restore_journal.begin()
    return contents.made_at


@contextmanager
def _unpacked(source: IO[bytes], code: str) -> Iterator[archive.Contents]:
    if recovery.is_encrypted(source):
        source = recovery.decrypted(source, code)
    with backups.scratch_folder() as scratch:
        yield archive.unpack(source, Path(scratch))


def _go_on_with_sheet(code: str, prepared: Prepared) -> None:
    """The one that opened the backup, unless there is one here or it went with a given-up key."""
    if code and not recovery.code() and prepared.new_digest == prepared.old_digest:
        recovery.keep(code)


def _prepare(
    contents: archive.Contents, present: keys.Mark | None, *, accept_key: bool
) -> Prepared:
    with _working_on(contents):
        _upgrade()
        then = keys.stored_mark()
        key = keys.for_restoring(contents, then, present, accept_key=accept_key)
        with keyed_with(key):
            new_digest = key_digest()
            old_digest = then.key_digest or new_digest
            if new_digest != old_digest:
                keys.derive_again()
            reapply(contents.withdrawals, contents.made_at)
    return Prepared(contents, key, old_digest, new_digest, then.schools)


def _require_nobody_connected() -> None:
    if connection.vendor == "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = 'schoolgames' AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            raise CommandError(_("Stop the servers and workers that use this database first."))


def _is_missing() -> bool:
    """Asking SQLite would make the file."""
    return connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()


def _has_data() -> bool:
    try:
        return not _is_missing() and has_table(School) and School.objects.exists()
    except DatabaseError:  # damaged, which may be why they are restoring
        return True


def _consult_present_data() -> keys.Mark | None:
    """Only it knows whether a change was made that a crash left unconfirmed in the journal."""
    with suppress(DatabaseError):
        if not _is_missing() and has_table(School):
            backups.confirm_journal()
            return keys.stored_mark()
    return None


@contextmanager
def _working_on(contents: archive.Contents) -> Iterator[None]:
    connection.close()
    try:
        with copying.opened(contents.database, DEFAULT_DB_ALIAS):
            yield
    except DatabaseError:
        raise archive.damaged() from None


def _upgrade() -> None:
    if connection.cursor().execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise archive.damaged()
    if needs_migrating():
        copying.migrate(DEFAULT_DB_ALIAS)


def _warnings(contents: archive.Contents, old_digest: str, *, has_consulted: bool) -> Iterator[str]:
    values = {"file": restore_journal.FILE_NAME, "when": f"{contents.made_at:%Y-%m-%d %H:%M} UTC"}
    since = restore_journal.kept_since(old_digest)
    if since is None or since > contents.made_at:
        if restore_journal.is_damaged():
            message = _(
                "Warning: part of %(file)s is damaged, and the rest was carried out. Children "
                "erased and access withdrawn after %(when)s may be back. Repeat those steps."
            )
        else:
            message = _(
                "Warning: there is no %(file)s here that covers the time since this backup. "
                "Children erased and access withdrawn after %(when)s may be back. Copy that file "
                "from the old data folder and restore again, or repeat those steps."
            )
        yield message % values
    if restore_journal.has_unconfirmed_lines() and not has_consulted:
        yield _("An erasure, merge or withdrawal that had failed or broken off was left out.")


def _keep_what_is_there(warn: Callable[[str], None]) -> None:
    try:
        kept = backups.back_up_automatically("before-restore")
    except (DatabaseError, CommandError):
        if connection.vendor != "sqlite":
            warn(_("The data that was here could not be backed up."))
            return
        connection.close()  # what can still be read from it is newer than any backup
        kept = backups.automatic_name("damaged").with_suffix(".sqlite3")
        for ending in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{connection.settings_dict['NAME']}{ending}", f"{kept}{ending}")
    warn(_("The data that was here is kept for 30 days in %(file)s.") % {"file": kept})


def _put_in_place(prepared: Prepared, into_sqlite: Callable[[Path], None]) -> None:
    """If this is cut short the key and the data disagree, and the server says so."""
    contents = prepared.contents
    if connection.vendor != "sqlite":
        needs_migrating()  # it refuses a database of a newer version, whose tables would stay
    restore_journal.take_over(contents.withdrawals)
    if connection.vendor == "sqlite":
        into_sqlite(contents.database)
    else:
        copying.migrate(DEFAULT_DB_ALIAS)
        with copying.opened(contents.database, "backup") as backup:
            copying.copy(backup, DEFAULT_DB_ALIAS)
    if not settings.KEY_FROM_ENVIRONMENT:
        with replacing(settings.DATA_DIR / data_folder.KEY_FILE) as key_file:
            key_file.write(prepared.key)
    damage.forget()
    if prepared.new_digest != prepared.old_digest:
        restore_journal.state(Change.KEY, prepared.old_digest, prepared.new_digest)


def _replace_file(restored: Path) -> None:
    """What is there may be too damaged to open."""
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    for ending in ("-wal", "-shm"):
        Path(f"{database}{ending}").unlink(missing_ok=True)
    with restored.open("rb+") as file:
        flush_to_disk(file)
    restored.replace(database)


def _overwrite_pages(restored: Path) -> None:
    """In one commit, since the server's other connections have the file open."""
    connection.ensure_connection()
    with closing(sqlite3.connect(restored)) as source:
        source.backup(connection.connection)
