from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("games", "0006_lesson_devices")]

    operations = [
        migrations.RemoveConstraint("summary", "one_summary_a_topic"),
        migrations.RemoveIndex("summary", "outdated_summaries"),
        migrations.RemoveConstraint("evidence", "once_a_table"),
        migrations.RemoveConstraint("figures", "once_a_scope"),
        migrations.RenameModel("Summary", "PupilTopic"),
        migrations.RenameField("evidence", "summary", "pupil_topic"),
        migrations.RenameField("figures", "summary", "pupil_topic"),
        migrations.CreateModel(
            name="FailedAnalysis",
            fields=[
                ("failures", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=timezone.now)),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="failed_analysis",
                        serialize=False,
                        to="games.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MetricsVersion",
            fields=[
                ("game", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("version", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.AlterModelOptions(
            name="pupiltopic",
            options={"ordering": ["game", "topic", "variant"]},
        ),
        migrations.AddField(
            model_name="evidence",
            name="metrics_version",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="figures",
            name="metrics_version",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pupiltopic",
            name="due_at",
            field=models.DateTimeField(default=timezone.now),
        ),
        migrations.AddField(
            model_name="pupiltopic",
            name="failures",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pupiltopic",
            name="variant",
            field=models.CharField(default="", max_length=200),
        ),
        migrations.AlterField(
            model_name="pupiltopic",
            name="pupil",
            field=models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="topics", to="accounts.pupil"
            ),
        ),
        migrations.AddIndex(
            model_name="pupiltopic",
            index=models.Index(
                condition=models.Q(("computed_revision__lt", models.F("revision"))),
                fields=["id"],
                name="outdated_topics",
            ),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(
                fields=("pupil_topic", "table"), name="once_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="figures",
            constraint=models.UniqueConstraint(
                fields=("pupil_topic", "period", "setting"), name="once_a_scope"
            ),
        ),
        migrations.AddConstraint(
            model_name="pupiltopic",
            constraint=models.UniqueConstraint(
                fields=("pupil", "game", "topic", "variant"), name="once_a_subject"
            ),
        ),
    ]
