"""Release 1.0.0 let the passes and invitations of a blocked teacher live on."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def end_them(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """It did not note who made them, so all that a blocked teacher could have made end."""
    blocked, passes, invitations = (
        apps.get_model("accounts", name).objects.using(editor.connection.alias)
        for name in ("Staff", "SubstitutePass", "Invitation")
    )
    blocked = blocked.filter(is_active=False)
    passes.filter(school_class__teachers__in=blocked).delete()
    invitations.filter(staff__in=blocked).delete()
    invitations.filter(school__staff__in=blocked.filter(is_administrator=True)).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_merges_and_pass_issuers")]

    operations = [migrations.RunPython(end_them, migrations.RunPython.noop)]
