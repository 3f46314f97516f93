import json
from typing import Any

from django.utils.translation import gettext as _

from games.management.record_files import RecordCommand, read_records
from games.rules.fields import Json
from games.rules.records import outcome


class Command(RecordCommand):
    help = _("Play game records through the rules.")

    def handle(self, *args: Any, **options: Any) -> None:
        # All are read before any is printed, so that a bad file gives no half answer.
        games = [(played.id, outcome(played)) for played in read_records(options["file"])]
        if options["json"]:
            for _id, result in games:
                self.stdout.write(json.dumps(result))
            return
        header = (_("Game"), _("Finished"), _("Events"), _("Scores"), _("Winning seats"))
        rows = [
            (
                game_id,
                _("yes") if result["finished"] else _("no"),
                len(result["verdicts"]),
                _scores(result),
                " ".join(map(str, result["winners"])) or None,
            )
            for game_id, result in games
        ]
        self.print_table([header, *rows])


def _scores(result: Json) -> str:
    scores = " ".join(map(str, result["scores"]))
    return f"{scores} (* {' '.join(map(str, result['stars']))})" if "stars" in result else scores
