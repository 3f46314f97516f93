import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from schoolgames.common import commands
from schoolgames.common.disk import cause_of
from schoolgames.operations.backups import recovery
from schoolgames.operations.backups.restoring import restore


class Command(commands.Command):
    help = _("Bring back a backup, into SQLite or PostgreSQL. Stop the server first.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help=_("replace existing data"))
        parser.add_argument(
            "--accept-key", action="store_true", help=_("go on without the backup’s own key")
        )
        parser.add_argument("--demo", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["file"].open("rb") as file:
                has_same_key = restore(
                    file,
                    self._recovery_code() if recovery.is_encrypted(file) else "",
                    force=options["force"],
                    accept_key=options["accept_key"],
                    warn=self.stderr.write,
                )
        except OSError as error:
            if error.filename == str(options["file"]):
                raise commands.cannot_read(error.filename, error) from None
            values = {"file": error.filename or settings.DATA_DIR, "cause": cause_of(error.errno)}
            raise CommandError(_("Cannot write %(file)s: %(cause)s.") % values) from None
        if has_same_key:
            self.say(_("Restored. Printed cards work as before; everyone must sign in again."))
        else:
            self.say(
                _(
                    "Restored with this installation’s key, since the backup’s was given up. Only "
                    "cards printed with this key work. Authenticator apps, tokens and links are "
                    "void, and everyone must sign in again."
                )
            )
        if recovery.code():
            self.say(recovery.which_sheet())

    def _recovery_code(self) -> str:
        """Not an option, which would stay in the shell's history."""
        self.stderr.write(
            _("Type the code from the recovery sheet, or only Enter for this folder’s:")
        )
        typed = sys.stdin.readline().strip()
        return recovery.read_code(typed) if typed else recovery.code()
