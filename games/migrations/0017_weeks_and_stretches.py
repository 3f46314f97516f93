import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_when_a_note_was_written"),
    ]

    operations = [
        migrations.AddField(
            model_name="pupiltopic",
            name="levels_by_mark",
            field=models.JSONField(default=dict),
        ),
        migrations.CreateModel(
            name="Stretch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.BigIntegerField()),
                ("tally", models.JSONField()),
                (
                    "pupil_topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stretches",
                        to="games.pupiltopic",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("pupil_topic", "mark"), name="once_a_stretch")
                ],
            },
        ),
        migrations.CreateModel(
            name="Week",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("setting", models.CharField(max_length=10)),
                ("monday", models.DateField()),
                ("mark", models.BigIntegerField()),
                ("figures", models.JSONField()),
                (
                    "pupil_topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="weeks",
                        to="games.pupiltopic",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("pupil_topic", "setting", "monday"), name="once_a_week"
                    )
                ],
            },
        ),
    ]
