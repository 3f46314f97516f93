from django.apps import AppConfig

from games.spec.registry import discover


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        discover()
