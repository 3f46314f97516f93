"""What the project's commands have in common."""

import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from schoolgames.common import damage
from schoolgames.common.disk import cause_of
from schoolgames.common.schema import require_current_data


class Command(BaseCommand):
    requires_system_checks: Any = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--skip-checks",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # No abbreviations: they would become public, and `--dem` would miss the demo's folder.
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        if parser.called_from_command_line:

            def refuse(message: str) -> NoReturn:  # argparse would exit with 2
                sys.exit(f"{parser.format_usage()}{message}")

            parser.error = refuse  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv([*argv, "--traceback"])
        except CommandError as error:  # without Django's "CommandError:" in front
            sys.exit(str(error))

    def require_data(self, *, any_version: bool = False) -> None:
        if not connection.introspection.table_names():
            raise damage.emptied() if damage.newest_backup() else no_data_yet()
        if not any_version:
            require_current_data()

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def print_table(self, rows: Sequence[Sequence[object]]) -> None:
        cells = [[_printable(cell) for cell in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            self.stdout.write("  ".join(map(str.ljust, row, widths)).rstrip())


def _printable(cell: object) -> str:
    text = "-" if cell is None else str(cell)
    return text if text.isprintable() else ascii(text)


def no_data_yet() -> CommandError:
    message = _("There is no data in %(folder)s yet: the server has never been started there.")
    return CommandError(message % {"folder": settings.DATA_DIR})


def cannot_read(name: str, error: OSError) -> CommandError:
    values = {"file": name, "cause": cause_of(error.errno)}
    return CommandError(_("Cannot read %(file)s: %(cause)s.") % values)
