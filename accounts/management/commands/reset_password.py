from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.models import Staff
from schoolgames.management import base


class Command(base.Command):
    help = _("Print a one-time link by which a teacher chooses a new password.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data()
        staff = Staff.objects.filter(email=options["email"].lower(), is_active=True).first()
        if staff is None:
            raise CommandError(_("No active account has the address %(email)s.") % options)
        self.say(settings.PUBLIC_URL + invitations.offer_new_password(staff))
