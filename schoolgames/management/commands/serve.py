from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from schoolgames.common import commands
from schoolgames.common.streams import ignore_clicks_in_window
from schoolgames.operations.readiness import AlreadyRunning
from schoolgames.operations.server.serving import serve
from schoolgames.operations.server.welcome import is_this_copy_running, show_running_server

MOST_WORKERS = 64
RANGES = (("port", 0, 65535), ("https-port", 0, 65535), ("workers", 1, MOST_WORKERS))


class Command(commands.Command):
    help = _("Migrate the database and start the server and its worker.")
    requires_system_checks = "__all__"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help=_("0.0.0.0 lets tablets in"))
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--https-port",
            type=int,
            help=_("for staff on other devices; 8443 or the next free one"),
        )
        parser.add_argument(
            "--workers", type=int, default=1, help=_("more than 1 needs PostgreSQL and Redis")
        )
        parser.add_argument(
            "--no-worker", action="store_true", help=_("leave the jobs to `schoolgames worker`")
        )
        parser.add_argument("--demo", action="store_true", help=_("serve a simulated school"))
        parser.add_argument("--open", action="store_true", help=_("show the school in the browser"))

    def handle(self, *args: Any, **options: Any) -> None:
        for option, low, high in RANGES:
            value = options[option.replace("-", "_")]
            if value is not None and not low <= value <= high:
                raise CommandError(
                    _("--%(option)s must be from %(low)s to %(high)s.")
                    % {"option": option, "low": low, "high": high}
                )
        if options["open"]:
            ignore_clicks_in_window()
        try:
            serve(
                options["host"],
                options["port"],
                options["workers"],
                self.say,
                https_port=options["https_port"],
                with_worker=not options["no_worker"],
                with_browser=options["open"],
            )
        except AlreadyRunning as error:
            if not options["open"]:
                raise
            if not is_this_copy_running():  # she would take the old version for the new one
                raise CommandError(
                    _("Another copy of schoolgames is running. Close its window, and start again.")
                ) from None
            self.say(str(error))
            show_running_server()
