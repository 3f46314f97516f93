from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def withdraw(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Version 1 of Multiples asks no more, and no screen can show what it had left open."""
    tables = apps.get_model("games", "Table").objects.using(schema_editor.connection.alias)
    under_way = tables.filter(game="multiples", rules_version=1, status="playing")
    under_way.exclude(questions={}).update(questions={}, seq=F("seq") + 1)


class Migration(migrations.Migration):
    dependencies = [("games", "0031_turns_and_the_robot")]

    operations = [migrations.RunPython(withdraw, migrations.RunPython.noop)]
