from typing import Any

from django.db import migrations


def forget_default_decks(apps: Any, schema_editor: Any) -> None:
    """1.0.0 stored the default as if it had been chosen, so it no longer followed the seats."""
    assignments = apps.get_model("games", "Assignment").objects.using(
        schema_editor.connection.alias
    )
    for assignment in assignments.filter(game="tens"):
        if assignment.options.get("decks") == (assignment.seats + 1) // 2:
            del assignment.options["decks"]
            assignment.save(update_fields=["options"])


def forget_other_games_options(apps: Any, schema_editor: Any) -> None:
    own = {"multiples": ("wrap", "show_total", "checks"), "tens": ("deals",)}
    for lesson in apps.get_model("games", "Lesson").objects.using(schema_editor.connection.alias):
        if stray := lesson.options.keys() - own[lesson.game]:
            lesson.options = {k: v for k, v in lesson.options.items() if k not in stray}
            lesson.save(update_fields=["options"])


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RunPython(forget_default_decks),
        migrations.RunPython(forget_other_games_options),
    ]
