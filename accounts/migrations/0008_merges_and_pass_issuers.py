import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_issuers_and_recovery_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="pupil",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.pupil",
            ),
        ),
        migrations.AddField(
            model_name="substitutepass",
            name="issuer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "double",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="merge",
                        serialize=False,
                        to="accounts.pupil",
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("handed_over", models.JSONField()),
                (
                    "kept_enrolment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.enrolment",
                    ),
                ),
                (
                    "own_enrolment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.enrolment",
                    ),
                ),
            ],
        ),
    ]
