"""Release 1.0.0 stored turns by position. They are needed where a log can no longer be replayed."""

from contextlib import suppress
from typing import Any

from django.db import migrations

TURN = (
    *("hand_size", "busting", "safe", "pile_size", "total"),
    *("played_safe", "bust", "think_ms", "undisturbed"),
)
NAMES = {"own": TURN, "aided": TURN, "team": TURN, "slips": ("made", "total", "cards")}


def name_fields(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("games", "Evidence").objects.using(schema_editor.connection.alias)
    for row in stored.filter(metrics_version=0, pupil_topic__game="multiples").iterator():
        with suppress(TypeError):  # a damaged row is made again from the log
            for key in NAMES.keys() & row.facts:
                row.facts[key] = [dict(zip(NAMES[key], it, strict=False)) for it in row.facts[key]]
            row.save(update_fields=["facts"])


class Migration(migrations.Migration):
    dependencies = [("games", "0018_steering_lessons")]

    operations = [migrations.RunPython(name_fields)]
