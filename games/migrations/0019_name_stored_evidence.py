"""Release 1.0.0 stored turns by position. They are needed where a log can no longer be replayed."""

from contextlib import suppress
from typing import Any

from django.db import migrations

TURN = (
    *("hand_size", "busting", "safe", "pile_size", "total"),
    *("played_safe", "bust", "think_ms", "undisturbed"),
)
TENS_TURN = ("hand", "most_points", "first_lay", "first_lay_wrong", "points", "missed", "think_ms")
KINDS = ("own", "aided", "team")
NAMES: dict[str, dict[str, tuple[str, ...]]] = {
    "multiples": dict.fromkeys(KINDS, TURN) | {"slips": ("made", "total", "cards")},
    "tens": dict.fromkeys(KINDS, TENS_TURN),
}


def name_fields(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("games", "Evidence").objects.using(schema_editor.connection.alias)
    for game, names in NAMES.items():
        for row in stored.filter(metrics_version=0, pupil_topic__game=game).iterator():
            with suppress(TypeError):  # a damaged row is made again from the log
                for key in names.keys() & row.facts:
                    turns = row.facts[key]
                    row.facts[key] = [dict(zip(names[key], it, strict=False)) for it in turns]
                row.save(update_fields=["facts"])


class Migration(migrations.Migration):
    dependencies = [("games", "0018_steering_lessons")]

    operations = [migrations.RunPython(name_fields)]
