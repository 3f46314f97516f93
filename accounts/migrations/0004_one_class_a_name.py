from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_mend_class_names_and_leavers")]

    operations = [
        migrations.AddConstraint(
            "schoolclass",
            models.UniqueConstraint(
                fields=("school", "folded_name"),
                condition=models.Q(archived_at=None),
                name="one_class_a_name",
            ),
        ),
    ]
