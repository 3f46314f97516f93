from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0021_every_pass_has_an_owner"),
    ]

    operations = [
        migrations.AlterField(
            model_name="disclosure",
            name="kind",
            field=models.CharField(
                choices=[
                    ("child_exported", "Exported a child"),
                    ("child_erased", "Erased a child"),
                    ("class_exported", "Exported a class"),
                    ("report", "Made a report"),
                    ("child_purged", "Erased a child after the retention period"),
                    ("child_merged", "Merged two records of a child"),
                    ("backup", "Took a copy of all data"),
                ],
                max_length=20,
            ),
        ),
    ]
