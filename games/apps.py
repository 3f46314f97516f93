from importlib import import_module

from django.apps import AppConfig

from games.spec.registry import discover

# They hear of changes that are made in `accounts`, which cannot call up into this app.
LISTENERS = (
    "games.archiving",
    "games.path.medals",
    "games.progress.table_size",
    "games.reports.links",
    "games.reports.subscriptions",
    "games.school_year",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        discover()
        for module in LISTENERS:
            import_module(module)
