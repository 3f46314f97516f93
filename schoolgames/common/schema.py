"""Whether the stored data is of this version."""

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _


def needs_migrating() -> bool:
    """Refuses data that a later version has migrated: this one would misread or damage it."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    known = {*loader.disk_migrations}.union(*(m.replaces for m in loader.disk_migrations.values()))
    if loader.applied_migrations.keys() - known:
        raise CommandError(
            _("This data is from a newer version of schoolgames. Upgrade; nothing was changed.")
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def require_current_data() -> None:
    if needs_migrating():
        raise CommandError(
            _("The data is from an older version. Start the server once to upgrade it.")
        )
