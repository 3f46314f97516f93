import logging
import os
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import autoreload
from django.utils.translation import gettext as _

from schoolgames.management.commands import serve


class Command(serve.Command):
    help = _("Start all that serve does, and restart when the code changes.")

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("addrport", nargs="?", help=_("a port, or host:port"))
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["addrport"]:
            host, _colon, port = options["addrport"].rpartition(":")
            if not port.isdecimal():
                raise CommandError(_("“%(port)s” is not a port number.") % {"port": port})
            options.update(host=host.strip("[]") or options["host"], port=int(port))
        if options["noreload"]:
            super().handle(**options)
        else:
            os.environ["SCHOOLGAMES_RELOAD"] = "true"  # inherited by the process that serves
            try:
                autoreload.run_with_reloader(self._serve_in_thread, options)
            finally:
                logging.disable()  # that thread runs on while Python exits, and would log errors

    def _serve_in_thread(self, options: dict[str, Any]) -> None:
        try:
            super().handle(**options)
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # sys.exit would end only this thread
