import json
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from games.play.export import records
from games.play.models import Table
from schoolgames.common import commands


class Command(commands.Command):
    help = _("Print all games as records, oldest first.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help=_("the demo school’s games"))

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data()
        for record in records(Table.objects.all()):
            self.stdout.write(json.dumps(record, separators=(",", ":")))
