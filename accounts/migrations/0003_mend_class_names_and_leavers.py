"""Fills the new columns. It stands alone since PostgreSQL cannot mix data and schema changes."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.names import fold

LONGEST_CLASS_NAME = 60


def tell_classes_apart(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Of two classes with one name, the one with fewer enrolments becomes "5a (2)"."""
    classes = apps.get_model("accounts", "SchoolClass").objects.using(editor.connection.alias)
    largest_first = list(classes.annotate(size=models.Count("enrolments")).order_by("-size", "id"))
    in_use = {(each.school_id, fold(each.name)) for each in largest_first}
    given_out = set()
    for each in largest_first:
        if (each.school_id, fold(each.name)) in given_out:
            name, number = each.name, 1
            while (each.school_id, fold(each.name)) in in_use:
                number += 1
                ending = f" ({number})"
                each.name = name[: LONGEST_CLASS_NAME - len(ending)].rstrip() + ending
        each.folded_name = fold(each.name)
        in_use.add((each.school_id, each.folded_name))
        given_out.add((each.school_id, each.folded_name))
        each.save(update_fields=["name", "folded_name"])


def note_last_classes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """When a teacher joined a class was not stored, so its present teachers keep its leavers."""
    pupils = apps.get_model("accounts", "Pupil").objects.using(editor.connection.alias)
    enrolments = apps.get_model("accounts", "Enrolment").objects.using(editor.connection.alias)
    for pupil in pupils.exclude(id__in=enrolments.filter(ended_on=None).values("pupil")):
        if last := enrolments.filter(pupil=pupil).order_by("ended_on", "id").last():
            pupil.last_class = last.school_class
            pupil.save(update_fields=["last_class"])
            pupil.last_teachers.set(last.school_class.teachers.all())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_archived_classes_and_leavers")]

    operations = [
        migrations.RunPython(tell_classes_apart, migrations.RunPython.noop),
        migrations.RunPython(note_last_classes, migrations.RunPython.noop),
    ]
