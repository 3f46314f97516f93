from typing import Any

from django.utils.translation import gettext as _

from schoolgames.common import commands
from schoolgames.operations import starting
from schoolgames.operations.backups import keys, recovery


class Command(commands.Command):
    help = _("Go on with a new key after the old one was lost or leaked.")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data(any_version=True)
        starting.require_usable_journal()
        starting.upgrade(self.say)
        had_sheet = bool(recovery.code())
        if not keys.accept():
            self.say(_("The key has not changed."))
            return
        self.say(_("Done. Print new login cards. Authenticator apps, tokens and links are void."))
        if had_sheet:
            self.say(_("No copies are made until a new recovery sheet is printed, under Backups."))
