from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            "schoolclass", "archived_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddField(
            "schoolclass",
            "folded_name",
            models.CharField(default="", editable=False, max_length=180),
            preserve_default=False,
        ),
        migrations.AddField(
            "pupil",
            "last_class",
            models.ForeignKey("accounts.schoolclass", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField(
            "pupil",
            "last_teachers",
            models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+"),
        ),
    ]
