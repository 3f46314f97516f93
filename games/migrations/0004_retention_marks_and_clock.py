import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_list_keys_and_changes"),
        ("games", "0003_parent_link_issuer"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read_at", models.DateTimeField()),
                ("time_run", models.DurationField(default=datetime.timedelta)),
            ],
        ),
        migrations.CreateModel(
            name="ClockJump",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("skipped", models.DurationField()),
                ("believed_from", models.DurationField()),
            ],
        ),
        migrations.CreateModel(
            name="RetentionMark",
            fields=[
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="retention_mark",
                        serialize=False,
                        to="accounts.pupil",
                    ),
                ),
                ("erase_from", models.DurationField(null=True)),
                ("kept_at", models.DateTimeField(null=True)),
            ],
        ),
    ]
