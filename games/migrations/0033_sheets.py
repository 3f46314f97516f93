import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import accounts.ids


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0022_copies_are_logged"),
        ("games", "0032_withdraw_made_up_questions"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="on_paper",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="plan",
            name="medium",
            field=models.CharField(
                choices=[
                    ("home", "On a screen at home"),
                    ("paper", "On paper"),
                    ("class", "On a screen, in class time"),
                ],
                default="home",
                max_length=5,
            ),
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=accounts.ids.random_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("week", models.DateField()),
                ("cell", models.CharField(blank=True, max_length=30)),
                ("extra", models.CharField(blank=True, max_length=60)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("game", models.CharField(max_length=20)),
                ("topic", models.PositiveSmallIntegerField()),
                ("is_introduction", models.BooleanField(default=False)),
                ("asked", models.JSONField()),
                ("language", models.CharField(max_length=10)),
                ("words", models.JSONField()),
                ("done_on", models.DateField(null=True)),
                ("wrong", models.JSONField(default=list)),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sheets",
                        to="games.assignment",
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="accounts.pupil",
                    ),
                ),
            ],
            options={
                "ordering": ["week", "created_at", "id"],
            },
        ),
    ]
