import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from accounts import restore_journal
from schoolgames.common import commands
from schoolgames.common.data_folder import DATABASE_FILE, KEY_FILE
from schoolgames.common.disk import cause_of
from schoolgames.operations import starting
from schoolgames.operations.backups import backups, elsewhere, recovery

OWN_FILES = (
    DATABASE_FILE,
    f"{DATABASE_FILE}-wal",
    KEY_FILE,
    restore_journal.FILE_NAME,
    recovery.FILE_NAME,
)


class Command(commands.Command):
    help = _("Write all data to one file. The server may keep running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            nargs="?",
            help=_("encrypted if it ends in .age; default: among the automatic backups"),
        )
        parser.add_argument("--demo", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        starting.require_usable_journal()
        starting.require_something_to_back_up()
        options["file"] = options["file"] or backups.automatic_name("manual")
        target = options["file"].resolve()
        in_use = target.parent == settings.DATA_DIR.resolve() and target.name in OWN_FILES
        # Path.exists raises in a folder that may not be entered.
        if os.access(target, os.F_OK) and (in_use or not target.is_file()):
            raise CommandError(_("A backup cannot take the place of %(file)s.") % options)
        is_encrypted = target.suffix == recovery.SUFFIX
        if is_encrypted and elsewhere.may_open_for_one_of_several():
            refusal = _(
                "One school may have the recovery code, and this backup would hold the others too. "
                "Move %(file)s to a safe place, since earlier backups need it. Then run this again "
                "to get a new code."
            )
            raise CommandError(refusal % {"file": recovery.path()})
        if is_encrypted and not recovery.code():
            elsewhere.start_operators_code()
            self.say(_("Write this recovery code down. Without it nobody can open the backup."))
            self.say(" ".join(recovery.printed_code()))
        try:
            (elsewhere.save_as if is_encrypted else backups.back_up)(target)
        except OSError as error:
            values = {"file": options["file"], "cause": cause_of(error.errno)}
            raise CommandError(_("Cannot write %(file)s: %(cause)s.") % values) from None
        if settings.KEY_FROM_ENVIRONMENT:
            saved = _(
                "Saved in %(file)s. It holds children’s data: keep it safe. Restoring it takes "
                "the key in SCHOOLGAMES_SECRET_KEY, which it does not hold."
            )
        else:
            saved = _("Saved in %(file)s. It holds children’s data and the key: keep it safe.")
        self.say(saved % options)
        if is_encrypted:
            self.say(recovery.which_sheet())
