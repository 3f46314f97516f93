from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _
from tqdm import tqdm

from accounts.models import Pupil
from games.analysis.steps import catch_up
from games.play.models import Table
from games.progress import backlog
from schoolgames.common import commands


class Command(commands.Command):
    help = _("Compute every figure again from the log. The server may keep running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help=_("the demo school’s figures"))

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_data()
        backlog.start_afresh(Table.objects.all())
        backlog.reread_sheets(Pupil.objects.all())
        with tqdm(total=backlog.tables().count(), unit=" " + _("games")) as bar:
            for done in catch_up():
                bar.update(done)
        if backlog.is_failing(times=1):
            raise CommandError(_("Some figures could not be worked out. The log says why."))
