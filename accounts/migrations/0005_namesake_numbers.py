from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.names import namesake_numbers


def number_namesakes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    enrolments = apps.get_model("accounts", "Enrolment").objects.using(editor.connection.alias)
    pupils = apps.get_model("accounts", "Pupil").objects.using(editor.connection.alias)
    classes = defaultdict(list)
    for each in enrolments.filter(ended_on=None).select_related("pupil").order_by("id"):
        classes[each.school_class_id].append(each.pupil)
    for classmates in classes.values():
        for pupil_id, number in namesake_numbers(classmates).items():
            if number > 1:
                pupils.filter(id=pupil_id).update(namesake_number=number)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_one_class_a_name")]

    operations = [
        migrations.AlterModelOptions("pupil", {"ordering": ["sort_key", "namesake_number", "id"]}),
        migrations.AddField(
            "pupil", "namesake_number", models.PositiveSmallIntegerField(default=1, editable=False)
        ),
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
    ]
