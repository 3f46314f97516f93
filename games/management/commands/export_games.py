import json
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from games.play.export import records
from games.play.models import Table
from schoolgames.management import base


class Command(base.Command):
    help = _("Print all games as records, oldest first.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help=_("the demo school’s games"))

    def handle(self, *args: Any, **options: Any) -> None:
        if Table._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                _("There is no data in %(folder)s yet: the server has never been started there.")
                % {"folder": settings.DATA_DIR}
            )
        for record in records(Table.objects.all()):
            self.stdout.write(json.dumps(record, separators=(",", ":")))
