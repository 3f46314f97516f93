"""What `replay` and `analyse` share: reading a file of records, and printing a table."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NoReturn

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from games.rules.errors import RuleError
from games.rules.records import BadEvent, Replay
from games.spec.registry import replay
from games.spec.wording import explain
from schoolgames.common import commands

LONGEST_LINE_MB = 4  # a game at the largest table takes about 40 KB


class RecordCommand(commands.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=_("game records, one a line; - for standard input"))
        parser.add_argument("--json", action="store_true", help=_("print JSON for programs"))


def read_records(name: str) -> Iterator[Replay]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            lines = iter(partial(file.readline, LONGEST_LINE_MB * 2**20 + 1), b"")
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    yield _read_line(number, line)
    except OSError as error:
        raise commands.cannot_read(name, error) from None


def _read_line(number: int, line: bytes) -> Replay:
    values: dict[str, object] = {"line": number}
    message = _("Bad record on line %(line)s: %(cause)s")
    try:
        if len(line) <= LONGEST_LINE_MB * 2**20:
            return replay(json.loads(line.decode("utf-8-sig"), parse_constant=_not_json))
        values["cause"] = _("It is longer than %(limit)s MB.") % {"limit": LONGEST_LINE_MB}
    except BadEvent as error:
        message = _("Bad record on line %(line)s, event %(event)s: %(cause)s")
        values |= {"event": error.number, "cause": explain(error)}
    except RuleError as error:
        values["cause"] = explain(error)
    except UnicodeDecodeError:
        values["cause"] = _("It is not UTF-8 text.")
    except (ValueError, RecursionError):
        values["cause"] = _("It is not JSON. Each game must stand whole on one line.")
    raise CommandError(message % values)


def _not_json(constant: str) -> NoReturn:
    raise ValueError(constant)  # Python would read NaN and Infinity
