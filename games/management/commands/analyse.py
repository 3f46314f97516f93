import json
from typing import Any

from django.utils.translation import gettext as _

from games.management.record_files import RecordCommand, read_records
from games.progress.metrics import analyse
from games.rules.fields import Json


class Command(RecordCommand):
    help = _("Compute each pupil’s metrics from game records.")

    def handle(self, *args: Any, **options: Any) -> None:
        result = analyse(read_records(options["file"]))
        if options["json"]:
            self.stdout.write(json.dumps(result))
            return
        self._print_multiples(result["pupils"])
        self._print_tens(result["pupils"])

    def _print_multiples(self, pupils: Json) -> None:
        header = (
            *(_("Pupil"), _("Multiple"), _("Games"), _("Errors"), _("Chance")),
            *(_("Skill"), _("Level"), _("Safe ms"), _("Non-safe ms"), _("Ratio")),
        )
        rows = [
            (
                *(pupil, multiple, found["games"], _percent(found["error_rate"])),
                _percent(found["chance_rate"]),
                found["skill"] and "{mean:.2f} ({low:.2f}-{high:.2f})".format(**found["skill"]),
                found["level"],
                *(found["hesitation"][key] for key in ("safe_ms", "non_safe_ms", "ratio")),
            )
            for pupil, games in pupils.items()
            for multiple, found in games["multiples"].items()
        ]
        self.print_table([header, *rows])

    def _print_tens(self, pupils: Json) -> None:
        header = (_("Pupil"), _("Tens hand"), _("Games"), _("Wrong sums"), _("Missed sets"))
        rows = [
            (
                pupil,
                size,
                found["games"],
                *map(_percent, (found["wrong_sum_rate"], found["missed_rate"])),
            )
            for pupil, games in pupils.items()
            for size, found in games["tens"].items()
        ]
        if rows:
            self.stdout.write()
            self.print_table([header, *rows])


def _percent(rate: float | None) -> str | None:
    return None if rate is None else f"{rate:.0%}"
