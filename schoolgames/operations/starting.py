"""Makes the data ready for a server or a worker: still there, sound, backed up and upgraded."""

from collections.abc import Callable

from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils.translation import gettext as _

from accounts import restore_journal
from accounts.models import School
from schoolgames.common import commands, damage
from schoolgames.common.disk import cause_of
from schoolgames.common.schema import has_table, needs_migrating, nobody_else_migrating
from schoolgames.models import Installation
from schoolgames.operations.backups import backups, keys


def prepare_data(say: Callable[[str], None]) -> None:
    say(_("The data folder is %(folder)s") % {"folder": settings.DATA_DIR.resolve()})
    require_usable_journal()
    with nobody_else_migrating():
        if _was_emptied():
            raise damage.emptied()
        damage.forget()
        damage.look_for()
        upgrade(say)
        keys.require_own()
        restore_journal.confirm()
        if settings.DEMO or School.objects.exists():
            restore_journal.begin()


def require_something_to_back_up() -> None:
    """A backup of nothing would pass for the newest, and for a sign that there was a school."""
    if _was_emptied():
        raise damage.emptied()
    if not (_holds(School) or _holds(Installation)):
        raise commands.no_data_yet()


def require_usable_journal() -> None:
    try:
        if restore_journal.path().exists():
            restore_journal.path().open("r+b").close()
    except OSError as error:
        message = _("%(file)s cannot be used: %(cause)s. Put that right, or move it away.")
        values = {"file": restore_journal.path(), "cause": cause_of(error.errno)}
        raise CommandError(message % values) from None


def _holds(model: type[School | Installation]) -> bool:
    return has_table(model) and model.objects.exists()


def _was_emptied() -> bool:
    if settings.DEMO or _holds(School):
        return False
    if _holds(Installation):  # it awaits its first school, unless there was one to back up daily
        return any(backups.automatic_folder().glob("*-daily.zip"))
    return bool(restore_journal.text() or damage.newest_backup())


def upgrade(say: Callable[[str], None]) -> None:
    with nobody_else_migrating():
        if not needs_migrating():
            return
        if damage.is_known():
            raise CommandError(_("The data was not upgraded, because it is damaged."))
        say(_("Preparing the database…"))
        if _holds(School):
            try:
                backups.back_up_automatically("before-upgrade")
            except OSError as error:
                failed = _(
                    "The data was not upgraded, because it could not be backed up: %(cause)s."
                )
                raise CommandError(failed % {"cause": cause_of(error.errno)}) from None
        call_command("migrate", interactive=False, verbosity=0)
