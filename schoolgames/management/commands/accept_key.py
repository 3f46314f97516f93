from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes.actions import set_card
from accounts.models import ApiToken, Pupil, Staff
from schoolgames.common import commands
from schoolgames.models import Installation
from schoolgames.operations.readiness import key_digest


class Command(commands.Command):
    help = _("Go on with a new key after the old one was lost or leaked.")

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data()
        with_another_key = Installation.objects.exclude(key_digest=key_digest())
        if not with_another_key.update(key_digest=key_digest()):
            self.say(_("The key has not changed."))
            return
        for pupil in Pupil.objects.all():
            set_card(pupil, pupil.card_version)
        Staff.objects.update(factor_seed="")
        ApiToken.objects.all().delete()
        self.say(_("Done. Print new login cards. Authenticator apps, tokens and links are void."))
