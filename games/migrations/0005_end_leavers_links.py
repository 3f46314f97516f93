"""Release 1.0.0 kept the link to a leaver's report."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def end_them(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias = editor.connection.alias
    enrolled = apps.get_model("accounts", "Enrolment").objects.using(alias).filter(ended_on=None)
    links = apps.get_model("games", "ParentLink").objects.using(alias)
    links.exclude(pupil__in=enrolled.values("pupil")).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_retention_marks_and_clock")]

    operations = [migrations.RunPython(end_them, migrations.RunPython.noop)]
