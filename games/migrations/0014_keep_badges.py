"""Release 1.0.0 showed a badge for each multiple that its figures called secure. Those figures are
about to be made again by another model, so the badges become medals first.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def keep_badges(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database, award = editor.connection.alias, apps.get_model("games.Award")
    secure = (
        apps.get_model("games.Figures")
        .objects.using(database)
        .filter(
            period="all",
            setting="all",
            figures__level="secure",
            pupil_topic__game="multiples",
            pupil_topic__variant="",
        )
    )
    award.objects.using(database).bulk_create(
        award(
            pupil_id=pupil,
            name=f"medal/multiples/{table}/{metal}",
            earned_on=timezone.localdate(),
            is_celebrated=True,
        )
        for pupil, table in secure.values_list("pupil_topic__pupil", "pupil_topic__topic")
        for metal in ("bronze", "silver")
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0013_awards")]

    operations = [migrations.RunPython(keep_badges, migrations.RunPython.noop)]
