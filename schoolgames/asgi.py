"""The ASGI application: pages, sockets, and the rounds that run beside them."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "schoolgames.settings")
django.setup(set_prefix=False)

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from games.lessons.dealer import tend_lessons  # noqa: E402
from games.play.ticker import Ticker  # noqa: E402
from games.pupil.watcher import watch  # noqa: E402
from schoolgames.pulse import pulse  # noqa: E402
from schoolgames.server.http import Pages, with_static_files  # noqa: E402
from schoolgames.server.lifespan import Lifespan  # noqa: E402
from schoolgames.server.origin import SameOrigin  # noqa: E402
from schoolgames.urls import socket_urlpatterns  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": with_static_files(Pages()),
        "websocket": SameOrigin(CookieMiddleware(URLRouter(socket_urlpatterns))),
        "lifespan": Lifespan(Ticker().tick_due_tables, tend_lessons, watch, pulse.report),
    }
)
