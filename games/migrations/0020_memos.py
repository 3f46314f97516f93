import django.db.models.deletion
from django.db import migrations, models

from schoolgames.common.dataclass_json import Encoder


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_name_stored_evidence"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="datedfigures",
            name="weeks",
        ),
        migrations.RemoveField(
            model_name="figures",
            name="weeks",
        ),
        migrations.RemoveField(
            model_name="pupiltopic",
            name="levels_by_mark",
        ),
        migrations.AddField(
            model_name="figures",
            name="mark",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="facts",
            field=models.JSONField(encoder=Encoder),
        ),
        migrations.AlterField(
            model_name="figures",
            name="figures",
            field=models.JSONField(encoder=Encoder),
        ),
        migrations.AlterField(
            model_name="datedfigures",
            name="figures",
            field=models.JSONField(encoder=Encoder, null=True),
        ),
        migrations.CreateModel(
            name="Memo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.BigIntegerField()),
                ("content", models.JSONField(encoder=Encoder)),
                (
                    "pupil_topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memos",
                        to="games.pupiltopic",
                    ),
                ),
            ],
        ),
        migrations.DeleteModel(
            name="Stretch",
        ),
        migrations.DeleteModel(
            name="Week",
        ),
        migrations.AddConstraint(
            model_name="memo",
            constraint=models.UniqueConstraint(fields=("pupil_topic", "mark"), name="once_a_mark"),
        ),
    ]
