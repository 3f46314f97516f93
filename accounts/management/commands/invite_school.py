from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.staff import invitations
from schoolgames.common import commands


class Command(commands.Command):
    help = _("Print a one-time link that creates another school on this server.")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data()
        self.say(settings.PUBLIC_URL + invitations.invite_school())
