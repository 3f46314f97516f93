"""The way back from a backup. All is made ready on the side, and only then put in place."""

from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils.translation import gettext as _

from accounts import restore_journal
from games.personal_data.reapplying import reapply
from schoolgames.common import data_folder
from schoolgames.common.disk import flush_to_disk, replacing
from schoolgames.common.schema import needs_migrating
from schoolgames.operations import readiness
from schoolgames.operations.backups import archive, backups, copying


def restore(source: Path, *, force: bool, warn: Callable[[str], None]) -> None:
    with backups.scratch_folder() as scratch:
        contents = archive.unpack(source, Path(scratch))
        if settings.KEY_FROM_ENVIRONMENT and contents.key != settings.SECRET_KEY:
            raise CommandError(_("That backup has another key. Unset SCHOOLGAMES_SECRET_KEY."))
        with readiness.sole_use_of_data():
            _require_nobody_connected()
            if (has_data := _has_data()) and not force:
                raise CommandError(_("There is data here already. Add --force to replace it."))
            own_key, settings.SECRET_KEY = settings.SECRET_KEY, contents.key
            list_is_whole = _make_ready(contents)
            settings.SECRET_KEY = own_key
            if has_data:
                _keep_what_is_there(warn)
            _put_in_place(contents)
    if not list_is_whole:
        warn(
            _(
                "Warning: there is no %(file)s here that covers the time since this backup. "
                "Children erased and access withdrawn after %(when)s may be back. Copy that file "
                "from the old data folder and restore again, or repeat those steps."
            )
            % {"file": restore_journal.FILE_NAME, "when": f"{contents.made_at:%Y-%m-%d %H:%M} UTC"}
        )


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


def _has_data() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    try:
        return bool(connection.introspection.table_names())
    except DatabaseError:  # damaged, which may be why they are restoring
        return True


def _make_ready(contents: archive.Contents) -> bool:
    """Upgrades the copy and withdraws again. Returns whether all withdrawals were known."""
    connection.close()
    try:
        with copying.opened(contents.database, DEFAULT_DB_ALIAS):
            if connection.cursor().execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise archive.damaged()
            if needs_migrating():
                copying.migrate(DEFAULT_DB_ALIAS)
            reapply(contents.withdrawals, contents.made_at)
    except DatabaseError:
        raise archive.damaged() from None
    since = restore_journal.kept_since(readiness.key_digest())
    return since is not None and since <= contents.made_at


def _keep_what_is_there(warn: Callable[[str], None]) -> None:
    try:
        kept = backups.back_up_automatically("before-restore")
    except (DatabaseError, CommandError):
        warn(_("The data that was here could not be backed up."))
    else:
        warn(_("The data that was here is kept for 30 days in %(file)s.") % {"file": kept})


def _put_in_place(contents: archive.Contents) -> None:
    """If this is cut short the key and the data disagree, and the server says so."""
    if connection.vendor != "sqlite":
        needs_migrating()  # it refuses a database of a newer version, whose tables would stay
    restore_journal.take_over(contents.withdrawals)
    if connection.vendor == "sqlite":
        connection.close()
        database = Path(connection.settings_dict["NAME"])
        for ending in ("-wal", "-shm"):
            Path(f"{database}{ending}").unlink(missing_ok=True)
        with contents.database.open("rb+") as file:
            flush_to_disk(file)
        contents.database.replace(database)
    else:
        copying.migrate(DEFAULT_DB_ALIAS)
        with copying.opened(contents.database, "backup") as backup:
            copying.copy(backup, DEFAULT_DB_ALIAS)
    if not settings.KEY_FROM_ENVIRONMENT:
        with replacing(settings.DATA_DIR / data_folder.KEY_FILE) as key_file:
            key_file.write(contents.key)
