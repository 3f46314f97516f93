import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="note",
                        serialize=False,
                        to="accounts.pupil",
                    ),
                ),
                ("text", models.CharField(max_length=600)),
            ],
        ),
        migrations.CreateModel(
            name="PupilAids",
            fields=[
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="aids",
                        serialize=False,
                        to="accounts.pupil",
                    ),
                ),
                ("names", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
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
                ("game", models.CharField(max_length=20)),
                ("options", models.JSONField()),
                ("seats", models.PositiveSmallIntegerField()),
                ("games", models.PositiveSmallIntegerField()),
                ("opens_on", models.DateField(null=True)),
                ("due_on", models.DateField(null=True)),
                ("whole_class", models.BooleanField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                ("chosen", models.ManyToManyField(related_name="chosen_for", to="accounts.pupil")),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="accounts.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="ClassFile",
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
                ("kind", models.CharField(max_length=20)),
                ("scope", models.JSONField()),
                ("language", models.CharField(max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("content", models.BinaryField(null=True)),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="accounts.schoolclass",
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("plays", models.CharField(max_length=20)),
                ("first_form", models.PositiveSmallIntegerField()),
                ("grouped_first", models.BooleanField()),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="column_entries",
                        to="accounts.pupil",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lesson",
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
                ("game", models.CharField(max_length=20)),
                ("options", models.JSONField()),
                ("topics", models.JSONField()),
                (
                    "layout",
                    models.CharField(
                        choices=[
                            ("tables", "Tables of four or five"),
                            ("one_pile", "One pile for the whole class, from their tablets"),
                            (
                                "projector",
                                "One pile on the projector, with real cards and no tablets",
                            ),
                        ],
                        default="tables",
                        max_length=10,
                    ),
                ),
                (
                    "seating",
                    models.CharField(
                        choices=[("mixed", "Mixed"), ("level", "By level"), ("hand", "By hand")],
                        default="mixed",
                        max_length=10,
                    ),
                ),
                (
                    "teams",
                    models.CharField(
                        choices=[
                            ("none", "A seat each: children who share a tablet pass it round"),
                            ("tablet", "Children who share a tablet are a team"),
                            ("twos", "Teams of two, on one tablet or several"),
                            ("threes", "Teams of three, on one tablet or several"),
                        ],
                        default="none",
                        max_length=10,
                    ),
                ),
                ("bots", models.BooleanField(default=True)),
                ("projector_teams", models.PositiveSmallIntegerField(default=6)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("dealt", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("last_game", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "code",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="lesson",
                        to="accounts.lessoncode",
                    ),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lessons",
                        to="accounts.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["-opened_at"],
            },
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("topic", models.PositiveSmallIntegerField()),
                (
                    "lesson",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="games.lesson",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=64)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("team", models.CharField(max_length=12)),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendances",
                        to="accounts.pupil",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attendances",
                        to="games.group",
                    ),
                ),
                (
                    "lesson",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendances",
                        to="games.lesson",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ParentLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                ("pdf", models.BinaryField()),
                (
                    "pupil",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parent_link",
                        to="accounts.pupil",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("before", "Before"),
                            ("playing", "Playing"),
                            ("after", "After"),
                            ("done", "Done"),
                        ],
                        max_length=10,
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answers", models.JSONField(default=list)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="games.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Study",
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
                ("split", models.BooleanField()),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("before", "Before"),
                            ("playing", "Playing"),
                            ("after", "After"),
                            ("done", "Done"),
                        ],
                        default="before",
                        max_length=10,
                    ),
                ),
                ("forms", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="accounts.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="study",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="games.study",
            ),
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("topic", models.PositiveSmallIntegerField()),
                ("revision", models.PositiveIntegerField(default=0)),
                ("computed_revision", models.PositiveIntegerField(default=0)),
                ("ages_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "pupil",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summaries",
                        to="accounts.pupil",
                    ),
                ),
            ],
            options={
                "ordering": ["game", "topic"],
            },
        ),
        migrations.CreateModel(
            name="Figures",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=10)),
                ("setting", models.CharField(max_length=10)),
                ("figures", models.JSONField()),
                ("weeks", models.JSONField(default=list)),
                (
                    "summary",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="figures",
                        to="games.summary",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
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
                (
                    "setting",
                    models.CharField(
                        choices=[("class", "Class"), ("home", "Home"), ("projector", "Projector")],
                        max_length=10,
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("options", models.JSONField()),
                ("seats", models.PositiveSmallIntegerField()),
                ("shuffled", models.JSONField(default=dict)),
                ("bot_level", models.CharField(max_length=10)),
                ("started_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("stopped", "Stopped"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("analysed_seq", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("state", models.JSONField(null=True)),
                ("turn_number", models.PositiveIntegerField(default=0)),
                ("turn_started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("questions", models.JSONField(default=dict)),
                ("due_at", models.DateTimeField(null=True)),
                ("woken_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tables",
                        to="games.assignment",
                    ),
                ),
                (
                    "lesson",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tables",
                        to="games.lesson",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="accounts.school",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("member", models.PositiveSmallIntegerField(default=0)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "pupil",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="places",
                        to="accounts.pupil",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["seat", "member"],
            },
        ),
        migrations.AddField(
            model_name="group",
            name="table",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="group",
                to="games.table",
            ),
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("facts", models.JSONField()),
                (
                    "summary",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evidence",
                        to="games.summary",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evidence",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("member", models.PositiveSmallIntegerField(null=True)),
                ("by", models.CharField(max_length=4)),
                ("move", models.JSONField()),
                ("verdict", models.CharField(max_length=10)),
                ("think_ms", models.PositiveIntegerField(null=True)),
                ("interrupted", models.BooleanField(default=False)),
                ("aided", models.BooleanField(default=False)),
                ("at", models.DateTimeField()),
                ("move_id", models.CharField(default="", max_length=64)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["seq"],
            },
        ),
        migrations.AddConstraint(
            model_name="lesson",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("school_class",),
                name="one_open_lesson",
            ),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("lesson", "pupil"), name="once_a_lesson"),
        ),
        migrations.AddConstraint(
            model_name="part",
            constraint=models.UniqueConstraint(
                fields=("entry", "phase", "kind"), name="once_a_part"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("study", "pupil"), name="once_a_study"),
        ),
        migrations.AddIndex(
            model_name="summary",
            index=models.Index(
                condition=models.Q(("computed_revision__lt", models.F("revision"))),
                fields=["id"],
                name="outdated_summaries",
            ),
        ),
        migrations.AddConstraint(
            model_name="summary",
            constraint=models.UniqueConstraint(
                fields=("pupil", "game", "topic"), name="one_summary_a_topic"
            ),
        ),
        migrations.AddConstraint(
            model_name="figures",
            constraint=models.UniqueConstraint(
                fields=("summary", "period", "setting"), name="once_a_scope"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="due_tables"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("analysed_seq__lt", models.F("seq"))),
                fields=["school", "changed_at"],
                name="unanalysed_tables",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                fields=("table", "seat", "member"), name="one_pupil_a_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(fields=("table", "pupil"), name="one_place_a_pupil"),
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(
                fields=("lesson", "number"), name="one_group_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(fields=("summary", "table"), name="once_a_table"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("table", "seq"), name="one_event_a_seq"),
        ),
    ]
