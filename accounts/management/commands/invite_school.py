from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import invitations
from schoolgames.management import base


class Command(base.Command):
    help = _("Print a one-time link that creates another school on this server.")
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data()
        self.say(settings.PUBLIC_URL + invitations.invite_school())
